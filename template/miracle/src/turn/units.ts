import {
  type Action,
  bringPriests,
  CAN_ATTACK,
  CAN_MOVE,
  distance,
  findShieldKills,
  listAttacks,
  listMoves,
  MIRACLE_CELLS,
  moveAction,
  otherCamp,
  type State,
  type Turn,
  type UnitRef,
} from "miracle-kit";
import { parameters } from "../parameters.ts";
import { type Chooser, options, ratings } from "./chooser.ts";

/** Keeps the groups of `orderUnits` apart: it is more than any distance on the board. */
const GROUP = 40;

/** Gives each unit that has not acted its best attack or move. */
export function playUnits(turn: Turn, chooser: Chooser): void {
  const { state } = turn;
  if (chooser.luck(1) < parameters.priestsFirst) bringPriests(turn, chooser.network, () => chooser.noise());
  while (!turn.isOver && playShieldKill(turn, chooser));
  const eagerness =
    parameters.eagerness +
    chooser.luck(parameters.eagernessSpread) -
    chooser.luck(parameters.eagernessSpread / 2);
  for (const unit of orderUnits(state, chooser)) {
    // An edited Data.json may let a unit both move and attack.
    while (!turn.isOver && state.isAlive(unit) && state.has(unit, CAN_ATTACK | CAN_MOVE)) {
      const action = chooseAction(state, unit, chooser, eagerness);
      if (action === undefined) break;
      turn.play(action);
    }
  }
}

/** Breaking a shield gains nothing by itself, so the whole kill is rated. Returns whether it played one. */
function playShieldKill(turn: Turn, { network }: Chooser): boolean {
  const kill = findShieldKills(turn.state).find(
    ({ state }) => network.rate(state) > network.rate(turn.state),
  );
  for (const action of kill?.actions ?? []) turn.play(action);
  return kill !== undefined;
}

/** First those that can attack, with few targets before many. Then the rest from the front, and Priests follow. */
function orderUnits(state: State, chooser: Chooser): UnitRef[] {
  const camp = state.mover;
  const places: { unit: UnitRef; place: number }[] = [];
  for (let index = 0; index < state.armySize(camp); index++) {
    const unit = state.armyUnit(camp, index);
    const targets = listAttacks(state, unit, options);
    let place = distance(state.cell(unit), MIRACLE_CELLS[otherCamp(camp)]);
    if (targets > 0) place = 2 * targets - state.atk(unit) / 2 - GROUP;
    else if (state.isPriest(unit)) place = GROUP;
    places.push({ unit, place: place + chooser.luck(parameters.orderNoise) });
  }
  return places.sort((a, b) => a.place - b.place).map(({ unit }) => unit);
}

/** Undefined if the unit should stay as it is. */
function chooseAction(state: State, unit: UnitRef, chooser: Chooser, eagerness: number): Action | undefined {
  const { network } = chooser;
  const targets = listAttacks(state, unit, options);
  const now = targets > 0 ? network.rate(state) : 0;
  const attack = chooser.bestAction(state, options.subarray(0, targets));

  options[0] = moveAction(unit, state.cell(unit));
  const cells = listMoves(state, unit, options, 1);
  if (cells > 1) network.rateCells(state, options, cells, ratings);
  const best = chooser.bestIndex(cells);
  const moveGain = best === 0 ? 0 : ratings[best] - ratings[0];
  if (attack.rating - now + eagerness > moveGain) return attack.action;
  return best === 0 ? undefined : options[best];
}
