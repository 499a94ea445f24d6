import { availableParallelism } from "node:os";
import type { Command } from "commander";
import type { AnalyseRequest } from "../studio/analyse/analyse-path.ts";
import { wholeNumber } from "./flags/common.ts";

type AnalyseFlags = Pick<AnalyseRequest, "bot" | "nodes" | "out" | "json">;

const DEFAULT_NODES = 200;
const MAX_NODES = 20_000;

export function addAnalyse(program: Command): void {
  program
    .command("analyse")
    .alias("analyze")
    .description("find the worst turns of a game")
    .argument("[REPLAY]", "a replay, or a folder of them (default: the newest in replays/)")
    .option("--bot <BOT>", "who thinks about the turns (default: this project's bot)")
    .option("--nodes <n>", "how much it thinks about each position", wholeNumber(1, MAX_NODES), DEFAULT_NODES)
    .option("--out <file>", "only save the page, which works offline, to this file")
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
