import {
  BARRACK_CELLS,
  BARRACK_SUMMON_CELLS,
  type Cell,
  DECK_SIZE,
  firstSlot,
  type Kind,
  kindOf,
  type Layer,
  MIRACLE_CELLS,
  MIRACLE_SUMMON_CELLS,
  NO_UNIT,
  otherCamp,
  type State,
  summonAction,
  type Turn,
  typeOf,
} from "miracle-kit";
import type { Field } from "./field.ts";
import type { Style } from "./style.ts";

const options = new Int32Array(8);

/** Spends the mana, which does not keep. */
export function summon(turn: Turn, style: Style, field: Field): void {
  const { state } = turn;
  while (state.hasRoom(state.mover)) {
    const kind = chooseKind(state, style, field);
    if (kind === undefined) return;
    const cell = chooseCell(state, style, field, kind);
    if (cell === undefined || turn.isOver) return;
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
