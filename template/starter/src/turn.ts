import {
  type Action,
  ATTACK,
  apply,
  cellOf,
  legalActions,
  mapOf,
  moveAction,
  type Random,
  reachable,
  refusalOf,
  SUMMON,
  type Turn,
  USE,
  verbOf,
} from "miracle-kit";
import { evaluate, rateUnit } from "./evaluate.ts";

/** An artifact can be aimed at hundreds of cells, and there is no time to try them all. */
const MOST_TRIES = 16;
const MOST_LUCK = 0.03;

/** Makes one turn, for either camp. The search asks for many, and `variety` (0 to 1) makes them differ. */
export function fillTurn(turn: Turn, variety: number, random: Random): void {
  const luck = (): number => variety * MOST_LUCK * (random.next() - 0.5);
  const choices = (verb: number): Action[] => {
    const all = legalActions(turn.state).filter((action) => verbOf(action) === verb);
    return all.length <= MOST_TRIES ? all : Array.from({ length: MOST_TRIES }, () => random.pick(all));
  };
  playGoodOnes(turn, choices(USE), luck);
  playGoodOnes(turn, choices(ATTACK), luck);
  moveUnits(turn, luck);
  playGoodOnes(turn, choices(SUMMON), luck);
}

/** Tries each action on a copy. Then plays those that gain, the best first, if they are still legal. */
function playGoodOnes(turn: Turn, actions: Action[], luck: () => number): void {
  if (actions.length === 0) return;
  const { state } = turn;
  const before = evaluate(mapOf(state), state.mover);
  const copy = state.clone();
  const rated = actions.map((action) => {
    apply(copy.copyFrom(state), action);
    return { action, gain: evaluate(mapOf(copy), state.mover) - before + luck() };
  });
  for (const { action, gain } of rated.sort((a, b) => b.gain - a.gain)) {
    if (gain > 0 && refusalOf(state, action) === undefined) turn.play(action);
  }
}

/** Each unit that has not attacked goes to the cell where it is worth most. */
function moveUnits(turn: Turn, luck: () => number): void {
  const { state } = turn;
  for (const unit of mapOf(state).units) {
    if (unit.camp !== state.mover || !unit.canMove) continue;
    const map = mapOf(state);
    let best = { pos: unit.pos, rating: -Infinity };
    for (const cells of reachable(unit, map)) {
      for (const pos of cells) {
        const rating = rateUnit({ ...unit, pos }, map) + luck();
        if (rating > best.rating) best = { pos, rating };
      }
    }
    if (best.pos !== unit.pos) turn.play(moveAction(state.findUnit(unit.id), cellOf(best.pos)));
  }
}
