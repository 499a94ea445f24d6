import fc from "fast-check";
import { search, WIN } from "miracle-kit/search";
import { expect, test } from "vitest";
import { repository, run } from "../test/support/commands.ts";
import { boardAfter, connectFour } from "./connect-four.ts";
import { nim } from "./nim.ts";

const play = (game, input) =>
  run(process.execPath, ["--import", "tsx", "examples/play.ts", game], { cwd: repository, input });

test("Nim is won exactly when the heaps' exclusive or is not 0", () => {
  const heapSizes = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 });
  const isWon = (heaps) => heaps.reduce((sum, size) => sum ^ size) !== 0;
  const property = fc.property(heapSizes, (heaps) => {
    const { score, move } = search(nim, { heaps, player: 0 }, { depth: 12 });
    expect(Math.sign(score)).toBe(isWon(heaps) ? 1 : -1);
    if (score > 0) expect(isWon(nim.play({ heaps, player: 0 }, move).heaps)).toBe(false);
  });
  fc.assert(property, { seed: 1 });
});

test("Connect Four has the known number of positions after each move", () => {
  // OEIS A212693. It also shows that the key tells all positions apart.
  const known = [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275];
  const keys = known.map(() => new Set());
  const board = boardAfter("");
  (function visit() {
    if (keys[board.discs].has(board.key)) return;
    keys[board.discs].add(board.key);
    if (board.discs === known.length - 1 || connectFour.winner(board) !== undefined) return;
    for (const column of connectFour.moves(board)) {
      visit(connectFour.play(board, column));
      connectFour.undo(board, column);
    }
  })();
  expect(keys.map(({ size }) => size)).toEqual(known);
});

test("Connect Four: the search wins, blocks and sets a trap", () => {
  expect(search(connectFour, boardAfter("010101"), { depth: 6 })).toMatchObject({ move: 0, score: WIN - 1 });
  expect(search(connectFour, boardAfter("01010"), { depth: 6 }).move).toBe(0);
  expect(search(connectFour, boardAfter("3322"), { depth: 6 }).score).toBe(WIN - 3);
});

test("perfect play beats the computer at Nim, and a mistyped move is asked for again", async () => {
  const { code, stdout } = await play("nim", "a9\nA2\r\nc1\nc1\nc1\nc1\nc1\n");
  expect(stdout).toContain("Type one of: a1 a2 a3 b1");
  expect(stdout).toContain("You win.");
  expect(code).toBe(0);
});

test("the computer beats careless Connect Four", async () => {
  expect((await play("connect-four", "0\n6\n0\n6\n1\n5\n2\n4\n3\n".repeat(6))).stdout).toContain("I win.");
});

test("the end of input ends the game quietly", async () => {
  expect(await play("nim", "a1\n")).toMatchObject({ code: 0, stderr: "" });
});
