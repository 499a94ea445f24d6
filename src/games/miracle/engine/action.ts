import type { Kind } from "../cards/cards.ts";
import type { Camp, Tagged, UnitId, UnitRef } from "../cards/names.ts";
import type { Cell } from "./board.ts";

/** One operation as an integer: a verb, a subject and a target. It means something only in its own state. */
export type Action = Tagged<"action">;

export const SUMMON = 1;
export const MOVE = 2;
export const ATTACK = 3;
export const USE = 4;
export const END = 5;

const FIELD_BITS = 11;
const FIELD_MASK = (1 << FIELD_BITS) - 1;
const encode = (verb: number, subject: number, target: number): Action =>
  (((verb << FIELD_BITS) | subject) << FIELD_BITS) | target;

export const summonAction = (kind: Kind, cell: Cell): Action => encode(SUMMON, kind, cell);
export const moveAction = (unit: UnitRef, cell: Cell): Action => encode(MOVE, unit, cell);
/** A camp as the target stands for its miracle. */
export const attackAction = (unit: UnitRef, target: UnitRef | Camp): Action => encode(ATTACK, unit, target);
/** The target is a unit for SalamanderShield, and a cell for the other artifacts. */
export const useAction = (target: Cell | UnitRef): Action => encode(USE, 0, target);
export const END_TURN: Action = encode(END, 0, 0);

export const verbOf = (action: Action): number => action >> (2 * FIELD_BITS);
/** The unit that acts, or the kind that is summoned. */
export const subjectOf = (action: Action): number => (action >> FIELD_BITS) & FIELD_MASK;
export const targetOf = (action: Action): number => action & FIELD_MASK;
export const isMiracle = (target: UnitRef | UnitId | Camp): target is Camp => target < 2;
