/** What is drawn about a position and not in it: a selected unit's reach, a bot's plan and its marks. */
import type { Mark } from "../../viewer/game-view.ts";
import { svg } from "../../viewer/page/dom.ts";
import { isMiracle } from "../core/action.ts";
import { type Cell, cellAt, cellOf, distance, MAP_CELLS, MIRACLE_CELLS } from "../core/board.ts";
import { kindOf } from "../core/cards.ts";
import { ARTIFACT_NAMES, CREATURE_NAMES } from "../core/names.ts";
import { Flood, Passage } from "../core/reach.ts";
import { NO_UNIT, type State, type UnitRef } from "../core/state.ts";
import { arrow, glyph } from "./art.ts";
import { cellsWithin } from "./effects.ts";
import { type Layout, type Point, RADIUS, translate } from "./layout.ts";
import { emblem } from "./pieces.ts";
import type { PlannedStep } from "./plan.ts";

const MAX_LABEL_LENGTH = 24;

export interface Overlay {
  /** These go under the units, and these over them. */
  readonly under: readonly SVGElement[];
  readonly over: readonly SVGElement[];
}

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
      svg("path", { class: "reach", d: layout.hexagons(reach) }),
      svg("path", { class: "range", d: layout.hexagons(range) }),
      svg("path", { class: "dots", d: reach.map((each) => `M${layout.centre(each)}h0`).join("") }),
      svg("path", { class: "targets", d: layout.hexagons(targets, RADIUS) }),
      svg("path", { class: "selected", d: layout.hexagons([cell], RADIUS) }),
    ],
    over: enemies
      .filter((enemy) => canHit(enemy, unit))
      .map((enemy) => arrow(pointOf(enemy), pointOf(unit), "threat")),
  };
}

/** The shapes of one planned operation, and the point at which its number goes. */
function plannedShapes(layout: Layout, { state, operation }: PlannedStep): [Point, ...SVGElement[]] {
  const { operation_type: type, operation_parameters: given } = operation;
  const pointOf = (id: number): Point =>
    layout.centre(isMiracle(id) ? MIRACLE_CELLS[id] : state.cell(state.findUnit(id)));
  const corner = ([x, y]: Point): Point => [x + 13, y - 13];
  if (type === "move") {
    const to = layout.centre(cellOf(given.position));
    return [to, arrow(pointOf(given.mover), to, "planned", 9)];
  }
  if (type === "attack") {
    const [from, to] = [pointOf(given.attacker), pointOf(given.target)];
    return [[0.55 * from[0] + 0.45 * to[0], 0.55 * from[1] + 0.45 * to[1] - 9], arrow(from, to, "strike", 8)];
  }
  if (type === "summon") {
    const at = layout.centre(cellOf(given.position));
    const shapes = emblem(state.mover, kindOf(CREATURE_NAMES.indexOf(given.type), given.level));
    return [
      corner(at),
      svg("g", { class: `token ghost seat${state.mover}`, transform: translate(at) }, ...shapes),
    ];
  }
  if (type !== "use") return [[0, 0]];
  const artifact = state.artifact(state.mover);
  const cell =
    typeof given.target === "number" ? state.cell(state.findUnit(given.target)) : cellOf(given.target);
  const area = layout.hexagons(cellsWithin(cell, 0, state.cards.artifactRange[artifact]));
  const at = layout.centre(cell);
  return [
    corner(at),
    svg("path", { class: "planned-area", d: area }),
    glyph(ARTIFACT_NAMES[artifact], translate(at)),
  ];
}

/** Numbered as in the mind panel. */
export function planOverlay(layout: Layout, plan: readonly PlannedStep[]): Overlay {
  const drawn = plan.map((step) => plannedShapes(layout, step));
  const numbers = drawn.map(([at], index) =>
    svg(
      "g",
      { class: "order", transform: translate(at) },
      svg("circle", { r: 7 }),
      svg("text", {}, index + 1),
    ),
  );
  return {
    under: [],
    over: [svg("g", { class: "plan" }, ...drawn.flatMap(([, ...shapes]) => shapes), ...numbers)],
  };
}

function label([x, y]: Point, text: string, className: string): SVGElement {
  const shown = text.length > MAX_LABEL_LENGTH ? `${text.slice(0, MAX_LABEL_LENGTH)}…` : text;
  return svg("text", { class: `label ${className}`, x, y }, shown);
}

export function marksOverlay(layout: Layout, state: State, marks: readonly Mark[]): Overlay {
  const [under, over]: SVGElement[][] = [[], []];
  const cellIn = ([x, y]: readonly number[]): Cell => cellAt(x, y);
  for (const mark of marks) {
    if (mark.kind === "mark") {
      const cell = cellIn(mark.cell);
      const hexagon = svg("path", { class: "mark", d: layout.hexagons([cell], RADIUS - 2) });
      // The browser ignores what is no colour.
      hexagon.style.color = mark.color ?? "";
      under.push(hexagon);
      const isOccupied = state.units().some((unit) => state.cell(unit) === cell);
      const [x, y] = layout.centre(cell);
      if (mark.label) over.push(label([x, isOccupied ? y - 23 : y], mark.label, ""));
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
