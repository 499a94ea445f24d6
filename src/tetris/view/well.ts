// One player's matrix as SVG, in which a cell is one unit.
import type { Mark } from "../../viewer/game-view.ts";
import { type Child, fill, svg } from "../../viewer/page/dom.ts";
import { COLUMNS, type Placement, ROWS } from "../core/matrix.ts";
import { PIECE_NAMES, type Shape } from "../core/pieces.ts";
import { EMPTY, GARBAGE, type Side } from "./history.ts";
import type { Words } from "./words.ts";

/** Room for the numbers of the rows and columns, and for the gauge of incoming garbage. */
const MARGIN = 0.9;
/** The part of a step's time in which the piece falls. Full rows light up in the rest. */
const FALL_SHARE = 0.6;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

function block(row: number, col: number, kind: string): SVGElement {
  // Garbage is told from pieces by its cross, and not by its grey alone.
  const detail = kind === GARBAGE ? "M.3 .3l.4 .4m0 -.4l-.4 .4" : "M.2 .19h.6";
  return svg(
    "g",
    { class: `block kind-${kind}`, transform: `translate(${col} ${row})` },
    svg("rect", { x: 0.04, y: 0.04, width: 0.92, height: 0.92, rx: 0.14 }),
    svg("path", { d: detail }),
  );
}

export function blocksOf(shape: Shape): SVGElement[] {
  return shape.cells.map(({ row, col }) => block(row, col, PIECE_NAMES[shape.piece]));
}

function backdrop(): SVGElement[] {
  const lines = [
    ...range(COLUMNS).map((col) => `M${col} 0v${ROWS}`),
    ...range(ROWS).map((row) => `M0 ${row}h${COLUMNS}`),
  ];
  return [
    svg("rect", { class: "ground", width: COLUMNS, height: ROWS }),
    svg("path", { class: "grid", d: lines.join("") }),
    svg("path", { class: "walls", d: `M-.06 0V${ROWS + 0.06}H${COLUMNS + 0.06}V0` }),
    ...range(ROWS).map((row) => svg("text", { x: -MARGIN / 1.8, y: row + 0.5 }, row)),
    ...range(COLUMNS).map((col) => svg("text", { x: col + 0.5, y: ROWS + MARGIN / 1.8 }, col)),
  ];
}

/** The corners of the way that the piece's top left cell takes: sideways, then down, for each step. */
function cornersOf(stops: readonly Placement[]): { row: number; col: number }[] {
  return stops.flatMap(({ row, col }, index) => [
    { row: stops[index - 1]?.row ?? 0, col },
    { row, col },
  ]);
}

function movingPiece({ outcome, waypoints }: Side, animateMs: number): Child[] {
  const stops = outcome?.placement ? [...waypoints, outcome.placement] : waypoints;
  const last = stops.at(-1);
  if (!last) return [];
  const { shape } = last;
  const corners = cornersOf(stops);
  const points = corners
    .map(({ row, col }) => `${col + shape.width / 2},${row + shape.height / 2}`)
    .join(" ");
  const piece = svg(
    "g",
    { class: "falling", transform: `translate(${last.col} ${last.row})` },
    ...blocksOf(shape),
  );
  const fullRows = range(shape.height)
    .filter((offset) => ((outcome?.cleared ?? 0) >> offset) & 1)
    .map((offset) => svg("rect", { class: "full-row", y: last.row + offset, width: COLUMNS, height: 1 }));

  if (animateMs > 0) {
    const turns = corners.filter(
      (corner, index) => corner.row !== corners[index - 1]?.row || corner.col !== corners[index - 1].col,
    );
    const keyframes = turns.map(({ row, col }) => ({ transform: `translate(${col}px, ${row}px)` }));
    piece.animate(keyframes, { duration: animateMs * FALL_SHARE, easing: "ease-in" });
    for (const row of fullRows) row.animate({ opacity: [0, 0, 1], offset: [0, FALL_SHARE, 1] }, animateMs);
  }
  return [svg("polyline", { class: "trail", points }), piece, ...fullRows];
}

function incoming(rows: number): Child[] {
  const x = COLUMNS + MARGIN / 1.8;
  return range(rows).map((index) =>
    svg("path", { class: "incoming", d: `M${x} ${ROWS - index - 0.8}l.3 .6h-.6z` }),
  );
}

function marked({ cell: [row, col], label, color }: Extract<Mark, { kind: "mark" }>): SVGElement {
  return svg(
    "g",
    { class: "mark", color, transform: `translate(${col} ${row})` },
    svg("rect", { width: 1, height: 1, rx: 0.14 }),
    label !== undefined && svg("text", { x: 0.5, y: 0.5 }, label),
  );
}

export class Well {
  readonly element: SVGSVGElement;
  private readonly content = svg("g");

  constructor(words: Words) {
    const viewBox = `${-MARGIN} -0.1 ${COLUMNS + 2 * MARGIN} ${ROWS + MARGIN + 0.1}`;
    const tooltips = range(ROWS).flatMap((y) =>
      range(COLUMNS).map((x) =>
        svg("rect", { class: "hover", x, y, width: 1, height: 1 }, svg("title", {}, words.cell(y, x))),
      ),
    );
    this.element = svg("svg", { class: "well", viewBox }, ...backdrop(), this.content, ...tooltips);
  }

  draw(side: Side, marks: readonly Mark[], animateMs: number): void {
    const stack = side.paint.flatMap((line, row) =>
      [...line].map((kind, col) => kind !== EMPTY && block(row, col, kind)),
    );
    fill(
      this.content,
      ...stack,
      ...movingPiece(side, animateMs),
      ...incoming(side.outcome?.garbage.length ?? 0),
      ...marks.map((mark) => mark.kind === "mark" && mark.cell.length === 2 && marked(mark)),
    );
    this.element.classList.toggle("lost", side.outcome?.loss !== undefined);
  }
}
