/** Paints a picture's grid and shapes. */
import { type ComponentChild, h } from "preact";
import { SMALLEST_TEXT } from "../../view/game-view.ts";
import type { Cell } from "../drawing/drawable.ts";
import { cellKey, type Point } from "../drawing/geometry.ts";
import type { Shape, ShapeKind } from "../drawing/picture.ts";
import type { Layout } from "./layout.ts";

/** In cells. */
const SIZES: Partial<Record<ShapeKind, number>> = { disc: 0.78, square: 0.72, diamond: 0.86, triangle: 0.82 };
const CELL_SCALE = 0.94;
const MOST_IN_A_CELL = 9;
/** A letter's width, by its height. */
const LETTER = 0.62;

const classOf = ({ kind, seat, faint }: Shape): string =>
  `${kind}${seat === undefined ? "" : ` seat${seat}`}${faint ? " faint" : ""}`;
const styleOf = ({ color }: Shape): object | undefined =>
  color === undefined ? undefined : { "--seat": color };

function sizeOf({ kind, size }: Shape, fallback = SIZES[kind] ?? 1): Point {
  return typeof size === "object" ? size : [size ?? fallback, size ?? fallback];
}

export function ground(layout: Layout): ComponentChild[] {
  const { cells, grid, unit } = layout;
  const isLight = ([x, y]: Cell): boolean => !grid.shift && (x + y) % 2 === 0;
  const number = (text: number, cell: Cell, [dx, dy]: Point): ComponentChild => {
    const [x, y] = layout.centre(cell);
    const away = 0.65 * unit + SMALLEST_TEXT * 0.7;
    return h("text", { x: x + dx * away, y: y + dy * away }, text);
  };
  const lowest = grid.yUp ? 0 : grid.rows - 1;
  const numbers = layout.hasNumbers && [
    Array.from({ length: grid.columns }, (_, x) => number(x, [x, lowest], [0, 1])),
    Array.from({ length: grid.rows }, (_, y) => number(y, [0, y], [-1, 0])),
  ];
  return [
    h("path", { class: "bed", d: layout.outline(cells, 1.05), "stroke-width": Math.min(0.22 * unit, 16) }),
    h("path", {
      class: "cells",
      d: layout.outline(
        cells.filter((cell) => !isLight(cell)),
        CELL_SCALE,
      ),
    }),
    h("path", { class: "cells light", d: layout.outline(cells.filter(isLight), CELL_SCALE) }),
    numbers,
  ];
}

/** It ends `gap` short of the second point. */
export function arrow(
  [fromX, fromY]: Point,
  [toX, toY]: Point,
  width: number,
  gap: number,
): ComponentChild[] {
  const length = Math.hypot(toX - fromX, toY - fromY);
  if (length === 0) return [];
  const [dx, dy] = [(toX - fromX) / length, (toY - fromY) / length];
  const at = (back: number, aside = 0): string =>
    `${(toX - dx * (gap + back) - dy * aside).toFixed(1)} ${(toY - dy * (gap + back) + dx * aside).toFixed(1)}`;
  return [
    h("path", { class: "shaft", d: `M${fromX} ${fromY}L${at(2 * width)}`, "stroke-width": width }),
    h("path", {
      class: "head",
      d: `M${at(0)}L${at(3 * width, 1.8 * width)} ${at(3 * width, -1.8 * width)}z`,
    }),
  ];
}

/** Left out where it could not be read. The cell's tip still has it. */
function writing(text: Shape["text"], [x, y]: Point, room: number): ComponentChild {
  const written = String(text ?? "");
  const fitting = Math.min(0.5 * room, room / (LETTER * written.length + 0.5));
  const size = Math.max(SMALLEST_TEXT, fitting);
  return (
    written !== "" && size <= 1.7 * fitting && h("text", { x, y, "font-size": size.toFixed(1) }, written)
  );
}

function bar(share: number | undefined, [x, y]: Point, width: number): ComponentChild {
  if (share === undefined) return undefined;
  const line = (part: number): string => `M${x - width / 2} ${y}h${width * Math.min(Math.max(0, part), 1)}`;
  const thickness = Math.max(2, 0.11 * width);
  return [
    h("path", { class: "bar", d: line(1), "stroke-width": thickness + 1.5 }),
    h("path", { class: share < 0.35 ? "bar low" : "bar full", d: line(share), "stroke-width": thickness }),
  ];
}

