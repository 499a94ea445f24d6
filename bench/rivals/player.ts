import type { Random } from "../../src/search/random.ts";
import type { Game } from "../games/game.ts";

/** Makes a player for one game. The player is given a state and a deadline, and returns a move. */
export type Contestant = (game: Game, random: Random) => (state: unknown, deadline: number) => unknown;
