import type { Command } from "commander";
import { DEFAULT_GAME } from "../games/index.ts";
import type { SmokeFlags } from "../smoke/smoke-zip.ts";

export function addSmoke(program: Command): void {
  program
    .command("smoke")
    .description("treat a zip as the server would, and play it; exits 1 if it is not fit to upload")
    .argument("[zip]", "a submission (default: build the project as it is now, and test that)")
    .option(
      "--project <path>",
      "with no zip: the project folder or source file (default: the one you are in)",
    )
    .option("--out <folder>", "with no zip: where build/ and submissions/ go (default: the project)")
    .option("--data <file>", "the server's Data.json, if the contest has changed the stock stats")
    .option("--full", "play two whole games at the real clock, which takes minutes")
    .option("--game <name>", `the game, if the zip does not name it (default: ${DEFAULT_GAME})`)
    .option("--json", "print one line of JSON")
    .action(async (zip: string | undefined, flags: SmokeFlags) => {
      const { smokeZip } = await import("../smoke/smoke-zip.ts");
      await smokeZip(zip, flags);
    });
}
