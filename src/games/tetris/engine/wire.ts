import type { Seat } from "../../../game.ts";
import { type Battle, type Move, otherSeat, type Side } from "./battle.ts";
import type { GarbagePattern } from "./chance.ts";
import { Matrix } from "./matrix.ts";
import type { Step } from "./path.ts";
import type { Piece } from "./pieces.ts";

/** Room for some 200 steps. */
export const MAX_ANSWER_BYTES = 2048;

/** All that a player knows when it is asked to place a piece. */
export interface Situation {
  /** From 0. */
  readonly round: number;
  readonly piece: Piece;
  readonly nextPiece: Piece;
  readonly garbage: GarbagePattern;
  readonly own: Readonly<Side>;
  /** Absent in solo play. */
  readonly opponent?: Readonly<Side>;
}

type WireSide = Omit<Side, "matrix"> & { matrix: number[] };

/** The matrices are the battle's own, not copies. */
export function situationOf(battle: Battle, seat: Seat): Situation {
  const { round, piece, nextPiece, players, setup } = battle;
  const [own, opponent] = [players[seat], players[otherSeat(seat)]];
  return { round, piece, nextPiece, garbage: setup.garbage, own, opponent };
}

export function encodeSituation(situation: Situation): string {
  const encode = (player: Side): WireSide => ({ ...player, matrix: player.matrix.toMasks() });
  const { own, opponent } = situation;
  return JSON.stringify({ ...situation, own: encode(own), opponent: opponent && encode(opponent) });
}

export function decodeSituation(text: string): Situation {
  const decode = (player: WireSide): Side => ({ ...player, matrix: Matrix.fromMasks(player.matrix) });
  const message = JSON.parse(text);
  return { ...message, own: decode(message.own), opponent: message.opponent && decode(message.opponent) };
}

const isStep = (value: unknown): value is Step =>
  Array.isArray(value) && (value.length === 2 || value.length === 3) && value.every(Number.isSafeInteger);

export function isPath(value: unknown): value is Step[] {
  return Array.isArray(value) && value.every(isStep);
}

const QUOTED_CHARACTERS = 60;

/** Reads a bot's answer. One that is no path becomes the fault that loses the game. */
export function decodeMove(text: string): Move {
  try {
    const path: unknown = JSON.parse(text);
    if (isPath(path)) return path;
  } catch {
    // Text that is not JSON gets the same verdict as JSON that is not a path.
  }
  const quoted = JSON.stringify(text.slice(0, QUOTED_CHARACTERS));
  return { fault: `answered ${quoted}, which is not a list of [rotate, col, down?] steps in whole numbers` };
}
