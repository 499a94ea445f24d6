import { availableParallelism } from "node:os";
import { type Command, Option } from "commander";
import { MAX_SEATS } from "../game.ts";
import type { AnalyseRequest } from "../studio/analyse/analyse-path.ts";
import { wholeNumber } from "./flags/common.ts";

type AnalyseFlags = Pick<AnalyseRequest, "bot" | "nodes" | "seat" | "out" | "text" | "json">;

const MAX_NODES = 1_000_000;

export function addAnalyse(program: Command): void {
  program
    .command("analyse")
    .alias("analyze")
    .description("find the worst turns of a game")
    .argument("[REPLAY]", "a replay, a folder of them, or a position (default: the newest in replays/)")
    .option("--bot <BOT>", "who is asked what it would play (default: this project's bot)")
    .option(
      "--nodes <n>",
      "how much to search each position (default: by the game)",
      wholeNumber(1, MAX_NODES),
    )
    .option(
      "--seat <n>",
      "whose turn of a position, where several move at once",
      wholeNumber(0, MAX_SEATS - 1),
    )
    .option("--out <file>", "only save the page, which works offline, to this file")
    .addOption(
      new Option("--text", "print the worst turns with their boards, and open no page").conflicts("json"),
    )
    .option("--json", "print the result as one line of JSON, and open no page")
    .action(async (replay: string | undefined, flags: AnalyseFlags) => {
      const { analysePath } = await import("../studio/analyse/analyse-path.ts");
      const { interruption, progressBar } = await import("./progress.ts");
      await analysePath(replay, {
        ...flags,
        concurrency: availableParallelism(),
        progress: progressBar("percent"),
        signal: interruption(),
      });
    });
}
