/**
 * Styles make the games of training differ. Left to itself a bot settles into one way of playing, usually a stand-off,
 * and never learns what to do against a raid or a rush.
 */
import type { Random } from "../../../search/random.ts";
import { KIND_COUNT, typeOf } from "../cards/cards.ts";
import { CREATURE_NAMES, otherCamp } from "../cards/names.ts";
import { MOVE, subjectOf, targetOf, USE, verbOf } from "../engine/action.ts";
import { BARRACK_CELLS, GROUND, MAP_CELLS } from "../engine/board.ts";
import type { State } from "../engine/state.ts";
import { Network } from "../network/network.ts";
import { Routes, type StepTable, stepsTo } from "../search/routes.ts";

// The most that the strongest style adds to a rating for each thing that it likes.
const MIRACLE_HIT = 0.09;
const UNIT_HIT = 0.045;
const KIND_OWNED = 0.25;
const STEP_TAKEN = 0.07;
/** The share of styles that march to a barrack or some other cell, and not to the enemy miracle. */
const DETOUR_SHARE = 0.3;
/** The share of kinds that a style would rather not summon. */
const DISLIKED_SHARE = 0.3;

/** What a player likes more than it should. */
export interface Style {
  readonly miracleHit: number;
  readonly unitHit: number;
  /** By kind. */
  readonly owned: readonly number[];
  /** By type of creature, for each step towards the goal. */
  readonly haste: readonly number[];
  readonly toGoal: StepTable | undefined;
}

export function randomStyle(random: Random): Style {
  const strength = random.next();
  const sharedHaste = random.next();
  const goal = random.pick(random.next() < 0.5 ? BARRACK_CELLS : MAP_CELLS);
  return {
    miracleHit: strength * MIRACLE_HIT * random.next(),
    unitHit: strength * UNIT_HIT * random.next(),
    owned: Array.from(
      { length: KIND_COUNT },
      () => (strength * KIND_OWNED * (random.next() - DISLIKED_SHARE)) / (1 - DISLIKED_SHARE),
    ),
    haste: CREATURE_NAMES.map(() => (strength * STEP_TAKEN * (sharedHaste + random.next())) / 2),
    toGoal: random.next() < DETOUR_SHARE ? stepsTo([goal], GROUND) : undefined,
  };
}

/** A network whose ratings lean to a style, while it has one. */
export class StyledNetwork extends Network {
  style: Style | undefined;

  override rate(state: State): number {
    const { style } = this;
    let rating = super.rate(state);
    if (!style) return rating;
    for (let index = 0; index < state.unitCount; index++) {
      const unit = state.unit(index);
      rating +=
        state.camp(unit) === state.mover ? style.owned[state.kind(unit)] : -style.unitHit * state.hp(unit);
    }
    return rating - style.miracleHit * state.miracleHp(otherCamp(state.mover));
  }

  override rateCells(state: State, actions: Int32Array, count: number, ratings: Float64Array): void {
    super.rateCells(state, actions, count, ratings);
    const { style } = this;
    const verb = verbOf(actions[0]);
    if (!style || verb === USE) return;
    const kind = verb === MOVE ? state.kind(subjectOf(actions[0])) : subjectOf(actions[0]);
    const steps = style.toGoal ?? Routes.of(state.cards).toSiege(state.mover, kind);
    for (let index = 0; index < count; index++)
      ratings[index] -= style.haste[typeOf(kind)] * steps[targetOf(actions[index])];
  }
}