function body(kind: ShapeKind, [x, y]: Point, width: number, height: number): ComponentChild {
  const [across, down] = [width / 2, height / 2];
  if (kind === "disc") return h("ellipse", { class: "body", cx: x, cy: y, rx: across, ry: down });
  const rx = 0.2 * Math.min(width, height);
  if (kind === "square") return h("rect", { class: "body", x: x - across, y: y - down, width, height, rx });
  const d =
    kind === "diamond"
      ? `M${x} ${y - down}l${across} ${down} ${-across} ${down} ${-across} ${-down}z`
      : `M${x} ${y - 1.1 * down}l${across} ${0.9 * height}h${-width}z`;
  return h("path", { class: "body", d });
}

/** Pieces that share a cell are set out in a small square. */
function piece(layout: Layout, shape: Shape, index: number, count: number): ComponentChild {
  const side = Math.ceil(Math.sqrt(count));
  const room = side === 1 ? layout.unit : (1.12 * layout.unit) / side;
  const [x, y] = layout.centre(shape.cells[0]);
  const [column, row] = [
    (index % side) - (side - 1) / 2,
    Math.floor(index / side) - (Math.ceil(count / side) - 1) / 2,
  ];
  const at: Point = [x + 0.78 * column * room, y + 0.78 * row * room];
  const [width, height] = sizeOf(shape).map((part) => part * room);
  return h(
    "g",
    { class: `piece ${classOf(shape)}`, style: styleOf(shape) },
    body(shape.kind, at, width, height),
    writing(shape.text, at, Math.min(width, height)),
    bar(shape.bar, [at[0], at[1] + height / 2], Math.min(width, room)),
  );
}

function groupBy(shapes: readonly Shape[], keyOf: (shape: Shape) => string): Shape[][] {
  const groups = new Map<string, Shape[]>();
  for (const shape of shapes) {
    const key = keyOf(shape);
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(shape);
  }
  return [...groups.values()];
}

function stroke(layout: Layout, shape: Shape): ComponentChild {
  const points = shape.cells.map((cell) => layout.centre(cell));
  const width = layout.unit * sizeOf(shape, shape.kind === "line" ? 0.5 : 0.09)[0];
  const content =
    shape.kind === "line"
      ? h("path", { d: `M${points.join(" ")}h0`, "stroke-width": width })
      : arrow(points[0], points[1], width, 0.2 * layout.unit);
  return h("g", { class: classOf(shape), style: styleOf(shape) }, content);
}

export function paint(
  layout: Layout,
  shapes: readonly Shape[],
): { under: ComponentChild; over: ComponentChild } {
  const ofKind = (...kinds: ShapeKind[]): Shape[] => shapes.filter(({ kind }) => kinds.includes(kind));
  // Cells of one colour are one path, which a browser paints much faster. A cell's later fills go over its first.
  const stacks = groupBy(ofKind("fill"), ({ cells }) => cellKey(cells[0]));
  const layers = Array.from({ length: MOST_IN_A_CELL }, (_, layer) =>
    stacks.flatMap((own) => own.slice(-MOST_IN_A_CELL)[layer] ?? []),
  );
  const fills = layers
    .flatMap((layer) => groupBy(layer, (shape) => `${classOf(shape)} ${shape.color}`))
    .map((group) => {
      const d = layout.outline(
        group.map(({ cells }) => cells[0]),
        CELL_SCALE,
      );
      return h("path", { class: classOf(group[0]), style: styleOf(group[0]), d });
    });
  const pieces = groupBy(ofKind("disc", "square", "diamond", "triangle"), ({ cells }) =>
    cellKey(cells[0]),
  ).flatMap((group) =>
    group.slice(0, MOST_IN_A_CELL).map((shape, index, { length }) => piece(layout, shape, index, length)),
  );
  const texts = ofKind("fill", "line", "text")
    .filter(({ text }) => text !== undefined)
    .map((shape) => {
      const own =
        shape.kind === "text"
          ? { class: classOf(shape), style: styleOf(shape) }
          : { class: "text", style: undefined };
      const room = layout.unit * (shape.kind === "text" ? sizeOf(shape)[0] : 0.9);
      return h("g", own, writing(shape.text, layout.centre(shape.cells[0]), room));
    });
  const [lines, arrows] = [ofKind("line"), ofKind("arrow")].map((own) =>
    own.map((shape) => stroke(layout, shape)),
  );
  return { under: h("g", {}, fills), over: [lines, pieces, arrows, texts].map((layer) => h("g", {}, layer)) };
}
