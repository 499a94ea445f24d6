import { describe, expect, test } from "vitest";
import { Battle, MAX_ROUNDS } from "./battle.ts";
import { garbageRow, pieceOfRound } from "./chance.ts";
import { countBits, Matrix } from "./matrix.ts";

const I = 1;
const seed = Array.from({ length: 999 }, (_, n) => n).find((n) =>
  [0, 1].every((round) => pieceOfRound(n, round) === I),
);
const UPRIGHT_LEFT = [[0, 0]];
const UPRIGHT_RIGHT = [[0, 9]];
const ready = (rows) => "#########. ".repeat(rows);
const tower = (rows) => "....#..... ".repeat(rows);

/** A game whose first two pieces are I. */
function battleOf(drawings, setup = {}) {
  const battle = new Battle({ seed, garbage: "staggered", ...setup });
  for (const [seat, drawing] of drawings.entries())
    battle.players[seat].matrix.copyFrom(Matrix.parse(drawing));
  return battle;
}
const lines = (battle, seat) => battle.players[seat].matrix.toString().split("\n");

describe("clears and attacks", () => {
  test.each([
    [0, 0],
    [1, 0],
    [2, 1],
    [3, 2],
    [4, 3],
  ])("clearing %i rows sends %i", (rows, sent) => {
    const battle = battleOf([ready(rows), ""]);
    battle.play([UPRIGHT_RIGHT, UPRIGHT_LEFT]);
    expect(battle.players[0]).toMatchObject({ rowsCleared: rows, sent, received: 0 });
    expect(battle.players.map(({ matrix }) => matrix.height)).toEqual([4 - rows, 4 + sent]);
  });

  test("rows that are apart clear together, and the rest close up", () => {
    const battle = battleOf(["#########. ##........ #########. #.#.......", ""]);
    battle.play([UPRIGHT_RIGHT, UPRIGHT_LEFT]);
    expect(lines(battle, 0)).toEqual(["##.......#", "#.#......#"]);
    expect(battle.players[1].received).toBe(1);
  });

  test("attacks do not cancel", () => {
    const battle = battleOf([ready(4), ready(3)]);
    battle.play([UPRIGHT_RIGHT, UPRIGHT_RIGHT]);
    expect(battle.players.map((player) => player.received)).toEqual([2, 3]);
  });

  test("staggered garbage goes on alternating from one attack to the next", () => {
    const battle = battleOf([ready(4), ""]);
    battle.play([UPRIGHT_RIGHT, UPRIGHT_LEFT]);
    battle.players[0].matrix.copyFrom(Matrix.parse(ready(3)));
    battle.play([UPRIGHT_RIGHT, UPRIGHT_LEFT]);
    expect(lines(battle, 1).slice(-5)).toEqual([
      ".#.#.#.#.#",
      "#.#.#.#.#.",
      ".#.#.#.#.#",
      "#.#.#.#.#.",
      ".#.#.#.#.#",
    ]);
  });

  test("one-hole garbage can be cleared like any row", () => {
    const battle = battleOf([ready(2), ""], { garbage: "one-hole" });
    const hole = Math.log2(garbageRow("one-hole", seed, 1, 0) ^ 1023);
    battle.play([UPRIGHT_RIGHT, [[0, (hole + 5) % 10]]]);
    battle.play([UPRIGHT_LEFT, [[0, hole]]]);
    expect(battle.players[1].rowsCleared).toBe(1);
  });
});

