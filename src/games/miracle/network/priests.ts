/** A network rates a turn as if it ended now, so it cannot see what an aura adds to the attacks still to come. */
import { type Kind, kindOf } from "../cards/cards.ts";
import { PRIEST, type UnitRef } from "../cards/names.ts";
import { type Action, isMiracle, moveAction, summonAction, targetOf } from "../engine/action.ts";
import { type Cell, distance, type Layer } from "../engine/board.ts";
import { listAttacks, listMoves, listSummonCells, MAX_ACTIONS } from "../engine/legal.ts";
import { CAN_MOVE, NO_UNIT, type State } from "../engine/state.ts";
import type { Turn } from "../search/turn.ts";
import type { Network } from "./network.ts";

// Guesses in the network's scale, for an aura that adds to a hit on the miracle, makes a hit kill, or only hurts more.
const FOR_MIRACLE = 0.1;
const FOR_KILL = 0.08;
const FOR_HURT = 0.02;
/** For less than this no Priest acts early. */
const LEAST_GAIN = 0.03;
/** What one mana would have bought later in the turn. */
const MANA_WORTH = 0.02;

const listed = new Int32Array(MAX_ACTIONS);
const ratings = new Float64Array(MAX_ACTIONS);

/** An attacker that an aura would help. */
interface Need {
  readonly cell: Cell;
  readonly gain: number;
}

/** Counts without the aura that `priest` gives now. */
function needsOf(state: State, kind: Kind, priest: UnitRef = NO_UNIT): Need[] {
  const { cards, mover: camp } = state;
  const boost = cards.auraAtk[kind];
  const needs: Need[] = [];
  for (let index = 0; index < state.armySize(camp); index++) {
    const unit = state.armyUnit(camp, index);
    const cell = state.cell(unit);
    const isHelped = priest !== NO_UNIT && distance(cell, state.cell(priest)) <= cards.auraRange[kind];
    const atk = state.atk(unit) - (isHelped ? boost : 0);
    let gain = 0;
    for (let count = unit === priest ? 0 : listAttacks(state, unit, listed); count-- > 0; ) {
      const target = targetOf(listed[count]);
      if (isMiracle(target)) gain = FOR_MIRACLE;
      else if (state.hp(target) > atk)
        gain = Math.max(gain, state.hp(target) <= atk + boost ? FOR_KILL : FOR_HURT);
    }
    if (gain > 0) needs.push({ cell, gain });
  }
  return needs;
}

function gainAt(cell: Cell, range: number, needs: readonly Need[]): number {
  let gain = 0;
  for (const need of needs) if (distance(cell, need.cell) <= range) gain += need.gain;
  return gain;
}

function bestMove(state: State, priest: UnitRef, network: Network, noise: () => number): Action | undefined {
  const kind = state.kind(priest);
  const range = state.cards.auraRange[kind];
  const needs = needsOf(state, kind, priest);
  if (needs.length === 0) return undefined;
  listed[0] = moveAction(priest, state.cell(priest));
  const count = listMoves(state, priest, listed, 1);
  const gains = Array.from(listed.subarray(0, count), (move) => gainAt(targetOf(move), range, needs));
  if (Math.max(...gains) < gains[0] + LEAST_GAIN) return undefined;
  network.rateCells(state, listed, count, ratings);
  let best = 0;
  for (let index = 0; index < count; index++) {
    ratings[index] += gains[index] + noise();
    if (ratings[index] > ratings[best]) best = index;
  }
  return gains[best] > gains[0] ? listed[best] : undefined;
}

function bestSummon(state: State, network: Network, noise: () => number): Action | undefined {
  const { cards, mover: camp } = state;
  const slot = state.findSlot(camp, PRIEST);
  if (slot < 0 || state.freeCount(slot) <= 0 || !state.hasRoom(camp)) return undefined;
  let best: Action | undefined;
  let most = -Infinity;
  for (let level = 1; level <= 3; level++) {
    const kind = kindOf(PRIEST, level);
    if (cards.hp[kind] === 0 || cards.cost[kind] > state.mana(camp)) continue;
    const needs = needsOf(state, kind);
    if (needs.length === 0) continue;
    for (let count = listSummonCells(state, camp, cards.flying[kind] as Layer, listed); count-- > 0; ) {
      const gain = gainAt(listed[count], cards.auraRange[kind], needs);
      if (gain < LEAST_GAIN) continue;
      const action = summonAction(kind, listed[count]);
      const rating = network.rateAfter(state, action) + gain - MANA_WORTH * cards.cost[kind] + noise();
      if (rating > most) [best, most] = [action, rating];
    }
  }
  return best;
}

/** Moves and summons the Priests whose auras would help this turn's attacks. `noise` is added to each rating. */
export function bringPriests(turn: Turn, network: Network, noise: () => number): void {
  const { state } = turn;
  if (turn.isOver) return;
  for (let index = 0; index < state.priestCount; index++) {
    const priest = state.priest(index);
    if (state.camp(priest) !== state.mover || !state.has(priest, CAN_MOVE)) continue;
    const move = bestMove(state, priest, network, noise);
    if (move !== undefined) turn.play(move);
  }
  const summon = bestSummon(state, network, noise);
  if (summon !== undefined) turn.play(summon);
}
