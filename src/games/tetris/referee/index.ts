import {
  type BuiltIn,
  type Game,
  InputError,
  type LongGame,
  type MatchSetup,
  type Rules,
} from "../../../game.ts";
import { PromptingReferee } from "../../referee/prompting.ts";
import { type Battle, MAX_ROUNDS, ROUND_MS } from "../engine/battle.ts";
import { GARBAGE_PATTERNS } from "../engine/chance.ts";
import { bestDrop, CONTROLLERS, type Weights } from "../engine/controllers.ts";
import { Matrix } from "../engine/matrix.ts";
import { isReplay } from "../engine/replay.ts";
import { decodeSituation, MAX_ANSWER_BYTES } from "../engine/wire.ts";
import { TetrisReferee } from "./referee.ts";

/** An upright I and three rows of garbage still fit on a stack of this height. */
const SAFE_HEIGHT = 13;

function controller(weights: Weights): BuiltIn {
  return () => (prompt) => {
    const { own, piece } = decodeSituation(prompt);
    return JSON.stringify([bestDrop(own.matrix, piece, weights)]);
  };
}

function createRules(setup: MatchSetup, beforeRound?: (battle: Battle) => void): Rules {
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
    beforeRound,
  );
}

/** A stack that might reach the top is cleared. */
const longGame: LongGame = {
  lastRound: () => MAX_ROUNDS - 1,
  createReferee(setup, table, pace) {
    const rules = createRules(setup, (battle) => {
      battle.round = Math.max(...battle.seats.map((seat) => pace(seat, battle.round)));
      for (const { matrix } of battle.players) if (matrix.height > SAFE_HEIGHT) matrix.copyFrom(new Matrix());
    });
    return new PromptingReferee(rules, table);
  },
};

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
  longGame,
  replayExtension: ".jsonl",
  isReplay,
  createRules,
  createReferee: (setup, table) => new PromptingReferee(createRules(setup), table),
};
