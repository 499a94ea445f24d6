import { type ComponentChild, h } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { type Language, textIn } from "../../view/language.ts";
import { useSize } from "../../view/use-size.ts";
import type { Cell } from "../drawing/drawable.ts";
import { cellKey, type Point } from "../drawing/geometry.ts";
import type { Grid, Shape } from "../drawing/picture.ts";
import { Layout } from "./layout.ts";
import { ground, paint } from "./shapes.ts";

/** What a person who plays adds to the board. */
export interface Handling {
  /** The cells that can be clicked next, and those that were. */
  readonly targets: readonly Cell[];
  readonly held: readonly Cell[];
  readonly menu?: { readonly cell: Cell; readonly content: ComponentChild };
  /** What a click on a target would do. */
  tipFor(target: Cell): string | undefined;
  onClick(cell: Cell | undefined): void;
}

interface BoardProps {
  readonly grid: Grid;
  readonly shapes: readonly Shape[];
  readonly language: Language;
  /** The cells of the move that led here. */
  readonly lastMove: readonly Cell[];
  readonly handling?: Handling;
  overlay(layout: Layout): ComponentChild;
}

function tip({ shapes, language, handling }: BoardProps, layout: Layout, cell: Cell): ComponentChild {
  const isThere = ({ cells }: Shape): boolean => cells.some((each) => cellKey(each) === cellKey(cell));
  const lines = shapes
    .filter(isThere)
    .flatMap(({ tip, text }) => (tip === undefined ? (text ?? []) : textIn(tip, language)));
  const move = handling?.tipFor(cell);
  return h(
    "div",
    { class: "tip", style: layout.beside(cell) },
    h("b", {}, `[${cell.join(", ")}]`),
    lines.map((line) => h("div", {}, line)),
    move && h("em", {}, move),
  );
}

function FittedBoard(props: BoardProps & { layout: Layout }): ComponentChild {
  const { layout, shapes, lastMove, handling } = props;
  const [pointed, setPointed] = useState<Cell>();
  const backdrop = useMemo(() => h("svg", { class: "ground" }, ground(layout)), [layout]);
  const { under, over } = useMemo(() => paint(layout, shapes), [layout, shapes]);
  const cellAt = ({ currentTarget, clientX, clientY }: MouseEvent): Cell | undefined => {
    const { left, top } = (currentTarget as Element).getBoundingClientRect();
    const point: Point = [clientX - left, clientY - top];
    return layout.cellUnder(point, handling?.targets ?? []) ?? layout.cellUnder(point);
  };
  const point = (event: PointerEvent): void => {
    const cell = cellAt(event);
    if (String(cell) !== String(pointed)) setPointed(cell);
  };
  const events = {
    onPointerMove: point,
    onPointerDown: point,
    // A lifted finger leaves its tip behind, unless it has made a move.
    onPointerLeave: ({ pointerType }: PointerEvent) =>
      (pointerType === "mouse" || handling) && setPointed(undefined),
    onClick: (event: MouseEvent) => handling?.onClick(cellAt(event)),
  };
  const target = (cell: Cell): ComponentChild =>
    h("path", { class: "target", "data-cell": cellKey(cell), d: layout.outline([cell], 0.9) });
  const { menu, targets = [], held = [] } = handling ?? {};
  return [
    backdrop,
    h(
      "svg",
      { class: "board", ...events },
      under,
      h("path", { class: "last-move", d: layout.outline(lastMove, 0.94) }),
      over,
      h("g", {}, targets.map(target), h("path", { class: "held", d: layout.outline(held, 0.94) })),
      props.overlay(layout),
      pointed && h("path", { class: "pointed", d: layout.outline([pointed], 0.96) }),
    ),
    menu
      ? h("div", { class: "menu", role: "menu", style: layout.beside(menu.cell) }, menu.content)
      : pointed && tip(props, layout, pointed),
  ];
}

/** A picture, as large as its box allows. It reports clicks as cells. */
export function Board(props: BoardProps): ComponentChild {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const layout = useMemo(() => size && new Layout(props.grid, size), [JSON.stringify(props.grid), size]);
  return h("div", { class: "picture", ref: box }, layout && h(FittedBoard, { ...props, layout }));
}
