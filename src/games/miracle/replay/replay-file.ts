import { LabelledError } from "../../view/language.ts";
import { type Deck, toDeck } from "../cards/deck.ts";
import {
  ARTIFACT_NAMES,
  type Camp,
  type CreatureName,
  type Level,
  SALAMANDER_SHIELD,
} from "../cards/names.ts";
import type { Pos } from "../engine/board.ts";
import { END_ROUND, type Operation } from "../protocol/operation.ts";
import { REPLAY_MESSAGES } from "./messages.ts";
import { CAMP_STEP, END_OF_FILE, EVENT, REPLAY_CREATURES, ROW_LENGTH } from "./replay-rows.ts";

/** The longest game that the rules allow stays under half of this. */
export const MAX_REPLAY_BYTES = 4 * 2 ** 20;
export const ROW_BYTES = 4 * ROW_LENGTH;

export interface Row {
  readonly round: number;
  readonly event: number;
  readonly args: readonly number[];
}

export interface ReplayFile {
  /** The rows of each operation, each deck and the first turn's start. */
  readonly groups: readonly (readonly Row[])[];
  /** Missing if the file is cut off. */
  readonly winner?: Camp;
}

/**
 * A replay opens with its scenery row, `0, 0, 0, map, daytime, 0, 0`, where both choices are 0 or 1. Many files
 * start with zeros, so the next row must fit too: the first deck, or the end of a game that never began.
 */
export function isReplay(bytes: Uint8Array): boolean {
  const length = Math.min(2 * ROW_LENGTH, Math.floor(bytes.length / 4));
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const numbers = Array.from({ length }, (_, index) => view.getInt32(4 * index));
  const isChoice = (number: number): boolean => number === 0 || number === 1;
  const isScenery = numbers
    .slice(0, ROW_LENGTH)
    .every((number, index) => (index === 3 || index === 4 ? isChoice(number) : number === 0));
  const [round, event, camp, ...cards] = numbers.slice(ROW_LENGTH);
  const isDeck = event === EVENT.deck && cards.every((code) => code > 0 && code < 2 * CAMP_STEP);
  const isEnd = event === EVENT.gameEnd && cards.every((code) => code === 0);
  return isScenery && (round === 0 || round === -1) && isChoice(camp) && (isDeck || isEnd);
}

export const campOfCode = (code: number): Camp => (code > CAMP_STEP ? 1 : 0);
export const artifactOfCode = (code: number): number => (code % CAMP_STEP) - 1;
export const creatureOfCode = (code: number): CreatureName | undefined =>
  REPLAY_CREATURES[(code % CAMP_STEP) - 1];
const posAt = (x: number, y: number): Pos => [x, y, 0 - x - y];

const OPENING_EVENTS: readonly number[] = [
  EVENT.turnEnd,
  EVENT.move,
  EVENT.attack,
  EVENT.artifact,
  EVENT.deck,
];
const KNOWN_EVENTS: readonly number[] = Object.values(EVENT);

/** An InfernoFlame has a summon among its rows, and the end of a turn has the start of the next. */
function continues(group: readonly Row[], { event }: Row): boolean {
  const [first] = group;
  const isFirstOfItsKind = (): boolean => group.every((row) => row.event !== event);
  if (event === EVENT.turnStart) return first.event === EVENT.turnEnd && isFirstOfItsKind();
  if (event !== EVENT.summon) return !OPENING_EVENTS.includes(event);
  const isFlame =
    first.event === EVENT.artifact && ARTIFACT_NAMES[artifactOfCode(first.args[1])] === "InfernoFlame";
  return isFlame && isFirstOfItsKind();
}

/** Reads as far as the rows make sense. Throws an InputError if the bytes are no replay. */
export function readReplayFile(bytes: Uint8Array): ReplayFile {
  if (!isReplay(bytes)) throw new LabelledError(REPLAY_MESSAGES.foreign);
  if (bytes.length > MAX_REPLAY_BYTES) throw new LabelledError(REPLAY_MESSAGES.tooLarge);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const groups: Row[][] = [];
  for (let at = ROW_BYTES; at + ROW_BYTES <= bytes.length; at += ROW_BYTES) {
    const numbers: number[] = [];
    for (let index = 0; index < ROW_LENGTH; index++) numbers.push(view.getInt32(at + 4 * index));
    const row = { round: numbers[0], event: numbers[1], args: numbers.slice(2) };
    if (row.event === EVENT.gameEnd) return { groups, winner: row.args[0] === 0 ? 0 : 1 };
    if (row.round === END_OF_FILE || !KNOWN_EVENTS.includes(row.event)) break;
    const group = groups.at(-1);
    if (group && continues(group, row)) group.push(row);
    else groups.push([row]);
  }
  return { groups };
}

/** Throws an InputError if the rules do not allow it. */
export function deckOfRow({ args: [, artifact, ...creatures] }: Row): Deck {
  return toDeck([ARTIFACT_NAMES[artifactOfCode(artifact)]], creatures.map(creatureOfCode));
}

/** The operation whose first row this is, which is still to be judged. */
export function operationOfRow({ event, args: [a, b, c, d, e] }: Row): Operation | undefined {
  switch (event) {
    case EVENT.summon: {
      const type = creatureOfCode(a);
      const level = b as Level;
      return (
        type && { operation_type: "summon", operation_parameters: { position: posAt(c, d), type, level } }
      );
    }
    case EVENT.move:
      return { operation_type: "move", operation_parameters: { mover: a, position: posAt(b, c) } };
    case EVENT.attack:
      return { operation_type: "attack", operation_parameters: { attacker: a, target: b } };
    case EVENT.artifact: {
      const target = artifactOfCode(b) === SALAMANDER_SHIELD ? e : posAt(c, d);
      return { operation_type: "use", operation_parameters: { card: a, target } };
    }
    case EVENT.turnEnd:
      return END_ROUND;
    default:
      return undefined;
  }
}
