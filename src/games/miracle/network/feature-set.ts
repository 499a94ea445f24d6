/** How Miracle's features feed a network. Each unit is an accumulator, each side a pool, and the camps go to the head. */
import { InputError } from "../../../game.ts";
import type { Input } from "../../../network/input.ts";
import { type Bound, featureShapes, type Layout, type Shape } from "../../../network/layout.ts";
import { CAMPS, type Camp, otherCamp } from "../cards/names.ts";
import { type Cell, distance } from "../engine/board.ts";
import type { State } from "../engine/state.ts";
import type { Features, PairFeature } from "./features.ts";
import { type Piece, pieceOf, turned } from "./piece.ts";

export const MAX_WITHIN = 15;
/** Keeps the pool of a whole army near 1. */
export const POOL_SCALE = 0.25;
/** The rating of one more hp of lead. It is fixed, and the network learns all the rest. */
const HP_WORTH = 0.1;
const GROUPS = ["camp", "context", "unit", "place", "friend", "enemy"] as const;

export const hpRating = (state: State, camp: Camp): number =>
  HP_WORTH * (Math.max(0, state.miracleHp(camp)) - Math.max(0, state.miracleHp(otherCamp(camp))));

/** The mover's side is 0. */
export const sideOf = (piece: Piece): number => (piece.isMover ? 0 : 1);

export function shapeOfFeatures(features: Features): Shape {
  const shapes = GROUPS.flatMap((group) => featureShapes(`${group}.`, features[group] ?? {}));
  for (const group of ["friend", "enemy"] as const) {
    for (const [key, { within }] of Object.entries(features[group])) {
      if (!Number.isInteger(within) || within < 0 || within > MAX_WITHIN)
        throw new InputError(`"within" of ${group}.${key} must be a whole number from 0 to ${MAX_WITHIN}.`);
    }
  }
  return { features: shapes, sides: 2, pools: 2, outputs: 1 };
}

type Group<Name extends keyof Features> = readonly Bound<Required<Features>[Name][string]>[];

/** Asks those of the features that a layout has. */
export class FeatureSet {
  /** How far a unit sees friends, and how far enemies. */
  readonly ranges: readonly [number, number];
  private readonly camp: Group<"camp">;
  private readonly context: Group<"context">;
  private readonly unit: Group<"unit">;
  private readonly place: Group<"place">;
  /** Of friends, and of enemies. */
  private readonly pairs: readonly (readonly Bound<PairFeature>[])[];

  constructor(
    features: Features,
    private readonly layout: Layout,
  ) {
    this.camp = layout.bind("camp.", features.camp);
    this.context = layout.bind("context.", features.context ?? {});
    this.unit = layout.bind("unit.", features.unit);
    this.place = layout.bind("place.", features.place);
    this.pairs = [layout.bind("friend.", features.friend), layout.bind("enemy.", features.enemy)];
    const [friends, enemies] = this.pairs.map((group) =>
      Math.max(-1, ...group.map(({ feature }) => feature.within)),
    );
    this.ranges = [friends, enemies];
  }

  pushHead(input: Input, state: State): void {
    input.beginHead();
    for (const camp of CAMPS) {
      for (const { block, feature } of this.camp)
        feature.see(input.select(block, camp ^ state.mover), state, camp);
    }
  }

  pushContext(input: Input, state: State, camp: Camp): void {
    for (const { block, feature } of this.context)
      feature.see(input.select(block, camp ^ state.mover), state, camp);
  }

  pushUnit(input: Input, piece: Piece): void {
    input.push(this.layout.poolBiasRows + sideOf(piece), 1);
    for (const { block, feature } of this.unit) feature.see(input.select(block, sideOf(piece)), piece);
  }

  pushPlace(input: Input, piece: Piece, cell: Cell): void {
    for (const { block, feature } of this.place) feature.see(input.select(block, sideOf(piece)), piece, cell);
  }

  /** What `piece` sees of `other`. */
  pushPair(input: Input, piece: Piece, other: Piece, away: number): void {
    for (const { block, feature } of this.pairs[sideOf(piece) ^ sideOf(other)]) {
      if (away <= feature.within) feature.see(input.select(block, sideOf(piece)), piece, other, away);
    }
  }

  /** The whole input for a position, with nothing taken from a cache. */
  encode(input: Input, state: State): Int32Array {
    const { ranges } = this;
    const units = state.units();
    const pieces = units.map((unit) => pieceOf(state, unit));
    input.clear();
    units.forEach((unit, index) => {
      const piece = pieces[index];
      input.beginGroup(sideOf(piece), POOL_SCALE);
      this.pushContext(input, state, state.camp(unit));
      this.pushUnit(input, piece);
      this.pushPlace(input, piece, turned(state.cell(unit), state.camp(unit)));
      for (let other = 0; other < units.length; other++) {
        const away = distance(state.cell(unit), state.cell(units[other]));
        if (other !== index && away <= ranges[sideOf(piece) ^ sideOf(pieces[other])])
          this.pushPair(input, piece, pieces[other], away);
      }
    });
    this.pushHead(input, state);
    return input.view().slice();
  }
}
