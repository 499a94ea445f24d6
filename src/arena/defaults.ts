/** What the flags and the library both need. It imports nothing, so that --help stays quick. */

export const MAX_GAMES = 200_000;
/** As a contender's deck: one drawn for each pair, the same for both sides. */
export const RANDOM_DECK = "random";
/** The Elo gains that the SPRT tells apart. Chess uses 0 and 5, which takes 36 times the games. */
export const SPRT_BOUNDS = { low: 0, high: 30 };
export const PASSWORD_VARIABLE = "MIRACLE_QUEUE_PASSWORD";
