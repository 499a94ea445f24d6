/** What the flags and the library both need. It imports nothing, so that --help stays quick. */

export const MAX_GAMES = 200_000;
export const ARENA_DEFAULTS = { games: 100, sprtGames: 20_000, thinkMs: 50 };
/** Without random turns, bots that use no chance would play one game over and over. */
export const OPENING_TURNS = 2;
/** Which of a game's `botOptions` the flags set. Results files store it under this key. */
export const OPTION_NAME = "deck";
/** As a bot's option: one drawn for each pair, the same for both sides. */
export const RANDOM_OPTION = "random";
/** The Elo gains that the SPRT tells apart. Chess uses 0 and 5, which takes 36 times the games. */
export const SPRT_BOUNDS = { low: 0, high: 30 };
export const PASSWORD_VARIABLE = "MIRACLE_QUEUE_PASSWORD";
