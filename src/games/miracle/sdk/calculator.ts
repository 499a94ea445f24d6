/** Geometry and routes in the models' terms. The rules of movement are the engine's: see reach.ts. */

import type { Camp } from "../cards/names.ts";
import {
  AIR,
  bitOf,
  type Cell,
  type CellSet,
  cellAt,
  cellOf,
  cellSet,
  contains,
  GROUND,
  isInMap,
  type Layer,
  MAP_CELLS,
  MIRACLE_CELLS,
  NEIGHBOUR_STEPS,
  OPEN_CELLS,
  type Pos,
  posOf,
  rowOf,
} from "../engine/board.ts";
import { Flood, Passage } from "../engine/reach.ts";
import { type GameMap, sharedPos, type Unit } from "./models.ts";

const DIRECTIONS = NEIGHBOUR_STEPS.map((step) => posOf(cellAt(0, 0) + step));

export const samePos = (a: Pos, b: Pos): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];

/** In a straight line, whatever lies between. */
export const cubeDistance = (a: Pos, b: Pos): number =>
  Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));

/** Directions 0 to 5 add (1,0) (1,-1) (0,-1) (-1,0) (-1,1) (0,1) to x and y. Others wrap round. */
export function cubeNeighbor(pos: Pos, direction: number): Pos {
  const [x, y, z] = DIRECTIONS[((direction % 6) + 6) % 6];
  const neighbour: Pos = [pos[0] + x, pos[1] + y, pos[2] + z];
  return isOnBoard(cellOf(neighbour)) ? sharedPos(cellOf(neighbour)) : neighbour;
}

export const inMap = (pos: Pos): boolean => isInMap(cellOf(pos));
export const allPosInMap = (): Pos[] => MAP_CELLS.map(sharedPos);
const isOnBoard = (cell: Cell): boolean => isInMap(cell) || MIRACLE_CELLS.includes(cell);

/** The units within `distance` of a position. Camp -1 means both. */
export function unitsInRange(
  pos: Pos,
  distance: number,
  map: Pick<GameMap, "units">,
  camp: Camp | -1 = -1,
  flyingIncluded = true,
  onlandIncluded = true,
): Unit[] {
  return map.units.filter(
    (unit) =>
      (camp === -1 || unit.camp === camp) &&
      (unit.flying ? flyingIncluded : onlandIncluded) &&
      cubeDistance(unit.pos, pos) <= distance,
  );
}

/** Where units stand, read from the models so that a caller can ask about a map of its own making. */
class Occupancy {
  private readonly sets = [cellSet(), cellSet(), cellSet(), cellSet()];

  load(units: readonly Unit[], isCounted: (unit: Unit) => boolean): this {
    for (const set of this.sets) set.fill(0);
    for (const unit of units) {
      if (isCounted(unit)) include(this.cells(unit.camp, layerOf(unit)), cellOf(unit.pos));
    }
    return this;
  }

  occupiedRow(camp: Camp, layer: Layer, row: number): number {
    return this.cells(camp, layer)[row];
  }

  private cells(camp: Camp, layer: Layer): CellSet {
    return this.sets[2 * camp + layer];
  }
}

export const layerOf = (unit: Unit): Layer => (unit.flying ? AIR : GROUND);

function include(set: CellSet, cell: Cell): void {
  set[rowOf(cell)] |= bitOf(cell);
}

function exclude(set: CellSet, cell: Cell): void {
  set[rowOf(cell)] &= ~bitOf(cell);
}

// Scratch space: nothing in it outlives a call.
const occupancy = new Occupancy();
const scratchPassage = new Passage();
const flood = new Flood();
const queue = new Int32Array(MAP_CELLS.length + 1);
/** Entry n holds the cells within n + 1 steps. */
const reachedAfter: CellSet[] = [];

/** Where a unit may go. The answer lasts until the calculator's next call. */
export function passageOf(unit: Unit, map: Pick<GameMap, "units">): Passage {
  return scratchPassage.load(
    occupancy.load(map.units, (other) => other.id !== unit.id),
    unit.camp,
    layerOf(unit),
  );
}

/** Floods the passage until it holds the goal or is stuck. Returns the steps taken. */
function spread(passage: Passage, from: Cell, goal: Cell): number {
  if (!isOnBoard(from)) return 0;
  exclude(passage.open, from);
  flood.start(passage, from);
  for (let steps = 1; ; steps++) {
    reachedAfter[steps - 1] ??= cellSet();
    reachedAfter[steps - 1].set(flood.reached);
    if (flood.has(goal) || !flood.step(passage)) return steps;
  }
}

