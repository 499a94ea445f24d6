import { type Game, InputError } from "../game.ts";

export const DEFAULT_GAME = "miracle";

/** A game is loaded only when it is played. */
const GAMES: Readonly<Record<string, () => Promise<Game>>> = {
  miracle: async () => (await import("../miracle/referee/index.ts")).miracle,
  tetris: async () => (await import("../tetris/referee/index.ts")).tetris,
};

export const GAME_NAMES: readonly string[] = Object.keys(GAMES);

export async function loadGame(name: string = DEFAULT_GAME): Promise<Game> {
  if (!GAME_NAMES.includes(name)) {
    throw new InputError(`There is no game "${name}". The games are: ${GAME_NAMES.join(", ")}.`);
  }
  return GAMES[name]();
}
