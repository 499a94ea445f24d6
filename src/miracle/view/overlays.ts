/** What is drawn about a position and not in it: a selected unit's reach, a bot's plan and its marks. */
import { h } from "preact";
import type { Mark } from "../../viewer/game-view.ts";
import { isMiracle } from "../core/action.ts";
import { type Cell, cellAt, cellOf, distance, MAP_CELLS, MIRACLE_CELLS } from "../core/board.ts";
import { kindOf } from "../core/cards.ts";
import { ARTIFACT_NAMES, CREATURE_NAMES } from "../core/names.ts";
import { Flood, Passage } from "../core/reach.ts";
import { NO_UNIT, type State, type UnitRef } from "../core/state.ts";
import type { Drawing } from "./art.ts";
import { arrow, glyph } from "./art.ts";
import { cellsWithin } from "./effects.ts";
import { type Layout, type Point, RADIUS, translate } from "./layout.ts";
import { emblem } from "./pieces.ts";
import type { PlannedStep } from "./plan.ts";

const MAX_LABEL_LENGTH = 24;

export interface Overlay {
  /** These go under the units, and these over them. */
  readonly under: readonly Drawing[];
  readonly over: readonly Drawing[];
}

const hasUnit = (state: State, cell: Cell): boolean =>
  state.units().some((unit) => state.cell(unit) === cell);

function reachOf(state: State, unit: UnitRef): Cell[] {
  const steps = state.cards.maxMove[state.kind(unit)];
  if (steps === 0) return [];
  const passage = new Passage().load(state, state.camp(unit), state.layer(unit));
  const flood = new Flood().fill(passage, state.cell(unit), steps);
  return MAP_CELLS.filter((cell) => flood.has(cell));
}

/** Where a unit could go and strike with a fresh turn, whom it could hit, and who could hit it. */
export function selectionOverlay(layout: Layout, state: State, unit: UnitRef): Overlay {
  const { cards } = state;
  const [cell, kind] = [state.cell(unit), state.kind(unit)];
  const canHit = (attacker: UnitRef, target: UnitRef): boolean =>
    state.atk(attacker) > 0 &&
    cards.canHit(
      state.kind(attacker),
      state.kind(target),
      distance(state.cell(attacker), state.cell(target)),
    );
  const enemies = state.units().filter((other) => state.camp(other) !== state.camp(unit));
  const pointOf = (each: UnitRef): Point => layout.centre(state.cell(each));
  const range = state.atk(unit) > 0 ? cellsWithin(cell, cards.minRange[kind], cards.maxRange[kind]) : [];
  const reach = reachOf(state, unit);
  const targets = enemies.filter((enemy) => canHit(unit, enemy)).map((enemy) => state.cell(enemy));
  return {
    under: [
      h("path", { class: "reach", d: layout.hexagons(reach) }),
      h("path", { class: "range", d: layout.hexagons(range) }),
      h("path", { class: "dots", d: reach.map((each) => `M${layout.centre(each)}h0`).join("") }),
      h("path", { class: "targets", d: layout.hexagons(targets, RADIUS) }),
      h("path", { class: "selected", d: layout.hexagons([cell], RADIUS) }),
    ],
    over: enemies
      .filter((enemy) => canHit(enemy, unit))
      .map((enemy) => arrow(pointOf(enemy), pointOf(unit), "threat")),
  };
}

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
    h("g", { class: "order", transform: translate(at) }, h("circle", { r: 7 }), h("text", {}, index + 1)),
  );
  return {
    under: [],
    over: [h("g", { class: "plan" }, ...drawn.flatMap(([, ...shapes]) => shapes), ...numbers)],
  };
}

function label([x, y]: Point, text: string, className: string): Drawing {
  const shown = text.length > MAX_LABEL_LENGTH ? `${text.slice(0, MAX_LABEL_LENGTH)}…` : text;
  return h("text", { class: `label ${className}`, x, y }, shown);
}

export function marksOverlay(layout: Layout, state: State, marks: readonly Mark[]): Overlay {
  const [under, over]: Drawing[][] = [[], []];
  const cellIn = ([x, y]: readonly number[]): Cell => cellAt(x, y);
  for (const mark of marks) {
    if (mark.kind === "mark") {
      const cell = cellIn(mark.cell);
      const style = CSS.supports("color", mark.color ?? "") ? { color: mark.color } : undefined;
      under.push(h("path", { class: "mark", d: layout.hexagons([cell], RADIUS - 2), style }));
      const [x, y] = layout.centre(cell);
      if (mark.label) over.push(label([x, hasUnit(state, cell) ? y - 23 : y], mark.label, ""));
      continue;
    }
    const unit = state.findUnit(mark.id);
    if (unit === NO_UNIT) continue;
    const [x, y] = layout.centre(state.cell(unit));
    over.push(label([x, y + 21], mark.label, `seat${mark.seat}`));
    if (mark.target)
      under.push(arrow([x, y], layout.centre(cellIn(mark.target)), `intent seat${mark.seat}`, 4));
  }
  return { under, over };
}
