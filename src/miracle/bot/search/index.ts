export { AimMap } from "./aim.ts";
export { defaultEffort, type Effort } from "./effort.ts";
export { findKill } from "./kill.ts";
export { NO_ROUTE, Routes, type StepTable, stepsTo } from "./routes.ts";
export { SearchBot } from "./search-bot.ts";
export { type Plan, searchTurns, type TurnSearchOptions, type TurnSearchResult } from "./search-turns.ts";
export { type Strategy, Turn } from "./turn.ts";
export { vary } from "./vary.ts";
