import { describe, expect, test } from "vitest";
import { DRAWINGS } from "../../../../test/support/plain-tetris.ts";
import { Matrix } from "./matrix.ts";
import { followPath, pathTo } from "./path.ts";
import { PIECE_NAMES, shapeOf } from "./pieces.ts";
import { findDrops, findPlacements } from "./placements.ts";

const [O, I, T] = [0, 1, 2];

/** "0 3 18, 0 0" is two steps. */
const stepsOf = (path) => path.split(", ").map((step) => step.split(" ").map(Number));

function played(drawing, piece, path) {
  const matrix = Matrix.parse(drawing);
  const placement = followPath(matrix, piece, stepsOf(path));
  if (placement.fault) return placement.fault;
  matrix.place(placement);
  return matrix.toString().replaceAll("\n", " ");
}

describe.each(
  DRAWINGS.flatMap((looks, piece) => looks.map((look, rotate) => [PIECE_NAMES[piece], rotate, look, piece])),
)("%s in rotation %i", (_, rotate, look, piece) => {
  const lines = look.split("/");
  const last = 10 - lines[0].length;

  test(`lands as ${look} at either wall, and loses beyond it`, () => {
    expect(played("", piece, `${rotate} 0`)).toBe(lines.map((line) => line.padEnd(10, ".")).join(" "));
    expect(played("", piece, `${rotate} ${last}`)).toBe(
      lines.map((line) => line.padStart(10, ".")).join(" "),
    );
    expect(played("", piece, `${rotate} ${last + 1}`)).toContain(`over the edge (use 0 to ${last})`);
    expect(played("", piece, `${rotate} -1`)).toContain("over the edge");
  });
});

describe("paths", () => {
  const overhang = "###....... .......... ..........";

  test("a second step tucks under an overhang, which no drop reaches", () => {
    const tuck = "0 3 18, 0 0";
    expect(played(overhang, O, tuck)).toBe("###....... ##........ ##........");
    const matrix = Matrix.parse(overhang);
    const target = { shape: shapeOf(O, 0), row: 18, col: 0 };
    expect(findDrops(matrix, O)).not.toContainEqual(target);
    expect(findPlacements(matrix, O)).toContainEqual(target);
    expect(pathTo(matrix, target)).toEqual(stepsOf(tuck));
  });

  test("a step without `down` falls until it rests, and the next goes on from there", () => {
    expect(played(overhang, O, "0 3, 0 1")).toBe("###....... .##....... .##.......");
  });

  test("the piece falls to rest after a last step that stops short", () => {
    expect(played("", O, "0 4 2")).toBe("....##.... ....##....");
  });

  test("a turn keeps the top row and the left column", () => {
    expect(played(".######### .......... #########.", I, "0 0 15, 1 0")).toBe(
      "####...... .######### .......... #########.",
    );
    expect(played("..######## ...####### #.########", T, "1 0 17, 2 0")).toBe(".######### #.########");
  });

  test("a piece cannot pass through a wall", () => {
    expect(played("....#..... ....#.....", O, "0 0, 0 7")).toBe(
      "had no room for O in rotation 0 at row 18, column 3, in step 2",
    );
  });

  test("the new rotation must fit at the old column too", () => {
    expect(played("", I, "0 9 3, 1 0")).toContain("no room for I in rotation 1 at row 3, column 9");
  });

  test("the first step need fit only at its own column", () => {
    const tower = "....#..... ".repeat(20);
    expect(played(tower, O, "0 8")).toMatch(/\.\.\.\.#\.\.\.## \.\.\.\.#\.\.\.##$/);
  });

  test("there is no path to a sealed cave", () => {
    const matrix = Matrix.parse("#########. ..######## ..########");
    expect(() => pathTo(matrix, { shape: shapeOf(O, 0), row: 18, col: 0 })).toThrow("no path");
  });
});

test("a faulty drawing is refused", () => {
  expect(() => Matrix.parse("###")).toThrow('the row "###" must be 10 cells');
  expect(() => Matrix.parse("#......... ".repeat(21))).toThrow("20 rows, not 21");
});
