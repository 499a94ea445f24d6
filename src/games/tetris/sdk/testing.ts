// Bots played in this process, where a throw fails the test and a breakpoint is hit.
import type { Result } from "../../../game.ts";
import { Battle, type BattleSetup, type Side } from "../engine/battle.ts";
import { bestDrop, CONTROLLERS } from "../engine/controllers.ts";
import { Matrix } from "../engine/matrix.ts";
import type { Step } from "../engine/path.ts";
import { PIECE_NAMES, type Piece } from "../engine/pieces.ts";
import { decodeSituation, encodeSituation, type Situation, situationOf } from "../engine/wire.ts";
import { type Play, withRound } from "./api.ts";

type PieceName = (typeof PIECE_NAMES)[number];

export interface Sketch {
  readonly piece: PieceName;
  readonly nextPiece: PieceName;
  /** The bottom rows, as `Matrix.parse` reads them. */
  readonly own: string;
  /** Left out for solo play. */
  readonly opponent?: string;
}

export function sketchSituation({ piece, nextPiece, own, opponent }: Sketch): Situation {
  const player = (rows: string): Side => ({
    matrix: Matrix.parse(rows),
    rowsCleared: 0,
    sent: 0,
    received: 0,
  });
  return {
    round: 0,
    piece: PIECE_NAMES.indexOf(piece) as Piece,
    nextPiece: PIECE_NAMES.indexOf(nextPiece) as Piece,
    garbage: "staggered",
    own: player(own),
    opponent: opponent === undefined ? undefined : player(opponent),
  };
}

/** The steps that a bot adds. It gets a copy of the situation, as it does from the judger. */
export function playRound(play: Play, situation: Situation): Step[] {
  const copy = decodeSituation(encodeSituation(situation));
  const steps: Step[] = [];
  withRound(copy, steps, () => play(copy));
  return steps;
}

/** Plays a whole game, with no clock. `bots` are by seat: a `play` function or a built-in's name. */
export function playGame(bots: readonly (Play | keyof typeof CONTROLLERS)[], setup: BattleSetup): Result {
  const battle = new Battle(setup);
  while (!battle.result) {
    const moves = battle.seats.map((seat) => {
      const bot = bots[seat];
      const situation = situationOf(battle, seat);
      if (typeof bot === "function") return playRound(bot, situation);
      return [bestDrop(situation.own.matrix, situation.piece, CONTROLLERS[bot])];
    });
    battle.play(moves);
  }
  return battle.result;
}
