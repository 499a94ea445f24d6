/** A state as plain text: its drawing if the game has one, and otherwise its fields. */
import { textIn } from "../../view/language.ts";
import { treeText } from "../../view/value-tree.ts";
import type { Cell, Drawable } from "./drawable.ts";
import { cellKey, cellsOf } from "./geometry.ts";
import { drawPicture, type Grid, type Picture, type Shape, type ShapeKind } from "./picture.ts";

const SIGNS: Readonly<Record<ShapeKind, string>> = {
  fill: "#",
  disc: "o",
  square: "=",
  diamond: "*",
  triangle: "^",
  line: "+",
  arrow: "",
  text: "",
};

/** Seat 0 is A. */
const seatLetter = (seat: number | undefined): string => (seat === undefined ? "" : "ABCDEFGH"[seat]);

/** What is drawn last and highest stands for its cell. */
function cellTexts(shapes: readonly Shape[]): Map<string, string> {
  const height = ({ kind }: Shape): number => ["line", "fill"].indexOf(kind);
  const texts = new Map<string, string>();
  for (const { kind, cells, seat, text = "" } of [...shapes].sort((a, b) => height(b) - height(a))) {
    if (kind === "arrow") continue;
    for (const [x, y] of cells) {
      const key = cellKey([Math.round(x), Math.round(y)]);
      const under = kind === "text" ? (texts.get(key) ?? "") : "";
      texts.set(key, `${under}${seatLetter(seat)}${SIGNS[kind]}${text}`);
    }
  }
  return texts;
}

function gridText(grid: Grid, shapes: readonly Shape[]): string {
  const { columns, rows, shift, yUp } = grid;
  const texts = new Map([
    ...cellsOf(grid).map((cell) => [cellKey(cell), "."] as const),
    ...cellTexts(shapes),
  ]);
  const width = 1 + Math.max(2, ...[...texts.values()].map(({ length }) => length));
  const line = (head: string, textAt: (x: number) => string): string =>
    head.padStart(3) + Array.from({ length: columns }, (_, x) => textAt(x).padStart(width)).join("");
  const lines = Array.from({ length: rows }, (_, y) =>
    line(String(y), (x) => texts.get(cellKey([x, y] as Cell)) ?? ""),
  );
  const key = `x across, y ${yUp ? "up" : "down"}${shift ? `; hexagons, ${shift}` : ""}; A is seat 0, B is seat 1`;
  return [line("", String), ...(yUp ? lines.reverse() : lines), `(${key})`]
    .map((each) => each.trimEnd())
    .join("\n");
}

function statsText({ stats }: Picture): string[] {
  const seats = [...new Set(stats.map(({ seat }) => seat))].sort();
  return seats.map((seat) => {
    const own = stats.filter((stat) => stat.seat === seat);
    return `seat ${seat}: ${own.map(({ name, value }) => `${textIn(name, "en")} ${value}`).join(", ")}`;
  });
}

export function stateText<State>(game: Pick<Drawable<State, never>, "draw">, state: State): string {
  try {
    const picture = drawPicture(game, state);
    return [
      picture.grid ? gridText(picture.grid, picture.shapes) : treeText(state),
      ...statsText(picture),
    ].join("\n");
  } catch (error) {
    return `${treeText(state)}\n(draw() failed: ${(error as Error).message})`;
  }
}
