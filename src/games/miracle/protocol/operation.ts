import { InputError } from "../../../game.ts";
import { kindOf, levelOf, nameOf } from "../cards/cards.ts";
import { type Deck, toDeck } from "../cards/deck.ts";
import {
  type Camp,
  CREATURE_NAMES,
  type CreatureName,
  type Level,
  SALAMANDER_SHIELD,
  type UnitId,
  type UnitRef,
} from "../cards/names.ts";
import {
  type Action,
  ATTACK,
  attackAction,
  END_TURN,
  isMiracle,
  MOVE,
  moveAction,
  SUMMON,
  subjectOf,
  summonAction,
  targetOf,
  USE,
  useAction,
  verbOf,
} from "../engine/action.ts";
import { applyLegal } from "../engine/apply.ts";
import { cellOf, FAR_AWAY, type Pos, posOf } from "../engine/board.ts";
import { refusalOf } from "../engine/refusal.ts";
import { NO_UNIT, type State } from "../engine/state.ts";

interface Parameters {
  summon: { position: Pos; type: CreatureName; level: Level };
  move: { mover: UnitId; position: Pos };
  attack: { attacker: UnitId; target: UnitId };
  use: { card: number; target: Pos | UnitId };
  endround: Record<string, never>;
  surrender: Record<string, never>;
}

/** An operation as the wire spells it, less `player` and `round`. Unlike an Action, it names units by id. */
export type Operation = {
  [Type in keyof Parameters]: { operation_type: Type; operation_parameters: Parameters[Type] };
}[keyof Parameters];

export const END_ROUND: Operation = { operation_type: "endround", operation_parameters: {} };

export function operationText(camp: Camp, round: number, operation: Operation): string {
  return JSON.stringify({ player: camp, round, ...operation });
}

export function initText(camp: Camp, artifacts: readonly string[], creatures: readonly string[]): string {
  return JSON.stringify({
    player: camp,
    round: 0,
    operation_type: "init",
    operation_parameters: { artifacts, creatures },
  });
}

export function toOperation(state: State, action: Action): Operation {
  const subject = subjectOf(action);
  const target = targetOf(action);
  switch (verbOf(action)) {
    case SUMMON:
      return {
        operation_type: "summon",
        operation_parameters: { position: posOf(target), type: nameOf(subject), level: levelOf(subject) },
      };
    case MOVE:
      return {
        operation_type: "move",
        operation_parameters: { mover: state.id(subject), position: posOf(target) },
      };
    case ATTACK:
      return {
        operation_type: "attack",
        operation_parameters: {
          attacker: state.id(subject),
          target: isMiracle(target) ? target : state.id(target),
        },
      };
    case USE: {
      const onUnit = state.artifact(state.mover) === SALAMANDER_SHIELD;
      return {
        operation_type: "use",
        operation_parameters: { card: state.mover, target: onUnit ? state.id(target) : posOf(target) },
      };
    }
    default:
      return END_ROUND;
  }
}

/** A legal action, or the reason why there is none. `aim` is set for a position too far off to have a cell. */
export type Verdict =
  | { readonly action: Action; readonly aim?: Pos; readonly refusal?: undefined }
  | { readonly refusal: string };

const shown = (value: unknown): string => (JSON.stringify(value) ?? "nothing").slice(0, 60);
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** As lenient as the official logic, which takes "3", 3.5 and true for whole numbers. NaN for anything else. */
function wholeNumber(value: unknown): number {
  if (typeof value === "string") return /^\s*[+-]?\d+\s*$/.test(value) ? Number(value) : Number.NaN;
  return typeof value === "number" || typeof value === "boolean" ? Math.trunc(Number(value)) : Number.NaN;
}

function toPos(value: unknown): Pos | undefined {
  if (!Array.isArray(value) || value.length !== 3) return undefined;
  const [x, y, z] = value.map(wholeNumber);
  return x + y + z === 0 && [x, y, z].every((part) => part === (part | 0)) ? [x, y, z] : undefined;
}

const noPos = (value: unknown): Verdict => ({
  refusal: `a position is three whole numbers that add up to 0, not ${shown(value)}`,
});
const noUnit = (value: unknown): Verdict => ({ refusal: `no unit has the id ${shown(value)}` });
const unitOf = (state: State, id: unknown): UnitRef => state.findUnit(wholeNumber(id));

type Reader = (state: State, parameters: Record<string, unknown>) => Verdict;

