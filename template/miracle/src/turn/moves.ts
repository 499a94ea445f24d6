import {
  BARRACK_CELLS,
  BARRACK_SUMMON_CELLS,
  CAN_MOVE,
  type Cell,
  DECK_SIZE,
  firstSlot,
  type Kind,
  kindOf,
  type Layer,
  listMoves,
  MAX_ACTIONS,
  MIRACLE_CELLS,
  MIRACLE_SUMMON_CELLS,
  moveAction,
  NO_UNIT,
  otherCamp,
  type State,
  summonAction,
  type Turn,
  typeOf,
  type UnitRef,
} from "miracle-kit";
import type { Field } from "./field.ts";
import type { Style } from "./style.ts";

const options = new Int32Array(MAX_ACTIONS);
const movers = new Int32Array(64);
const places = new Float64Array(64);

/** Sends each unit that has not acted to its best cell. Those in front go first, and Priests follow. */
export function move(turn: Turn, style: Style, field: Field): void {
  const { state } = turn;
  const camp = state.mover;
  field.survey(state, style);
  let count = 0;
  for (let index = 0; index < state.armySize(camp); index++) {
    const unit = state.armyUnit(camp, index);
    if (!state.has(unit, CAN_MOVE)) {
      field.settle(state, unit);
      continue;
    }
    const place =
      field.routes.toSiege(camp, state.kind(unit))[state.cell(unit)] +
      (state.isPriest(unit) ? 20 : 0) +
      state.cards.maxRange[state.kind(unit)] * style.weights.rangedLast +
      20 * style.noise * field.random.next();
    let at = count++;
    for (; at > 0 && places[at - 1] > place; at--) {
      places[at] = places[at - 1];
      movers[at] = movers[at - 1];
    }
    places[at] = place;
    movers[at] = unit;
  }
  for (let index = 0; index < count; index++) moveOne(turn, style, field, movers[index]);
}

function moveOne(turn: Turn, style: Style, field: Field, unit: UnitRef): void {
  const { state } = turn;
  const kind = state.kind(unit);
  options[0] = moveAction(unit, state.cell(unit));
  const count = listMoves(state, unit, options, 1);
  const best = field.best(
    state,
    style,
    kind,
    unit,
    options,
    count,
    state.cell(unit),
    state.cards.maxMove[kind],
  );
  if (best > 0) turn.play(options[best]);
  field.settle(state, unit);
}

/** Spends the mana, which does not keep. */
export function summon(turn: Turn, style: Style, field: Field): void {
  const { state } = turn;
  for (let left = 12; left > 0 && state.hasRoom(state.mover); left--) {
    const kind = chooseKind(state, style, field);
    if (kind === undefined) return;
    const cell = chooseCell(state, style, field, kind);
    if (cell === undefined) return;
    turn.play(summonAction(kind, cell));
  }
}

/** Each site's summon cells lie next to it. */
function chooseCell(state: State, style: Style, field: Field, kind: Kind): Cell | undefined {
  const camp = state.mover;
  let best: Cell | undefined;
  let most = -Infinity;
  for (let barrack = -1; barrack < BARRACK_CELLS.length; barrack++) {
    if (barrack >= 0 && state.holder(barrack) !== camp) continue;
    let count = 0;
    for (const cell of barrack < 0 ? MIRACLE_SUMMON_CELLS[camp] : BARRACK_SUMMON_CELLS[barrack]) {
      if (!state.isOccupied(state.cards.flying[kind] as Layer, cell)) options[count++] = cell;
    }
    const site = barrack < 0 ? MIRACLE_CELLS[camp] : BARRACK_CELLS[barrack];
    const index = field.best(state, style, kind, NO_UNIT, options, count, site, 1);
    if (field.bestRating <= most) continue;
    best = options[index];
    most = field.bestRating;
  }
  return best;
}

function chooseKind(state: State, style: Style, field: Field): Kind | undefined {
  const { cards, mover: camp } = state;
  const { weights } = style;
  const mana = state.mana(camp);
  const enemy = otherCamp(camp);
  let best: Kind | undefined;
  let most = -Infinity;
  for (let slot = firstSlot(camp); slot < firstSlot(camp) + DECK_SIZE; slot++) {
    const type = state.slotType(slot);
    const free = state.freeCount(slot);
    if (free <= 0 || cards.cost[kindOf(type, 1)] > mana) continue;
    let fit = 0;
    for (let index = 0; index < state.armySize(enemy); index++) {
      const other = state.kind(state.armyUnit(enemy, index));
      if (cards.flying[other] && cards.atkFlying[kindOf(type, 1)] && cards.atk[kindOf(type, 1)] > 0)
        fit += weights.antiAir;
      if (cards.flying[kindOf(type, 1)] && cards.atkFlying[other] && cards.atk[other] > 0)
        fit -= weights.flak;
    }
    for (let index = 0; index < state.armySize(camp); index++) {
      if (typeOf(state.kind(state.armyUnit(camp, index))) === type) fit -= weights.sameness;
    }
    for (let level = 1; level <= 3; level++) {
      const kind = kindOf(type, level);
      const rest = mana - cards.cost[kind];
      if (rest < 0 || cards.hp[kind] === 0) continue;
      const rating =
        style.appeal[kind] +
        fit * cards.cost[kind] +
        weights.spareMana * (rest - (rest & 1) * weights.oddMana) -
        (weights.slotCost * state.maxMana(camp)) / (12 * free) +
        style.noise * weights.summonNoise * field.random.next();
      if (rating <= most) continue;
      best = kind;
      most = rating;
    }
  }
  return best;
}
