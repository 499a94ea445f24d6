import {
  type Cards,
  distance,
  HOLY_SHIELD,
  INFERNO_FLAME,
  INFERNO_KIND,
  KIND_COUNT,
  type Kind,
  levelOf,
  MIRACLE_CELLS,
  otherCamp,
  type State,
  typeOf,
  type UnitRef,
} from "miracle-kit";
import type { Weights } from "../weights.ts";

/** How weights name the creatures, in the order of their wire codes. */
const CREATURES = ["archer", "swordsman", "bat", "priest", "volcano", "inferno", "frost"] as const;

/** What a unit cost, in mana. */
export const priceOf = (cards: Cards, kind: Kind): number =>
  kind === INFERNO_KIND ? cards.artifactCost[INFERNO_FLAME] : cards.cost[kind];

/** One way to play: the weights, and tables by kind that follow from them. Worth is counted in mana. */
export class Style {
  readonly weights: Weights;
  /** How much chance is mixed into each choice. */
  readonly noise: number;
  /** A unit's worth is this, for being alive... */
  readonly life: Float64Array;
  /** ...plus this for each hp. */
  readonly perHp: Float64Array;
  readonly advance: Float64Array;
  readonly caution: Float64Array;
  readonly appeal: Float64Array;
  /** For the evaluation, by the creature's wire code. */
  readonly typeValue: Float64Array;

  constructor(cards: Cards, weights: Weights, variety: number) {
    const table = (entry: (kind: Kind, name: (typeof CREATURES)[number]) => number): Float64Array => {
      const entries = new Float64Array(KIND_COUNT);
      for (let kind = 0; kind < KIND_COUNT; kind++)
        if (cards.hp[kind] > 0) entries[kind] = entry(kind, CREATURES[typeOf(kind)]);
      return entries;
    };
    const worth = table((kind, name) => priceOf(cards, kind) * weights[`${name}Worth`]);
    this.weights = weights;
    this.noise = variety;
    this.typeValue = Float64Array.from(CREATURES, (name) => weights[`${name}Value`]);
    this.life = table((kind) => worth[kind] * weights.lifeShare);
    this.perHp = table((kind) => (worth[kind] * weights.hpShare) / cards.hp[kind]);
    this.advance = table(
      (kind, name) => weights[`${name}Advance`] * (1 + weights.levelAdvance * (levelOf(kind) - 2)),
    );
    this.caution = table((_, name) => weights[`${name}Caution`]);
    this.appeal = table((kind, name) =>
      name === "inferno"
        ? 0
        : cards.cost[kind] * (weights[`${name}Appeal`] + weights[`${name}LevelAppeal`] * (levelOf(kind) - 2)),
    );
  }

  worth(state: State, unit: UnitRef): number {
    return this.loss(state.kind(unit), state.hp(unit), state.hp(unit));
  }

  /** The worth that `damage` takes from a unit of this kind and hp. */
  loss(kind: Kind, hp: number, damage: number): number {
    return damage >= hp ? this.life[kind] + this.perHp[kind] * hp : this.perHp[kind] * damage;
  }

  /** The same for a unit on the board, whose holy shield may take the hit. */
  harm(state: State, unit: UnitRef, damage: number): number {
    if (damage > 0 && state.has(unit, HOLY_SHIELD)) return this.weights.shieldBreak;
    return this.loss(state.kind(unit), state.hp(unit), damage);
  }

  /** How much more an enemy matters for being close to our miracle: 1 when it is far away. */
  urgency(state: State, enemy: UnitRef): number {
    const gap =
      distance(state.cell(enemy), MIRACLE_CELLS[otherCamp(state.camp(enemy))]) -
      state.cards.maxRange[state.kind(enemy)];
    const { defence, alarm } = this.weights;
    const closeness = Math.max(0, 7 - Math.max(0, gap)) / 7;
    const hpLeft = state.miracleHp(otherCamp(state.camp(enemy)));
    return 1 + closeness * (defence + (alarm * closeness * state.atk(enemy)) / (hpLeft + 5));
  }
}
