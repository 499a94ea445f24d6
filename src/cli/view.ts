import type { Command } from "commander";

export function addView(program: Command): void {
  program
    .command("view")
    .description("watch a game, or an arena's games, in the browser")
    .argument(
      "[REPLAY]",
      "a replay from any judger or from Saiblo, or a results file (default: the newest in replays/)",
    )
    .option("--out <file>", "only save the page, which works offline, to this file")
    .action(async (replay: string | undefined, { out }: { out?: string }) => {
      const { viewReplay } = await import("../studio/view-replay.ts");
      await viewReplay(replay, out);
    });
}
