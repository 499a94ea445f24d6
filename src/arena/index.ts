/** What the commands `arena`, `tune` and `worker` use. They load it only when they run. */
export { playArena } from "./arena.ts";
export { prepareBots } from "./bots.ts";
export { runWorker } from "./queue/index.ts";
export { htmlReport, isReport } from "./report/html.ts";
export { summarise } from "./report/summary.ts";
export { arenaReport, rankingReport, tuningReport } from "./report/text.ts";
export { withRun } from "./run.ts";
export { rankOptions } from "./tune/options.ts";
export { tune } from "./tune/tune.ts";
