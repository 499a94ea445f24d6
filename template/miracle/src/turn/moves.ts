import { CAN_MOVE, listMoves, MAX_ACTIONS, moveAction, type Turn, type UnitRef } from "miracle-kit";
import type { Field } from "./field.ts";
import type { Style } from "./style.ts";

const options = new Int32Array(MAX_ACTIONS);
const movers = new Int32Array(64);
const places = new Float64Array(64);

/** Sends each unit that has not acted to its best cell. Those in front go first, and Priests follow. */
export function move(turn: Turn, style: Style, field: Field): void {
  const { state } = turn;
  const camp = state.mover;
  field.survey.take(state, style);
  let count = 0;
  for (let index = 0; index < state.armySize(camp); index++) {
    const unit = state.armyUnit(camp, index);
    if (!state.has(unit, CAN_MOVE)) {
      field.survey.settle(state, unit);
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
  field.survey.settle(state, unit);
}
