import type { Command } from "commander";
import type { ViewOptions } from "../studio/view-replay.ts";
import { wholeNumber } from "./flags/common.ts";

export function addView(program: Command): void {
  program
    .command("view")
    .description("watch a game, or an arena's games, in the browser")
    .argument(
      "[REPLAY]",
      "a replay from any judger or from Saiblo, or a results file (default: the newest in replays/)",
    )
    .option("--out <file>", "only save the page, which works offline, to this file")
    .option("--text", "print the game as text")
    .option("--round <n>", "print only this round, with its board", wholeNumber(0))
    .option("--messages", "show a game under a logic by its messages, not by src/game.ts")
    .action(async (replay: string | undefined, options: ViewOptions) => {
      const { viewReplay } = await import("../studio/view-replay.ts");
      await viewReplay(replay, options);
    });
}
