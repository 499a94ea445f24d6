import { levelOf, nameOf } from "../cards/cards.ts";
import { CAMPS, type Camp, type UnitRef } from "../cards/names.ts";
import {
  ABYSS_CELLS,
  BARRACK_CELLS,
  type Cell,
  cellAt,
  isInMap,
  MIRACLE_CELLS,
  posOf,
} from "../engine/board.ts";
import { scoreOf } from "../engine/outcome.ts";
import { CAN_ATTACK, CAN_MOVE, HOLY_SHIELD, type State, WEARS_ANY_SHIELD } from "../engine/state.ts";
import { describePlayer } from "./position.ts";

const CELL_WIDTH = 4;
const SPAN = Array.from({ length: 17 }, (_, index) => index - 8);
const LEGEND = "capitals: camp 0, small letters: camp 1, +: two units, ~: abyss, #: barrack, @: miracle";

/** The creature's initial and the unit's id. */
function tagOf(state: State, unit: UnitRef): string {
  const initial = nameOf(state.kind(unit))[0];
  return `${state.camp(unit) === 0 ? initial : initial.toLowerCase()}${state.id(unit)}`;
}

function cellText(state: State, cell: Cell): string {
  const [unit, other] = state.units().filter((each) => state.cell(each) === cell);
  if (unit !== undefined) return tagOf(state, unit) + (other === undefined ? "" : "+");
  if (MIRACLE_CELLS.includes(cell)) return `@${MIRACLE_CELLS.indexOf(cell)}`;
  if (BARRACK_CELLS.includes(cell)) return ["#", "#0", "#1"][state.holder(BARRACK_CELLS.indexOf(cell)) + 1];
  if (ABYSS_CELLS.includes(cell)) return "~";
  return isInMap(cell) ? "." : "";
}

/** Each row lies half a cell to the right of the one before, so that neighbours touch. */
function mapLines(state: State): string[] {
  const line = (label: string, row: number, cells: string[]): string =>
    label.padEnd(6 + (row * CELL_WIDTH) / 2) +
    cells.map((text) => text.slice(0, CELL_WIDTH).padEnd(CELL_WIDTH)).join("");
  const rows = SPAN.map((x, row) => {
    const cells = SPAN.map((y) => cellText(state, cellAt(x, y)));
    return line(`x=${x}`, row, cells);
  });
  return [line("y=", -1, SPAN.map(String)), ...rows];
}

function unitLine(state: State, unit: UnitRef): string {
  const kind = state.kind(unit);
  const traits = [
    state.has(unit, HOLY_SHIELD) && "holy shield",
    state.has(unit, WEARS_ANY_SHIELD) && "SalamanderShield",
    state.holyLights(unit) !== 0 && "HolyLight",
    state.camp(unit) === state.mover && state.has(unit, CAN_MOVE | CAN_ATTACK) && "can act",
  ];
  const stats = [`atk ${state.atk(unit)}`, `hp ${state.hp(unit)}/${state.maxHp(unit)}`, ...traits];
  const what = `${nameOf(kind)} ${levelOf(kind)} at [${posOf(state.cell(unit))}]`;
  return `  ${tagOf(state, unit).padEnd(CELL_WIDTH)} ${what}: ${stats.filter(Boolean).join(", ")}`;
}

function campLines(state: State, camp: Camp): string[] {
  const { miracleHp, mana, maxMana, artifact, slots } = describePlayer(state, camp);
  const wait = artifact.coolDown > 0 ? ` ${artifact.coolDown}` : "";
  const free = slots.map(({ type, free }) => `${free} ${type}`).join(", ");
  const stats = `miracle ${miracleHp}, score ${scoreOf(state, camp)}, mana ${mana}/${maxMana}`;
  const units = state.units().filter((unit) => state.camp(unit) === camp);
  return [
    `camp ${camp}: ${stats}; ${artifact.name} ${artifact.state}${wait}; free: ${free}`,
    ...units.map((unit) => unitLine(state, unit)),
  ];
}

/** A position in plain ASCII, for logs and test failures. */
export function textBoard(state: State): string {
  const lines = [
    `round ${state.round}, camp ${state.mover} to move`,
    ...mapLines(state),
    LEGEND,
    ...CAMPS.flatMap((camp) => campLines(state, camp)),
  ];
  return lines.map((line) => line.trimEnd()).join("\n");
}
