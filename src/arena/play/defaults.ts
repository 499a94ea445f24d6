/** What the flags and the library both need. It imports nothing, so that --help stays quick. */

export const MAX_GAMES = 200_000;
export const ARENA_DEFAULTS = { games: 100, sprtGames: 20_000, thinkMs: 50 };
/** For a run with no bots named. It is a time and not a node budget, so that a faster bot gains by it. */
export const CHANGE_THINK_MS = 10;
/** Its bounds, with which a "no" also takes under five minutes on two cores. */
export const CHANGE_BOUNDS = { low: 0, high: 40 };
/** Without random turns, bots that use no chance would play one game over and over. */
export const OPENING_TURNS = 2;
/** The Elo gains that the SPRT tells apart. Chess uses 0 and 5, which takes 36 times the games. */
export const SPRT_BOUNDS = { low: 0, high: 30 };
export const PASSWORD_VARIABLE = "MIRACLE_QUEUE_PASSWORD";
