import { type BuiltIn, type Game, InputError, type MatchSetup, type Rules } from "../../../game.ts";
import { PromptingReferee } from "../../referee/prompting.ts";
import { ROUND_MS } from "../engine/battle.ts";
import { GARBAGE_PATTERNS } from "../engine/chance.ts";
import { bestDrop, CONTROLLERS, type Weights } from "../engine/controllers.ts";
import { isReplay } from "../engine/replay.ts";
import { decodeSituation, MAX_ANSWER_BYTES } from "../engine/wire.ts";
import { TetrisReferee } from "./referee.ts";

function controller(weights: Weights): BuiltIn {
  return () => (prompt) => {
    const { own, piece } = decodeSituation(prompt);
    return JSON.stringify([bestDrop(own.matrix, piece, weights)]);
  };
}

function createRules(setup: MatchSetup): Rules {
  const { seed, solo, soloGoal, variant = GARBAGE_PATTERNS[0] } = setup;
  const garbage = GARBAGE_PATTERNS.find((pattern) => pattern === variant);
  if (!garbage) {
    throw new InputError(`Tetris has no variant "${variant}". Use ${GARBAGE_PATTERNS.join(" or ")}.`);
  }
  if (setup.from !== undefined) {
    throw new InputError("Tetris has no saved positions. Repeat a game with its --seed instead.");
  }
  return new TetrisReferee(
    { seed, garbage, solo, soloGoal },
    setup.turnMs ?? ROUND_MS,
    setup.openingTurns ?? 0,
  );
}

export const tetris: Game = {
  name: "tetris",
  turnMs: ROUND_MS,
  maxFrameBytes: MAX_ANSWER_BYTES,
  variants: GARBAGE_PATTERNS,
  hasSolo: true,
  seatsAreAlike: true,
  botOptions: {},
  builtIns: Object.fromEntries(
    Object.entries(CONTROLLERS).map(([name, weights]) => [name, controller(weights)]),
  ),
  smokeOpponent: "dellacherie",
  replayExtension: ".jsonl",
  isReplay,
  createRules,
  createReferee: (setup, table) => new PromptingReferee(createRules(setup), table),
};
