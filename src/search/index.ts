export type { Limits } from "./budget.ts";
export { Random } from "./random.ts";
export type { Player, Rules } from "./rules.ts";
export { isDecided, WIN } from "./scores.ts";
export { type RatedMove, type SearchOptions, type SearchResult, search } from "./search.ts";
