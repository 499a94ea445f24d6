import {
  AimMap,
  CAN_ATTACK,
  CAN_MOVE,
  type Cell,
  canAffordArtifact,
  cellAt,
  distance,
  HOLY_LIGHT,
  INFERNO_FLAME,
  INFERNO_KIND,
  listUses,
  MAX_ACTIONS,
  MIRACLE_CELLS,
  NO_UNIT,
  otherCamp,
  SALAMANDER_SHIELD,
  type State,
  type Turn,
  targetOf,
  type UnitRef,
  useAction,
  WEARS_ANY_SHIELD,
  WIND_BLESSING,
} from "miracle-kit";
import { answerCost } from "./attacks.ts";
import type { Field } from "./field.ts";
import type { Style } from "./style.ts";

const MIDDLE = cellAt(0, 0);
const WHOLE_BOARD = 16;
const options = new Int32Array(MAX_ACTIONS);
const aims = new AimMap();
const aimGain = (cell: Cell): number => aims.gain(cell);

/** These three are best used before the attacks. */
export function useArtifact(turn: Turn, style: Style, field: Field): void {
  if (!canAffordArtifact(turn.state)) return;
  const artifact = turn.state.artifact(turn.state.mover);
  if (artifact === INFERNO_FLAME) useFlame(turn, style, field);
  else if (artifact === HOLY_LIGHT) bless(turn, style, lightGain, style.weights.lightPrice);
  else if (artifact === SALAMANDER_SHIELD) useShield(turn, style);
}

/** WindBlessing comes after everybody has acted. Returns whether some may act again. */
export function useWind(turn: Turn, style: Style): boolean {
  const { state } = turn;
  return (
    state.artifact(state.mover) === WIND_BLESSING &&
    canAffordArtifact(state) &&
    bless(turn, style, windGain, style.weights.windPrice)
  );
}

function useFlame(turn: Turn, style: Style, field: Field): void {
  const { state } = turn;
  const { damage, affect_range } = state.cards.data.Artifacts.InfernoFlame;
  const enemy = otherCamp(state.mover);
  aims.clear();
  for (let index = 0; index < state.armySize(enemy); index++) {
    const unit = state.armyUnit(enemy, index);
    aims.add(
      state.cell(unit),
      affect_range,
      style.weights.blast * style.harm(state, unit, damage) * style.urgency(state, unit),
    );
  }
  const count = listUses(state, options);
  if (count === 0) return;
  field.survey.take(state, style);
  const action =
    options[field.best(state, style, INFERNO_KIND, NO_UNIT, options, count, MIDDLE, WHOLE_BOARD, aimGain)];
  if (
    aims.gain(targetOf(action)) + style.weights.flameUrge * (1 - 2 * style.noise * field.random.next()) >=
    style.weights.flamePrice
  )
    turn.play(action);
}

/** Aims an artifact where our units gain most from it, if that beats its price. */
function bless(
  turn: Turn,
  style: Style,
  gainOf: (state: State, style: Style, unit: UnitRef) => number,
  price: number,
): boolean {
  const { state } = turn;
  const camp = state.mover;
  const radius = state.cards.artifactRange[state.artifact(camp)];
  let total = 0;
  aims.clear();
  for (let index = 0; index < state.armySize(camp); index++) {
    const unit = state.armyUnit(camp, index);
    const gain = gainOf(state, style, unit);
    aims.add(state.cell(unit), radius, gain);
    total += gain;
  }
  if (total < price || aims.bestGain < price) return false;
  turn.play(useAction(aims.bestCell));
  return true;
}

function lightGain(state: State, style: Style, unit: UnitRef): number {
  const { weights } = style;
  const healed = (state.maxHp(unit) - state.hp(unit)) * style.perHp[state.kind(unit)];
  return (
    weights.lightHeal * healed +
    weights.lightBuff +
    (state.has(unit, CAN_ATTACK) && bestAttack(state, style, unit) > 0 ? weights.lightBlow : 0)
  );
}

function windGain(state: State, style: Style, unit: UnitRef): number {
  return state.has(unit, CAN_ATTACK | CAN_MOVE) ? 0 : style.weights.windStep + bestAttack(state, style, unit);
}

function useShield(turn: Turn, style: Style): void {
  const { state } = turn;
  const { weights } = style;
  const camp = state.mover;
  let best = NO_UNIT;
  let most = weights.shieldPrice;
  for (let index = 0; index < state.armySize(camp); index++) {
    const unit = state.armyUnit(camp, index);
    const gain =
      state.atk(unit) +
      weights.shieldRange * state.cards.maxRange[state.kind(unit)] +
      weights.shieldHealth * state.hp(unit) +
      weights.shieldBlow * bestAttack(state, style, unit);
    if (gain <= most || state.has(unit, WEARS_ANY_SHIELD)) continue;
    best = unit;
    most = gain;
  }
  if (best !== NO_UNIT) turn.play(useAction(best));
}

/** What a unit's best attack from its cell would gain, whether or not it has acted. */
function bestAttack(state: State, style: Style, unit: UnitRef): number {
  const { cards } = state;
  const kind = state.kind(unit);
  const atk = state.atk(unit);
  const enemy = otherCamp(state.mover);
  let best = cards.inRange(kind, distance(state.cell(unit), MIRACLE_CELLS[enemy]))
    ? atk * style.weights.siegeBlow
    : 0;
  for (let index = 0; index < state.armySize(enemy); index++) {
    const target = state.armyUnit(enemy, index);
    if (!cards.canHit(kind, state.kind(target), distance(state.cell(unit), state.cell(target)))) continue;
    best = Math.max(best, style.harm(state, target, atk) - answerCost(state, style, unit, target));
  }
  return best;
}
