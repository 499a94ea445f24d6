export { killGuarded, removeFolder, scratchFolder, spawnGuarded } from "./cleanup.ts";
export { changedFiles, differingFiles } from "./command-line.ts";
export { type FrozenBot, freeze } from "./frozen.ts";
export { type InstallOptions, installBot } from "./install.ts";
export type { Launch, ProcessLaunch } from "./launch.ts";
export { type Entrant, type MatchOptions, playMatch } from "./match.ts";
export type { Fault, Outcome, RecordEntry, Refusal, SeatReport, Status, TurnReport } from "./outcome.ts";
export { illegalActions, illegalCount, wholeLog } from "./outcome.ts";
