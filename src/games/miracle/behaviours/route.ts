/** Routes that take several turns. One turn's moves are the calculator's `reachable`. */
import { CELL_COUNT, cellOf, contains, MAP_CELLS, NEIGHBOUR_STEPS, OPEN_CELLS } from "../engine/board.ts";
import { layerOf, passageOf } from "../sdk/calculator.ts";
import type { GameMap, Unit } from "../sdk/models.ts";
import type { Destination } from "./intent.ts";

export const NO_ROUTE = 0x7fff;
/** A unit that stays put costs more steps than any way round it. With no way round, the route leads up to it. */
const BLOCKER_TOLL = 60;
const PASSER_TOLL = 1;

// Scratch space. The costs stay valid until the next call.
const costs = new Int16Array(CELL_COUNT);
const tolls = new Uint8Array(CELL_COUNT);
const isQueued = new Uint8Array(CELL_COUNT);

/**
 * The steps that a unit needs from each cell to the nearest goal, at `pace` steps a turn. Interception costs
 * the rest of a turn's steps. `passing` holds the ids of friends that will be out of the way. Cells that are
 * over a step worse than the unit's own are of no use to it, and may be left at NO_ROUTE.
 */
export function costsToGo(
  unit: Unit,
  pace: number,
  { isGoal, longestRoute = NO_ROUTE }: Pick<Destination, "isGoal" | "longestRoute">,
  map: GameMap,
  passing: ReadonlySet<number>,
): Int16Array {
  const here = cellOf(unit.pos);
  const terrain = OPEN_CELLS[layerOf(unit)];
  const { stops } = passageOf(unit, map);
  costs.fill(NO_ROUTE);
  tolls.fill(0);
  for (const other of map.units) {
    if (other.flying !== unit.flying || other.id === unit.id) continue;
    tolls[cellOf(other.pos)] = passing.has(other.id) ? PASSER_TOLL : BLOCKER_TOLL;
  }

  const queue = MAP_CELLS.filter((cell) => contains(terrain, cell) && isGoal(cell));
  for (const goal of queue) costs[goal] = 0;
  for (let next = 0; next < queue.length; next++) {
    const cell = queue[next];
    isQueued[cell] = 0;
    const onwards = contains(stops, cell) ? Math.ceil(costs[cell] / pace) * pace : costs[cell];
    const cost = onwards + tolls[cell] + 1;
    if (cost > longestRoute || cost > costs[here] + 1) continue;
    for (let direction = 0; direction < NEIGHBOUR_STEPS.length; direction++) {
      const neighbour = cell + NEIGHBOUR_STEPS[direction];
      if (cost >= costs[neighbour] || !contains(terrain, neighbour)) continue;
      costs[neighbour] = cost;
      if (!isQueued[neighbour]) queue.push(neighbour);
      isQueued[neighbour] = 1;
    }
  }
  return costs;
}
