import { expect, test, vi } from "vitest";
import {
  addStepMethod,
  getCurrBlock,
  getMatrixInfo,
  getMatrixInfoOppo,
  getNextBlock,
  log,
  logWithoutLogheader,
  playGame,
  playRound,
  sketchSituation,
} from "../index.ts";

const situation = sketchSituation({
  piece: "T",
  nextPiece: "S",
  own: "#.........",
  opponent: ".........# #.........",
});

function filledCells(isFilled) {
  const cells = [];
  for (let row = -1; row <= 20; row++) {
    for (let col = -32; col <= 32; col++) if (isFilled(row, col)) cells.push(`${row},${col}`);
  }
  return cells;
}

test("the getters read the round, and the steps come back in order", () => {
  const steps = playRound(() => {
    expect([getCurrBlock(), getNextBlock()]).toEqual([2, 6]);
    expect(filledCells(getMatrixInfo)).toEqual(["19,0"]);
    expect(filledCells(getMatrixInfoOppo)).toEqual(["18,9", "19,0"]);
    addStepMethod(1, 2, 0);
    addStepMethod(3, 4);
  }, situation);
  expect(JSON.stringify(steps)).toBe("[[1,2,0],[3,4]]");
  expect(getCurrBlock).toThrow("only while play() runs");
});

test("in solo play the other matrix is empty", () => {
  playRound(() => expect(filledCells(getMatrixInfoOppo)).toEqual([]), { ...situation, opponent: undefined });
  expect.assertions(1);
});

test("the log takes C's formats", () => {
  let text = "";
  const write = vi.spyOn(process.stderr, "write").mockImplementation((part) => (text += part));
  playRound(() => {
    log("%u of %3ld, %.2lf%%\n", -1, 7, 2.5);
    log("%s", "神迹");
    logWithoutLogheader("%c", 65);
    logWithoutLogheader("%02x", 10);
  }, situation);
  write.mockRestore();
  expect(text).toBe("[round 0] 4294967295 of   7, 2.50%\n[round 0] 神迹\nA0a");
});

test("a bot that changes its matrix does not change the game", () => {
  function vandal({ own, opponent }) {
    own.matrix.rows.fill(0);
    opponent.matrix.rows.fill(1022);
    addStepMethod(0, 0);
  }
  const { winner, reason } = playGame([vandal, "bcts"], { seed: 1, garbage: "staggered" });
  expect([winner, reason]).toEqual([1, expect.stringContaining("bot 0 had no room")]);
});