function stepsBetween(passage: Passage, from: Cell, to: Cell): number {
  if (from === to && isOnBoard(from)) return 0;
  if (!contains(passage.open, to)) return Infinity;
  const steps = spread(passage, from, to);
  return steps > 0 && flood.has(to) ? steps : Infinity;
}

function shortestPath(passage: Passage, from: Cell, to: Cell): Pos[] | undefined {
  const steps = stepsBetween(passage, from, to);
  if (steps === Infinity) return undefined;
  const backwards = [sharedPos(to)];
  for (let cell = to, left = steps - 1; left > 0; left--) {
    cell = stepBack(cell, reachedAfter[left - 1], passage.stops);
    backwards.push(sharedPos(cell));
  }
  if (steps > 0) backwards.push(sharedPos(from));
  return backwards.reverse();
}

/** A neighbour from which the flood came to this cell. */
function stepBack(cell: Cell, earlier: CellSet, stops: CellSet): Cell {
  for (let direction = 0; ; direction++) {
    const neighbour = cell + NEIGHBOUR_STEPS[direction];
    if (contains(earlier, neighbour) && !contains(stops, neighbour)) return neighbour;
  }
}

/**
 * A shortest path over the cells that a flyer may enter, with both its ends, or undefined if there is none.
 * It never enters an obstacle, and may end on an obstruct but not pass it.
 */
export function searchPath(
  start: Pos,
  to: Pos,
  obstacles: readonly Pos[] = [],
  obstructs: readonly Pos[] = [],
): Pos[] | undefined {
  const passage = scratchPassage;
  passage.open.set(OPEN_CELLS[AIR]);
  passage.stops.fill(0);
  for (const pos of obstacles) exclude(passage.open, cellOf(pos));
  for (const pos of obstructs) include(passage.stops, cellOf(pos));
  return shortestPath(passage, cellOf(start), cellOf(to));
}

/**
 * A unit's shortest path round terrain, units and interception, with both its ends, or undefined if there is
 * none. It is a legal move if it has 1 to `maxMove` steps.
 */
export function path(unit: Unit, destination: Pos, map: Pick<GameMap, "units">): Pos[] | undefined {
  return shortestPath(passageOf(unit, map), cellOf(unit.pos), cellOf(destination));
}

/**
 * One list for each number of steps from 0 to `maxMove`, whether or not the unit has acted already. The order is
 * the official SDK's, which decides a ported bot's ties: the new neighbours of each cell before, by direction.
 */
export function reachable(unit: Unit, map: Pick<GameMap, "units">): Pos[][] {
  const { open, stops } = passageOf(unit, map);
  const from = cellOf(unit.pos);
  const rings = [[unit.pos]];
  exclude(open, from);
  queue[0] = from;
  for (let steps = 1, next = 0, end = Number(isOnBoard(from)); steps <= unit.maxMove; steps++) {
    const start = end;
    for (; next < start; next++) {
      if (next === 0 || !contains(stops, queue[next])) end = queueNeighbours(queue[next], open, end);
    }
    const ring = new Array<Pos>(end - start);
    for (let at = start; at < end; at++) ring[at - start] = sharedPos(queue[at]);
    rings.push(ring);
  }
  return rings;
}

/** Moves a cell's neighbours from `open` to the queue, and returns the queue's new length. */
function queueNeighbours(cell: Cell, open: CellSet, length: number): number {
  let end = length;
  for (let direction = 0; direction < NEIGHBOUR_STEPS.length; direction++) {
    const neighbour = cell + NEIGHBOUR_STEPS[direction];
    if (!contains(open, neighbour)) continue;
    exclude(open, neighbour);
    queue[end++] = neighbour;
  }
  return end;
}

/** Steps round terrain and the enemies of one layer. Either end may hold a unit or a miracle. */
export function travelDistance(from: Pos, to: Pos, camp: Camp, layer: Layer, map: GameMap): number {
  const goal = cellOf(to);
  const passage = scratchPassage.load(
    occupancy.load(map.units, (unit) => unit.camp !== camp && !samePos(unit.pos, to)),
    camp,
    layer,
  );
  passage.stops.fill(0);
  if (MIRACLE_CELLS.includes(goal)) include(passage.open, goal);
  return stepsBetween(passage, cellOf(from), goal);
}
