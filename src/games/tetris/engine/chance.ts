// Each draw is a function of the seed and its own number. So the pieces do not depend on how the game goes,
// and a battle holds no generator that a copy would have to carry.
import type { Seat } from "../../../game.ts";
import { Random } from "../../../search/random.ts";
import { COLUMNS, FULL_ROW } from "./matrix.ts";
import { PIECES, type Piece, rowMask } from "./pieces.ts";

/** The default comes first. */
export const GARBAGE_PATTERNS = ["staggered", "one-hole"] as const;
export type GarbagePattern = (typeof GARBAGE_PATTERNS)[number];

const STREAMS = { pieces: 0, holes: [1, 2], opening: 3 } as const;
const STAGGERED_ROW = rowMask(".#.#.#.#.#");
/** 2^32 over the golden ratio: its multiples spread neighbouring numbers far apart. */
const SPREAD = 0x9e3779b9;

function generator(seed: number, stream: number, index: number): Random {
  const key = new Random(seed ^ Math.imul(stream, SPREAD)).below(2 ** 32);
  return new Random(key + Math.imul(index, SPREAD));
}

export function pieceOfRound(seed: number, round: number): Piece {
  return generator(seed, STREAMS.pieces, round).pick(PIECES);
}

/** The garbage row that a seat gets when it has had `received` before. */
export function garbageRow(pattern: GarbagePattern, seed: number, seat: Seat, received: number): number {
  if (pattern === "staggered") return received % 2 === 0 ? STAGGERED_ROW : STAGGERED_ROW ^ FULL_ROW;
  return FULL_ROW ^ (1 << generator(seed, STREAMS.holes[seat], received).below(COLUMNS));
}

export function openingChoice<Item>(seed: number, round: number, choices: readonly Item[]): Item {
  return generator(seed, STREAMS.opening, round).pick(choices);
}
