// One player's matrix as SVG, in which a cell is one unit.

import { type ComponentChild, h } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Mark } from "../../view/game-view.ts";
import { COLUMNS, type Placement, ROWS } from "../engine/matrix.ts";
import { PIECE_NAMES, type Shape } from "../engine/pieces.ts";
import { EMPTY, GARBAGE, type SeatFrame } from "./history.ts";
import type { Words } from "./words.ts";

/** Room for the numbers of the rows and columns, and for the gauge of incoming garbage. */
const MARGIN = 0.9;
/** The part of a step's time in which the piece falls. Full rows light up in the rest. */
const FALL_SHARE = 0.6;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

function block(row: number, col: number, kind: string): ComponentChild {
  // Garbage is told from pieces by its cross, and not by its grey alone.
  const detail = kind === GARBAGE ? "M.3 .3l.4 .4m0 -.4l-.4 .4" : "M.2 .19h.6";
  return h(
    "g",
    { class: `block kind-${kind}`, transform: `translate(${col} ${row})` },
    h("rect", { x: 0.04, y: 0.04, width: 0.92, height: 0.92, rx: 0.14 }),
    h("path", { d: detail }),
  );
}

export function blocksOf(shape: Shape): ComponentChild[] {
  return shape.cells.map(({ row, col }) => block(row, col, PIECE_NAMES[shape.piece]));
}

function backdrop(): ComponentChild[] {
  const lines = [
    ...range(COLUMNS).map((col) => `M${col} 0v${ROWS}`),
    ...range(ROWS).map((row) => `M0 ${row}h${COLUMNS}`),
  ];
  return [
    h("rect", { class: "ground", width: COLUMNS, height: ROWS }),
    h("path", { class: "grid", d: lines.join("") }),
    h("path", { class: "walls", d: `M-.06 0V${ROWS + 0.06}H${COLUMNS + 0.06}V0` }),
    ...range(ROWS).map((row) => h("text", { class: "row-number", x: -0.2, y: row + 0.5 }, row)),
    ...range(COLUMNS).map((col) => h("text", { x: col + 0.5, y: ROWS + MARGIN / 1.8 }, col)),
  ];
}

/** The corners of the way that the piece's top left cell takes: sideways, then down, for each step. */
function cornersOf(stops: readonly Placement[]): { row: number; col: number }[] {
  return stops.flatMap(({ row, col }, index) => [
    { row: stops[index - 1]?.row ?? 0, col },
    { row, col },
  ]);
}

const stopsOf = ({ outcome, waypoints }: SeatFrame): readonly Placement[] =>
  outcome?.placement ? [...waypoints, outcome.placement] : waypoints;

function movingPiece(side: SeatFrame): ComponentChild[] {
  const { outcome } = side;
  const stops = stopsOf(side);
  const last = stops.at(-1);
  if (!last) return [];
  const { shape } = last;
  const points = cornersOf(stops)
    .map(({ row, col }) => `${col + shape.width / 2},${row + shape.height / 2}`)
    .join(" ");
  const piece = h(
    "g",
    { class: "falling", transform: `translate(${last.col} ${last.row})` },
    ...blocksOf(shape),
  );
  const fullRows = range(shape.height)
    .filter((offset) => ((outcome?.cleared ?? 0) >> offset) & 1)
    .map((offset) => h("rect", { class: "full-row", y: last.row + offset, width: COLUMNS, height: 1 }));
  return [h("polyline", { class: "trail", points }), piece, ...fullRows];
}

function animate(well: Element, side: SeatFrame, stepMs: number): Animation[] {
  const keyframes = cornersOf(stopsOf(side))
    .map(({ row, col }) => `translate(${col}px, ${row}px)`)
    .filter((transform, index, all) => transform !== all[index - 1])
    .map((transform) => ({ transform }));
  const fall = { duration: stepMs * FALL_SHARE, easing: "ease-in" };
  const flash = { opacity: [0, 0, 1], offset: [0, FALL_SHARE, 1] };
  return [
    ...[...well.querySelectorAll(".falling")].map((piece) => piece.animate(keyframes, fall)),
    ...[...well.querySelectorAll(".full-row")].map((row) => row.animate(flash, stepMs)),
  ];
}

function incoming(rows: number): ComponentChild[] {
  const x = COLUMNS + MARGIN / 1.8;
  return range(rows).map((index) =>
    h("path", { class: "incoming", d: `M${x} ${ROWS - index - 0.8}l.3 .6h-.6z` }),
  );
}

/** Marks on one cell share it, each label on a line of its own. */
function marked(marks: readonly Mark[]): ComponentChild[] {
  const counts = new Map<string, number>();
  return marks.map((mark) => {
    if (mark.kind !== "mark") return undefined;
    const [row, col] = mark.cell as number[];
    const transform = `translate(${col} ${row})`;
    const line = counts.get(transform) ?? 0;
    if (mark.label !== "") counts.set(transform, line + 1);
    return h(
      "g",
      { class: "mark", color: mark.color, transform },
      line === 0 && h("rect", { width: 1, height: 1, rx: 0.14 }),
      mark.label !== "" && h("text", { x: 0.5, y: 0.5, dy: `${-1.2 * line}em` }, mark.label),
    );
  });
}

function tooltips(words: Words): ComponentChild[] {
  return range(ROWS).flatMap((y) =>
    range(COLUMNS).map((x) =>
      h("rect", { class: "hover", x, y, width: 1, height: 1 }, h("title", {}, words.cell(y, x))),
    ),
  );
}

interface WellProps {
  readonly side: SeatFrame;
  readonly marks: readonly Mark[];
  readonly animateMs: number;
  readonly words: Words;
}

const VIEW_BOX = `${-MARGIN} -0.1 ${COLUMNS + 2 * MARGIN} ${ROWS + MARGIN + 0.1}`;

export function Well({ side, marks, animateMs, words }: WellProps): ComponentChild {
  const well = useRef<SVGSVGElement>(null);
  const [under, over] = useMemo(() => [h("g", {}, backdrop()), h("g", {}, tooltips(words))], [words]);
  useLayoutEffect(() => {
    const animations = animateMs > 0 ? animate(well.current as Element, side, animateMs) : [];
    return () => {
      for (const animation of animations) animation.cancel();
    };
  }, [side, animateMs]);
  const stack = side.paint.flatMap((line, row) =>
    [...line].map((kind, col) => kind !== EMPTY && block(row, col, kind)),
  );
  return h(
    "svg",
    { class: side.outcome?.loss === undefined ? "well" : "well lost", viewBox: VIEW_BOX, ref: well },
    under,
    stack,
    movingPiece(side),
    incoming(side.outcome?.garbage.length ?? 0),
    marked(marks),
    over,
  );
}
