import type { Command } from "commander";
import type { PlayOptions } from "../studio/play/play.ts";
import { logicOption, wholeNumber } from "./flags/common.ts";

const MAX_PORT = 65_535;
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

async function play(bot: string, flags: PlayOptions & { open: boolean }): Promise<void> {
  // Once the terminal is closed every write fails, and the game has yet to be saved.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  const { startPlaying } = await import("../studio/play/play.ts");
  const { address, close } = await startPlaying(bot, flags);
  // The listeners stay, because npm passes on a Ctrl-C that this process has heard already.
  const stopped = new Promise((resolve) => STOP_SIGNALS.map((signal) => process.on(signal, resolve)));
  console.log(address);
  console.error("Play at this address in your browser. Press Ctrl-C here when you are done.");
  // The address is all that a machine with no browser can give.
  if (flags.open) import("open").then(({ default: open }) => open(address)).catch(() => {});
  await stopped;
  await close();
  // A compiler may still be at work.
  process.exit();
}

export function addPlay(program: Command): void {
  program
    .command("play")
    .description("play against a bot in the browser")
    .argument("[BOT]", "any bot that judge takes", ".")
    .option("--from <file>", "play on from a saved position, or from any step of a replay")
    .option("--think-ms <n>", "how long a kit bot thinks about a turn or a hint", wholeNumber(1))
    .option(
      "--nodes <n>",
      "limit the search by steps, not by time, so that a game can be repeated",
      wholeNumber(1),
    )
    .option("--seed <n>", "the seed for the bot (default: random)", wholeNumber(0))
    .option("--turn-ms <n>", "the limit for the bot's turn (default: the platform's)", wholeNumber(1))
    .option("--data <file>", "the Data.json to play with (default: the project's)")
    .option(
      "--port <n>",
      "the port of the page, for one that is forwarded (default: any)",
      wholeNumber(1, MAX_PORT),
    )
    .addOption(logicOption())
    .option("--no-logic", "play by the rules in src/game.ts, though package.json names a logic")
    .option("--no-open", "only print the page's address")
    .action(play);
}
