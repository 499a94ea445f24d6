import fc from "fast-check";
import { expect, test } from "vitest";
import * as plain from "../../../../test/support/plain-tetris.ts";
import { Battle } from "./battle.ts";
import { GARBAGE_PATTERNS, garbageRow } from "./chance.ts";
import { bestDrop, CONTROLLERS } from "./controllers.ts";
import { placeAndMeasure } from "./features.ts";
import { FULL_ROW, Matrix } from "./matrix.ts";
import { followPath, pathTo } from "./path.ts";
import { findDrops, findPlacements } from "./placements.ts";

const between = (min, max) => fc.noBias(fc.integer({ min, max }));
const anyRow = between(0, FULL_ROW - 1);
const sparseRow = fc.tuple(anyRow, anyRow, anyRow).map(([a, b, c]) => a & b & c);
const nearlyFullRow = fc.constantFrom(FULL_ROW >> 1, FULL_ROW >> 2, FULL_ROW - 1);
const matrices = fc
  .constantFrom(sparseRow, nearlyFullRow, fc.oneof(anyRow, sparseRow, nearlyFullRow))
  .chain((row) => fc.array(row, { maxLength: 20, size: "max" }))
  .map((masks) => Matrix.fromMasks(masks));
const pieces = between(0, 6);
const step = fc.oneof(
  fc.tuple(between(0, 3), between(-1, 9)),
  fc.tuple(between(0, 3), between(0, 8), between(0, 20)),
);

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 7, numRuns });
const positionOf = ({ shape, row, col }) => ({ rotate: shape.rotate, row, col });
const sorted = (positions) => positions.map((position) => JSON.stringify(position)).sort();

test("a path ends where the plain model's does, or loses when that does", () => {
  check(3000, matrices, pieces, fc.array(step, { maxLength: 4 }), (matrix, piece, steps) => {
    const grid = plain.gridOf(matrix.rows);
    const expected = plain.follow(grid, piece, steps);
    const placement = followPath(matrix, piece, steps);
    expect("fault" in placement).toBe(expected === undefined);
    if (!expected) return;
    matrix.place(placement);
    expect(plain.gridOf(matrix.rows)).toEqual(plain.place(grid, piece, expected).grid);
  });
});

test("the drops and the placements are the plain model's, and each has a path", () => {
  let tucks = 0;
  check(300, matrices, pieces, (matrix, piece) => {
    const grid = plain.gridOf(matrix.rows);
    const [drops, placements] = [findDrops(matrix, piece), findPlacements(matrix, piece)];
    expect(sorted(drops.map(positionOf))).toEqual(sorted(plain.drops(grid, piece)));
    expect(sorted(placements.map(positionOf))).toEqual(sorted(plain.restingPlaces(grid, piece)));
    const reached = placements.map((placement) => plain.follow(grid, piece, pathTo(matrix, placement)));
    expect(reached).toEqual(placements.map(positionOf));
    tucks += placements.length - drops.length;
  });
  expect(tucks).toBeGreaterThan(500);
});

test("the features are the plain model's", () => {
  check(500, matrices, pieces, (matrix, piece) => {
    const grid = plain.gridOf(matrix.rows);
    const placements = findPlacements(matrix, piece);
    expect(placements.map((placement) => placeAndMeasure(matrix.clone(), placement))).toEqual(
      placements.map((placement) => plain.placeAndMeasure(grid, piece, positionOf(placement))),
    );
  });
});

test("whole battles go as in the plain model", () => {
  check(30, fc.integer(), fc.constantFrom(...GARBAGE_PATTERNS), (seed, garbage) => {
    const battle = new Battle({ seed, garbage });
    const greedy = { ...CONTROLLERS.dellacherie, erodedCells: 3, cumulativeWells: 0 };
    const grids = battle.players.map(({ matrix }) => plain.gridOf(matrix.rows));
    const received = [0, 0];
    while (!battle.result && battle.round < 300) {
      const { piece } = battle;
      const moves = [CONTROLLERS.bcts, greedy].map((weights, seat) => [
        bestDrop(battle.players[seat].matrix, piece, weights),
      ]);
      const positions = moves.map((move, seat) => plain.follow(grids[seat], piece, move));
      const lost = positions.map((position) => !position);
      const placed = positions.map((position, seat) =>
        position ? plain.place(grids[seat], piece, position) : { grid: grids[seat], rowsCleared: 0 },
      );
      for (const seat of [0, 1]) {
        grids[seat] = placed[seat].grid;
        for (let rows = placed[1 - seat].rowsCleared; rows > 1; rows--) {
          const { grid, overflowed } = plain.raise(
            grids[seat],
            garbageRow(garbage, seed, seat, received[seat]++),
          );
          grids[seat] = grid;
          lost[seat] ||= overflowed;
        }
      }
      expect(battle.play(moves).map((outcome) => outcome.loss !== undefined)).toEqual(lost);
      expect(String(battle.players.map(({ matrix }) => plain.gridOf(matrix.rows)))).toBe(String(grids));
    }
  });
});
