import { type BundledDefinition, type Game, InputError, type Logic } from "../game.ts";
import type { GameView } from "./view/game-view.ts";

export const DEFAULT_GAME = "miracle";
/** Stands for any game that only its logic knows. */
export const LOGIC_GAME = "saiblo";

/** A game is loaded only when it is played. */
const GAMES: Readonly<Record<string, () => Promise<Game>>> = {
  miracle: async () => (await import("./miracle/referee/index.ts")).miracle,
  tetris: async () => (await import("./tetris/referee/index.ts")).tetris,
  saiblo: async () => (await import("./saiblo/referee/index.ts")).saiblo,
};

const VIEWS: Readonly<Record<string, () => Promise<GameView>>> = {
  miracle: async () => (await import("./miracle/view/index.ts")).view,
  tetris: async () => (await import("./tetris/view/index.ts")).view,
};

export const GAME_NAMES: readonly string[] = Object.keys(GAMES);

export async function loadGame(name: string = DEFAULT_GAME): Promise<Game> {
  if (!GAME_NAMES.includes(name)) {
    throw new InputError(`There is no game "${name}". The games are: ${GAME_NAMES.join(", ")}.`);
  }
  return GAMES[name]();
}

/** The views of those games that have one. */
export const loadViews = (names: readonly string[] = GAME_NAMES): Promise<GameView[]> =>
  Promise.all(Object.entries(VIEWS).flatMap(([name, load]) => (names.includes(name) ? load() : [])));

/** A user's game, refereed by its own rules. */
export async function loadDefinedGame(definition: BundledDefinition): Promise<Game> {
  return (await import("./defined/referee/index.ts")).definedGame(definition);
}

export async function loadLogicGame(game: Game, logic: Logic): Promise<Game> {
  const { saiblo, underLogic } = await import("./saiblo/referee/index.ts");
  if (!game.definition) return underLogic(game, logic);
  const { additionsUnderLogic } = await import("./defined/referee/index.ts");
  return { ...underLogic(saiblo, logic), ...additionsUnderLogic(game.definition) };
}

/** The game of a project. `asked` is the value of --game. */
export async function loadProjectGame(
  project: { readonly name: string; readonly game?: string },
  asked?: string,
): Promise<Game> {
  if (asked && project.game && asked !== project.game) {
    throw new InputError(`${project.name} plays ${project.game}, says its package.json. Leave out --game.`);
  }
  return loadGame(project.game ?? asked);
}
