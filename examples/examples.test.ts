import fc from "fast-check";
import { search, WIN } from "miracle-kit/search";
import { expect, test } from "vitest";
import { boardAfter, connectFour } from "./connect-four.ts";
import { nim } from "./nim.ts";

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