const readSummon: Reader = (_, { type, level, position }) => {
  const code = CREATURE_NAMES.indexOf(type as CreatureName);
  if (code < 0) return { refusal: `there is no creature called ${shown(type)}` };
  if (![1, 2, 3, true].includes(level as Level))
    return { refusal: `the level is 1, 2 or 3, not ${shown(level)}` };
  const pos = toPos(position);
  return pos ? { action: summonAction(kindOf(code, Number(level)), cellOf(pos)) } : noPos(position);
};

const readMove: Reader = (state, { mover, position }) => {
  const unit = unitOf(state, mover);
  if (unit === NO_UNIT) return noUnit(mover);
  const pos = toPos(position);
  return pos ? { action: moveAction(unit, cellOf(pos)) } : noPos(position);
};

const readAttack: Reader = (state, { attacker, target }) => {
  const unit = unitOf(state, attacker);
  if (unit === NO_UNIT) return noUnit(attacker);
  if ([0, 1, false, true].includes(target as Camp)) return { action: attackAction(unit, Number(target)) };
  const victim = state.findUnit(target as number);
  return victim === NO_UNIT ? noUnit(target) : { action: attackAction(unit, victim) };
};

const readUse: Reader = (state, { card, target }) => {
  if (wholeNumber(card) !== state.mover)
    return { refusal: `your artifact has the id ${state.mover}, not ${shown(card)}` };
  if (state.artifact(state.mover) === SALAMANDER_SHIELD) {
    const unit = unitOf(state, target);
    return unit === NO_UNIT ? noUnit(target) : { action: useAction(unit) };
  }
  const pos = toPos(target);
  if (!pos) return noPos(target);
  return { action: useAction(cellOf(pos)), aim: cellOf(pos) === FAR_AWAY ? pos : undefined };
};

const READERS = new Map([
  ["summon", readSummon],
  ["move", readMove],
  ["attack", readAttack],
  ["use", readUse],
]);

/** Judges an operation of the mover's, however ill-formed. A surrender is the referee's business. */
export function judgeOperation(
  state: State,
  operation: { operation_type?: unknown; operation_parameters?: unknown },
): Verdict {
  const { operation_type: type, operation_parameters: parameters } = operation;
  if (parameters === undefined) return { refusal: "operation_parameters is missing" };
  if (type === "endround") return { action: END_TURN };
  const read = typeof type === "string" && READERS.get(type.toLowerCase());
  if (!read)
    return {
      refusal: `the operation_type is summon, move, attack, use, endround or surrender, not ${shown(type)}`,
    };
  const verdict = read(state, isRecord(parameters) ? parameters : {});
  if (verdict.refusal !== undefined) return verdict;
  const refusal = refusalOf(state, verdict.action);
  return refusal === undefined ? verdict : { refusal };
}

/** Carries out an operation of the mover's, however ill-formed, or else returns why it is refused. */
export function performOperation(
  state: State,
  operation: { operation_type?: unknown; operation_parameters?: unknown },
): string | undefined {
  const verdict = judgeOperation(state, operation);
  if (verdict.refusal !== undefined) return verdict.refusal;
  applyLegal(state, verdict.action);
  if (verdict.aim) {
    state.setLastUsedPos(state.mover, ...verdict.aim);
    state.sink?.reaimed(verdict.aim);
  }
  return undefined;
}

/** A bot's message as an object if it is from the right player in the right round, and otherwise why not. */
export function openMessage(text: string, camp: Camp, round: number): Record<string, unknown> | string {
  let message: unknown;
  try {
    message = JSON.parse(text);
  } catch {
    return `the message is not JSON: ${shown(text)}`;
  }
  if (!isRecord(message)) return `the message is not a JSON object: ${shown(message)}`;
  if (wholeNumber(message.round) !== round) return `the round is ${round}, not ${shown(message.round)}`;
  if (wholeNumber(message.player) !== camp) return `you are player ${camp}, not ${shown(message.player)}`;
  return message;
}

/** Reads a bot's first message. Throws an InputError that says what is wrong with it. */
export function readInit(text: string, camp: Camp): Deck {
  const message = openMessage(text, camp, 0);
  if (typeof message === "string") throw new InputError(message);
  const { operation_type: type, operation_parameters: parameters } = message;
  if (typeof type !== "string" || type.toLowerCase() !== "init" || !isRecord(parameters)) {
    throw new InputError(`the first operation is init, with a deck, not ${shown(type)}`);
  }
  return toDeck(parameters.artifacts, parameters.creatures);
}
