import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readTraces } from "../../../../test/support/traces.ts";
import {
  allPosInMap,
  cubeDistance,
  cubeNeighbor,
  inMap,
  path,
  reachable,
  samePos,
  searchPath,
  unitsInRange,
} from "./calculator.ts";
import { toMap } from "./models.ts";

const judged = readTraces()
  .flatMap((trace) => trace.steps)
  .filter((step) => step.legal)
  .map(({ state, legal }) => ({ message: JSON.parse(state), legal }));
const busyMap = toMap(judged.find(({ message }) => message.map.units.length > 15).message);

describe("reachable and path", () => {
  it("give the moves that the official logic accepts", () => {
    let moves = 0;
    for (const { message, legal } of judged) {
      const map = toMap(message);
      for (const unit of map.units.filter(({ camp, canMove }) => camp === message.camp && canMove)) {
        const accepted = legal.move.filter(([id]) => id === unit.id).map(([, pos]) => String(pos));
        expect(reachable(unit, map).slice(1).flat().map(String).sort()).toEqual(accepted.sort());
        moves += accepted.length;
      }
    }
    expect(moves).toBeGreaterThan(5000);
  });

  it("order cells as the official SDK does: the new neighbours of each earlier cell, by direction", () => {
    const unit = { id: 3, camp: 0, flying: false, maxMove: 2, pos: [-4, 4, 0] };
    const rings = reachable(unit, { units: [] }).map((ring) => ring.map(([x, y]) => `${x},${y}`).join(" "));
    expect(rings).toEqual([
      "-4,4",
      "-3,4 -3,3 -4,3 -5,4 -5,5 -4,5",
      "-2,4 -2,3 -3,5 -2,2 -3,2 -4,2 -5,3 -6,4 -6,5 -6,6 -5,6 -4,6",
    ]);
  });

  it("agree on the steps, and each stretch of a path is a move of its own", () => {
    const anyCell = fc.constantFrom(...allPosInMap());
    const property = fc.property(fc.constantFrom(...busyMap.units), anyCell, (unit, goal) => {
      const rings = reachable({ ...unit, maxMove: 99 }, busyMap);
      const route = path(unit, goal, busyMap) ?? [];
      expect(route.length - 1).toBe(rings.findIndex((ring) => ring.includes(goal)));
      for (const [steps, pos] of route.entries()) {
        expect(rings[steps]).toContain(pos);
        if (steps > 0) expect(cubeDistance(pos, route[steps - 1])).toBe(1);
        const isHalted = (other) =>
          other.camp !== unit.camp && cubeDistance(other.pos, pos) === Number(other.flying === unit.flying);
        if (steps > 0 && pos !== goal) expect(busyMap.units.some(isHalted)).toBe(false);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("answer for a unit or a map that the caller made up", () => {
    const unit = { ...busyMap.units[0], pos: [-5, 2, 3], maxMove: 1 };
    expect(reachable(unit, { units: [] }).map((ring) => ring.length)).toEqual([1, 6]);
    expect(reachable({ ...unit, pos: [30, 0, -30] }, busyMap)).toEqual([[[30, 0, -30]], []]);
  });

  it("find no way to or from what is no cell", () => {
    const anything = fc.tuple(fc.double(), fc.integer(), fc.integer({ min: -20, max: 20 }));
    const property = fc.property(anything, (pos) => {
      fc.pre(!inMap(pos));
      expect([path(busyMap.units[0], pos, busyMap), searchPath(pos, [0, 0, 0])]).toEqual([
        undefined,
        undefined,
      ]);
    });
    fc.assert(property, { seed: 1 });
    expect([inMap([0.5, -0.5, 0]), inMap([1, 1, 1])]).toEqual([false, false]);
  });
});

it("searchPath never enters an obstacle, and ends on an obstruct but does not pass it", () => {
  const [from, between, to] = [-1, 0, 1].map((x) => [x, 0, 0 - x]);
  expect(searchPath(from, to)).toEqual([from, between, to]);
  expect(searchPath(from, to, [between])).toHaveLength(4);
  expect(searchPath(from, to, [], [between, from])).toHaveLength(4);
  expect(searchPath(from, between, [], [between])).toEqual([from, between]);
  expect(searchPath(from, between, [between])).toBeUndefined();
});

it("cubeNeighbor follows the official directions, on the map and off it", () => {
  const steps = [0, 1, 2, 3, 4, 5, 6, -1].map((direction) =>
    String(cubeNeighbor([0, 0, 0], direction).slice(0, 2)),
  );
  expect(steps).toEqual(["1,0", "1,-1", "0,-1", "-1,0", "-1,1", "0,1", "1,0", "0,1"]);
  expect(samePos(cubeNeighbor([40, 0, -40], 0), [41, 0, -41])).toBe(true);
});

it("the map has 281 cells, without the miracles", () => {
  expect([allPosInMap().length, inMap([-7, 7, 0]), inMap([-8, 8, 0])]).toEqual([281, false, true]);
});

it("unitsInRange filters by distance, camp and layer", () => {
  const units = [
    { id: 3, camp: 0, flying: false, pos: [0, 2, -2] },
    { id: 4, camp: 1, flying: true, pos: [0, 1, -1] },
    { id: 5, camp: 1, flying: false, pos: [0, 3, -3] },
  ];
  const ids = (distance, ...rest) =>
    unitsInRange([0, 0, 0], distance, { units }, ...rest).map(({ id }) => id);
  expect([ids(2), ids(3, 1), ids(3, -1, false), ids(3, -1, true, false)]).toEqual([
    [3, 4],
    [4, 5],
    [3, 5],
    [4],
  ]);
});
