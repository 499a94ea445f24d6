import type { Command } from "commander";
import { MAX_SEATS } from "../game.ts";
import { DEFAULT_GAME } from "../games/index.ts";
import type { SmokeFlags } from "../smoke/smoke-zip.ts";
import { configOption, logicOption, wholeNumber } from "./flags/common.ts";

export function addSmoke(program: Command): void {
  program
    .command("smoke")
    .description("treat a zip as the server would, and play it; exits 1 if it is not fit to upload")
    .argument("[zip]", "a submission, or a bot's folder to make one from (default: the folder you are in)")
    .option(
      "--project <path>",
      "with no zip: the project folder or source file (default: the one you are in)",
    )
    .option("--out <folder>", "with no zip: where build/ and submissions/ go (default: the project)")
    .option("--data <file>", "the server's Data.json, if the contest has changed the official stats")
    .option("--full", "play whole games at the real clock, which takes minutes")
    .option(
      "--server-has <names>",
      "Python packages or libraries that the contest says its server has, such as numpy,scipy",
      (text) => text.split(/[,\s]+/),
    )
    .option("--game <name>", `the game, if the zip does not name it (default: ${DEFAULT_GAME})`)
    .addOption(logicOption())
    .addOption(configOption())
    .option("--opponent <BOT>", "who takes the other seats (default: a built-in, or the bot itself)")
    .option(
      "--seats <n>",
      "under a logic: how many seats the game has (default: as in src/game.ts, or 2)",
      wholeNumber(1, MAX_SEATS),
    )
    .option(
      "--seat <n>",
      "the only seat that the bot can play (default: 0 and 1)",
      wholeNumber(0, MAX_SEATS - 1),
    )
    .option("--json", "print one line of JSON")
    .action(async (zip: string | undefined, flags: SmokeFlags) => {
      const { smokeZip } = await import("../smoke/smoke-zip.ts");
      await smokeZip(zip, flags);
    });
}