describe("the end", () => {
  test.each([
    ["", [], "added no step"],
    ["", [[1, 7]], "named column 7, which puts I in rotation 1 over the edge (use 0 to 6)"],
    ["", [[4, 0]], "named rotation 4, which is not 0 to 3"],
    ["", [[0, 0, -1]], "asked the piece to fall -1 rows"],
    [tower(17), [[0, 4]], "had no room for I in rotation 0 at row 0, column 4"],
    ["", { forfeit: "in round 0, bot 1 ran out of time" }, "ran out of time"],
  ])("a loss names its cause: %#", (drawing, move, cause) => {
    const battle = battleOf(["", drawing]);
    battle.play([UPRIGHT_LEFT, move]);
    expect(battle.result).toEqual({ scores: [0, 0], winner: 0, reason: `in round 0, bot 1 ${cause}` });
  });

  test("garbage loses only when it pushes a cell over the top", () => {
    const [survived, lost] = [17, 18].map((height) => battleOf([tower(height), ready(4)]));
    for (const battle of [survived, lost]) battle.play([UPRIGHT_LEFT, UPRIGHT_RIGHT]);
    expect(survived.result).toBeUndefined();
    expect(lost.result).toEqual({
      scores: [0, 3],
      winner: 1,
      reason: "in round 0, bot 0 was pushed over the top by garbage",
    });
  });

  test("a player's own clear makes room before the garbage comes", () => {
    const battle = battleOf([tower(17) + ready(1), ready(4)]);
    battle.play([UPRIGHT_RIGHT, UPRIGHT_RIGHT]);
    expect([battle.result, battle.players[0].matrix.height]).toEqual([undefined, 20]);
  });

  test("losing in the same round is a draw, whatever the causes", () => {
    const battle = battleOf(["", tower(20)]);
    battle.play([[], [[0, 4]]]);
    expect(battle.result.winner).toBeNull();
    expect(battle.result.reason).toMatch(/bot 0 added no step; in round 0, bot 1 had no room/);
  });

  test.each([
    [5, 4, 0],
    [4, 5, 1],
    [4, 4, null],
  ])("at the round cap, %i sent to %i gives %s", (first, second, winner) => {
    const battle = battleOf([]);
    battle.round = MAX_ROUNDS - 2;
    battle.players[0].sent = first;
    battle.players[1].sent = second;
    battle.play([UPRIGHT_LEFT, UPRIGHT_LEFT]);
    expect(battle.result).toBeUndefined();
    battle.play([UPRIGHT_LEFT, UPRIGHT_LEFT]);
    expect(battle.result).toMatchObject({ scores: [first, second], winner });
  });

  test("solo play counts rows, and has no round cap", () => {
    const battle = battleOf([ready(4)], { solo: true });
    battle.play([UPRIGHT_RIGHT]);
    battle.round = MAX_ROUNDS;
    battle.play([UPRIGHT_LEFT]);
    expect(battle.result).toBeUndefined();
    battle.play([[]]);
    expect(battle.result).toMatchObject({
      scores: [4, 0],
      reason: "in round 10001, bot 0 added no step, having cleared 4 rows",
    });
  });
});

describe("chance", () => {
  /** Pearson's statistic for draws that should be uniform over `kinds`. */
  function chiSquared(kinds, draw) {
    const counts = new Array(kinds).fill(0);
    for (let index = 0; index < kinds * 500; index++) counts[draw(index)]++;
    return counts.reduce((sum, count) => sum + (count - 500) ** 2 / 500, 0);
  }

  test("a piece says nothing of the next round's, or of the next seed's", () => {
    const limit = 84; // The 99.9th percentile for 48 degrees of freedom.
    expect(chiSquared(49, (n) => pieceOfRound(1, 2 * n) * 7 + pieceOfRound(1, 2 * n + 1))).toBeLessThan(
      limit,
    );
    expect(chiSquared(49, (n) => pieceOfRound(2 * n, 0) * 7 + pieceOfRound(2 * n + 1, 0))).toBeLessThan(
      limit,
    );
  });

  test("the two seats' holes are uniform and independent", () => {
    const hole = (seat, n) => countBits((garbageRow("one-hole", 1, seat, n) ^ 1023) - 1);
    expect(chiSquared(100, (n) => hole(0, n) * 10 + hole(1, n))).toBeLessThan(148);
  });

  test("a seed's pieces never change, since saved replays depend on them", () => {
    expect(Array.from({ length: 12 }, (_, round) => pieceOfRound(1, round)).join("")).toMatchInlineSnapshot(
      `"432061125121"`,
    );
    expect(Array.from({ length: 4 }, (_, n) => garbageRow("one-hole", 1, 0, n))).toMatchInlineSnapshot(`
      [
        1019,
        895,
        1007,
        1021,
      ]
    `);
  });
});
