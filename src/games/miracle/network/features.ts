import type { Feature } from "../../../network/features.ts";
import type { Camp } from "../cards/names.ts";
import type { Cell } from "../engine/board.ts";
import type { State } from "../engine/state.ts";
import type { Piece } from "./piece.ts";

export type { Feature, Marks } from "../../../network/features.ts";

export interface PairFeature extends Feature<[unit: Piece, other: Piece, distance: number]> {
  /** It is asked only about units that are at most this far apart. */
  readonly within: number;
}

/** All that a network knows of a position, by name. The mover's side and the other one are learnt apart. */
export interface Features {
  /** Asked once for each camp. */
  readonly camp: Readonly<Record<string, Feature<[state: State, camp: Camp]>>>;
  /** Asked once for each camp, and seen by each of its units. It should seldom change within a turn, which is slow. */
  readonly context?: Features["camp"];
  /** Asked for each unit. */
  readonly unit: Readonly<Record<string, Feature<[unit: Piece]>>>;
  /** Asked for each unit, with its cell. The board is turned so that the unit's own miracle is camp 0's. */
  readonly place: Readonly<Record<string, Feature<[unit: Piece, cell: Cell]>>>;
  /** Asked for each unit and each friend near it. */
  readonly friend: Readonly<Record<string, PairFeature>>;
  /** Asked for each unit and each enemy near it. */
  readonly enemy: Readonly<Record<string, PairFeature>>;
}
