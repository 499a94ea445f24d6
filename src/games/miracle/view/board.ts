import { type ComponentChild, h } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { CAMPS } from "../cards/names.ts";
import { BARRACK_CELLS, type Cell } from "../engine/board.ts";
import type { Step } from "../replay/history.ts";
import type { Drawing, Overlay } from "./art.ts";
import { Effects } from "./effects.ts";
import { type Layout, type Point, RADIUS } from "./layout.ts";
import { cellDetails } from "./panels.ts";
import { piecesOf, piecesOn, tokens } from "./pieces.ts";
import { ground, sites } from "./terrain.ts";
import type { Words } from "./words.ts";

/** How far from a cell's centre its tip stands, in pixels. */
const TIP_GAP = 22;
/** A pointer that moves less than this, in pixels, only shakes. */
const DRAG_PIXELS = 10;

export interface BoardProps {
  readonly layout: Layout;
  readonly words: Words;
  readonly step: Step;
  /** The step from which `step`'s operation was made. */
  readonly before: Step;
  readonly animateMs: number;
  readonly overlays: readonly Overlay[];
  /** Whether the cell under the pointer is described beside it. */
  hasTip(cell: Cell): boolean;
  /** With no cell if the click is beside the map. */
  onClick(cell: Cell | undefined): void;
  /** Whether something can be dragged from this cell. Dropping it is a click on the other cell. */
  onDrag?(from: Cell): boolean;
  /** What a click on the cell under the pointer would do. */
  preview?(cell: Cell): Drawing;
}

interface Press {
  readonly cell: Cell | undefined;
  readonly at: Point;
  isDrag?: boolean;
}

const HATCHING: Drawing = h(
  "pattern",
  { id: "hatching", width: 6, height: 6, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
  h("rect", { width: 1.6, height: 6 }),
);

function cellUnder(layout: Layout, { currentTarget, clientX, clientY }: MouseEvent): Cell | undefined {
  const toBoard = (currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
  return layout.cellUnder([x, y]);
}

/** Above or below a cell, on the side of the board's middle, and shifted so that it stays on the stage. */
export function tipStyle(layout: Layout, cell: Cell): string {
  const [x, y] = layout.centre(cell).map((part) => part * layout.scale);
  const across = 50 + (100 * x) / layout.size.width;
  const down = y > 0 ? `calc(-100% - ${TIP_GAP}px)` : `${TIP_GAP}px`;
  return `left:${across}%;top:calc(50% + ${y}px);transform:translate(${-across}%,${down})`;
}

/** One position with the operation that led to it. It knows nothing of replays, and reports clicks as cells. */
export function Board(props: BoardProps): ComponentChild[] {
  const { layout, words, step, before, animateMs, hasTip, onClick, onDrag, preview } = props;
  const { viewBox } = layout;
  const { state } = step;
  const board = useRef<SVGSVGElement>(null);
  const [pointed, setPointed] = useState<Cell>();

  // What seldom changes has layers of its own, which the browser need not paint again.
  const backdrop = useMemo(() => h("svg", { class: "ground", viewBox }, ground(layout)), [layout]);
  const drawnSites = useMemo(
    () => h("svg", { class: "sites", viewBox }, sites(layout, state)),
    [
      layout,
      ...BARRACK_CELLS.map((_, index) => state.holder(index)),
      ...CAMPS.map((camp) => state.miracleHp(camp)),
    ],
  );
  const pieces = useMemo(() => piecesOf(step), [step]);
  const units = useMemo(() => h("g", { class: "units" }, tokens(layout, pieces)), [layout, pieces]);
  const effects = useMemo(() => new Effects(layout, before, step), [layout, before, step]);
  useLayoutEffect(() => {
    const animations = animateMs > 0 ? effects.animate(board.current as Element, animateMs) : [];
    return () => {
      for (const animation of animations) animation.cancel();
    };
  }, [step, animateMs]);

  const overlays = [effects, ...props.overlays];
  const press = useRef<Press>();
  const events = {
    onPointerDown(event: PointerEvent): void {
      press.current = { cell: cellUnder(layout, event), at: [event.clientX, event.clientY] };
      setPointed(press.current.cell);
    },
    onPointerMove(event: PointerEvent): void {
      setPointed(cellUnder(layout, event));
      const start = press.current;
      if (start?.cell === undefined || event.buttons !== 1) return;
      const way = Math.hypot(event.clientX - start.at[0], event.clientY - start.at[1]);
      if (way > DRAG_PIXELS) start.isDrag ??= onDrag?.(start.cell);
    },
    onPointerUp(event: PointerEvent): void {
      const cell = cellUnder(layout, event);
      if (press.current?.isDrag && cell !== press.current.cell) onClick(cell);
    },
    // A lifted finger leaves its tip behind, but must leave no preview.
    onPointerLeave: ({ pointerType }: PointerEvent) =>
      (pointerType === "mouse" || preview) && setPointed(undefined),
    onClick: (event: MouseEvent) => press.current?.isDrag || onClick(cellUnder(layout, event)),
  };
  const tip = (cell: Cell): ComponentChild =>
    h(
      "div",
      { class: "tip", style: tipStyle(layout, cell) },
      cellDetails(cell, piecesOn(pieces, cell), state.cards, words),
    );
  return [
    backdrop,
    drawnSites,
    h(
      "svg",
      { class: "board", viewBox, ref: board, ...events },
      HATCHING,
      h("g", {}, ...overlays.flatMap(({ under }) => under)),
      units,
      h("g", {}, ...overlays.flatMap(({ over }) => over)),
      pointed !== undefined && h("path", { class: "pointed", d: layout.hexagons([pointed], RADIUS) }),
      pointed !== undefined && preview?.(pointed),
    ),
    pointed !== undefined && hasTip(pointed) && tip(pointed),
  ];
}
