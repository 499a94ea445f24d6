/** A bot's plan and its marks, drawn on the board. */
import { h } from "preact";
import type { Mark } from "../../view/game-view.ts";
import { kindOf } from "../cards/cards.ts";
import { ARTIFACT_NAMES, CREATURE_NAMES } from "../cards/names.ts";
import { isMiracle } from "../engine/action.ts";
import { type Cell, cellOf, MIRACLE_CELLS, type Pos } from "../engine/board.ts";
import { NO_UNIT, type State } from "../engine/state.ts";
import { arrow, type Drawing, glyph, type Overlay } from "./art.ts";
import { cellsWithin, type Layout, type Point, RADIUS, TEXT_SIZE, translate } from "./layout.ts";
import { emblem } from "./pieces.ts";
import type { PlannedStep } from "./plan.ts";

const MAX_LABEL_LENGTH = 24;

const hasUnit = (state: State, cell: Cell): boolean =>
  state.units().some((unit) => state.cell(unit) === cell);

/** On the side to which an arrow bows. */
function besideMiddle([fromX, fromY]: Point, [toX, toY]: Point): Point {
  const aside = 0.05 + 11 / Math.max(1, Math.hypot(toX - fromX, toY - fromY));
  return [(fromX + toX) / 2 + aside * (toY - fromY), (fromY + toY) / 2 - aside * (toX - fromX)];
}

/** The shapes of one planned operation, and the point at which its number goes. Units stand as in `start`. */
function plannedShapes(
  layout: Layout,
  { state, operation }: PlannedStep,
  start: State,
): [Point, ...Drawing[]] {
  const { operation_type: type, operation_parameters: given } = operation;
  const pointOf = (id: number): Point =>
    layout.centre(isMiracle(id) ? MIRACLE_CELLS[id] : state.cell(state.findUnit(id)));
  const corner = ([x, y]: Point): Point => [x + 13, y - 13];
  if (type === "move") {
    const cell = cellOf(given.position);
    const to = layout.centre(cell);
    const isTaken = hasUnit(start, cell);
    return [isTaken ? corner(to) : to, arrow(pointOf(given.mover), to, "planned", isTaken ? 15 : 9)];
  }
  if (type === "attack") {
    const [from, to] = [pointOf(given.attacker), pointOf(given.target)];
    return [besideMiddle(from, to), arrow(from, to, "strike")];
  }
  if (type === "summon") {
    const cell = cellOf(given.position);
    const [x, y] = layout.centre(cell);
    const shapes = emblem(state.mover, kindOf(CREATURE_NAMES.indexOf(given.type), given.level));
    const transform = hasUnit(start, cell) ? `${translate([x + 22, y - 2])} scale(.6)` : translate([x, y]);
    return [corner([x, y]), h("g", { class: `token ghost seat${state.mover}`, transform }, ...shapes)];
  }
  if (type !== "use") return [[0, 0]];
  const artifact = state.artifact(state.mover);
  const cell =
    typeof given.target === "number" ? state.cell(state.findUnit(given.target)) : cellOf(given.target);
  const area = layout.hexagons(cellsWithin(cell, 0, state.cards.artifactRange[artifact]));
  const at = layout.centre(cell);
  return [
    corner(at),
    h("path", { class: "planned-area", d: area }),
    glyph(ARTIFACT_NAMES[artifact], translate(at)),
  ];
}

/** Numbered as in the mind panel. */
export function planOverlay(layout: Layout, plan: readonly PlannedStep[]): Overlay {
  const drawn = plan.map((step) => plannedShapes(layout, step, plan[0].state));
  const numbers = drawn.map(([at], index) =>
    h(
      "g",
      { class: "order", transform: translate(at) },
      h("circle", { r: 6.5 * layout.zoom }),
      h("text", {}, index + 1),
    ),
  );
  return {
    under: [],
    over: [h("g", { class: "plan" }, ...drawn.flatMap(([, ...shapes]) => shapes), ...numbers)],
  };
}

/** A cell's labels, one above the other. Over a unit they start above its hp. */
function labels(layout: Layout, cell: Cell, marks: readonly Mark[], isTaken: boolean): Drawing[] {
  const [x, y] = layout.centre(cell);
  const lineHeight = 1.25 * TEXT_SIZE * layout.zoom;
  const lowest = y + (isTaken ? -RADIUS / 2 : ((marks.length - 1) * lineHeight) / 2);
  return marks.map(({ kind, seat, label }, index) =>
    h(
      "text",
      {
        class: kind === "unit" ? `label seat${seat}` : "label",
        x,
        y: lowest - (marks.length - 1 - index) * lineHeight,
      },
      label.length > MAX_LABEL_LENGTH ? `${label.slice(0, MAX_LABEL_LENGTH)}…` : label,
    ),
  );
}

export function marksOverlay(layout: Layout, state: State, marks: readonly Mark[]): Overlay {
  const under: Drawing[] = [];
  const labelled = new Map<Cell, Mark[]>();
  const label = (cell: Cell, mark: Mark): void => {
    if (mark.label !== "") labelled.set(cell, [...(labelled.get(cell) ?? []), mark]);
  };
  for (const mark of marks) {
    if (mark.kind === "mark") {
      const cell = cellOf(mark.cell as Pos);
      const style = CSS.supports("color", mark.color ?? "") ? { color: mark.color } : undefined;
      under.push(h("path", { class: "mark", d: layout.hexagons([cell], RADIUS - 2), style }));
      label(cell, mark);
      continue;
    }
    const unit = state.findUnit(mark.id);
    if (unit === NO_UNIT) continue;
    label(state.cell(unit), mark);
    if (!mark.target) continue;
    const [from, to] = [state.cell(unit), cellOf(mark.target as Pos)];
    if (from !== to) under.push(arrow(layout.centre(from), layout.centre(to), `intent seat${mark.seat}`, 4));
  }
  return {
    under,
    over: [...labelled].flatMap(([cell, own]) => labels(layout, cell, own, hasUnit(state, cell))),
  };
}
