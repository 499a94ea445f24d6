import { type Cards, KIND_COUNT, type Kind } from "../cards/cards.ts";
import { type Camp, otherCamp } from "../cards/names.ts";
import {
  BARRACK_CELLS,
  CELL_COUNT,
  type Cell,
  contains,
  distance,
  GROUND,
  type Layer,
  MAP_CELLS,
  MIRACLE_CELLS,
  OPEN_CELLS,
} from "../engine/board.ts";
import { Flood, Passage } from "../engine/reach.ts";

/** Indexed by cell. */
export type StepTable = Int8Array;

/** For cells that no route reaches. No route on the board is this long. */
export const NO_ROUTE = 30;

/** How many steps each cell is from the nearest of the goals, round the terrain but through any unit. */
export function stepsTo(goals: readonly Cell[], layer: Layer): StepTable {
  const steps = new Int8Array(CELL_COUNT).fill(NO_ROUTE);
  const passage = new Passage();
  passage.open.set(OPEN_CELLS[layer]);
  const flood = new Flood().startFromAll(goals);
  for (let taken = 0; taken === 0 || flood.step(passage); taken++) {
    for (const cell of MAP_CELLS) if (steps[cell] === NO_ROUTE && flood.has(cell)) steps[cell] = taken;
  }
  return steps;
}

/** The routes that every strategy needs, each worked out when first asked for. */
export class Routes {
  private readonly cards: Cards;
  private readonly sieges: (StepTable | undefined)[] = Array.from({ length: 2 * KIND_COUNT });
  readonly toBarrack: readonly StepTable[] = BARRACK_CELLS.map((cell) => stepsTo([cell], GROUND));

  private static readonly known = new WeakMap<Cards, Routes>();

  static of(cards: Cards): Routes {
    const routes = Routes.known.get(cards) ?? new Routes(cards);
    Routes.known.set(cards, routes);
    return routes;
  }

  private constructor(cards: Cards) {
    this.cards = cards;
  }

  /** Steps to a cell from which a unit of this camp and kind has the enemy miracle in range. */
  toSiege(camp: Camp, kind: Kind): StepTable {
    return this.sieges[2 * kind + camp] ?? this.findSiege(camp, kind);
  }

  private findSiege(camp: Camp, kind: Kind): StepTable {
    const layer = this.cards.flying[kind] as Layer;
    const miracle = MIRACLE_CELLS[otherCamp(camp)];
    const goals = MAP_CELLS.filter(
      (cell) => contains(OPEN_CELLS[layer], cell) && this.cards.inRange(kind, distance(cell, miracle)),
    );
    const steps = stepsTo(goals, layer);
    this.sieges[2 * kind + camp] = steps;
    return steps;
  }
}
