import { h } from "preact";
import { CAMPS, type Camp } from "../cards/names.ts";
import {
  ABYSS_CELLS,
  BACK_CELLS,
  BARRACK_CELLS,
  BARRACK_SUMMON_CELLS,
  type Cell,
  MAP_CELLS,
  MIRACLE_CELLS,
  MIRACLE_HP,
  MIRACLE_SUMMON_CELLS,
  xOf,
  yOf,
} from "../engine/board.ts";
import type { State } from "../engine/state.ts";
import type { Drawing } from "./art.ts";
import { campShape, glyph } from "./art.ts";
import { type Layout, type Point, RADIUS, translate } from "./layout.ts";
import type { Words } from "./words.ts";

const SHADES = [0, 1, 2];

/** A glow whose two colours are in the style sheet. */
function light(id: string, [cx, cy]: Point, r: number): Drawing {
  const stops = [0, 1].map((offset) => h("stop", { offset }));
  return h("radialGradient", { id, cx, cy, r, gradientUnits: "userSpaceOnUse" }, ...stops);
}

/** The ground, which never changes. Neighbours differ in shade, which makes distances easy to count. */
export function ground(layout: Layout): Drawing[] {
  const land = MAP_CELLS.filter((cell) => !ABYSS_CELLS.includes(cell) && !BACK_CELLS.includes(cell));
  const shadeOf = (cell: Cell): number => (xOf(cell) - yOf(cell) + 18) % SHADES.length;
  const ripples = ABYSS_CELLS.map((cell) => `M${layout.centre(cell)}m-8 0q4-4 8 0t8 0`);
  const tiles = layout.hexagons(land);
  return [
    ...CAMPS.map((camp) => light(`light${camp}`, layout.centre(MIRACLE_CELLS[camp]), 330)),
    light("depth", [0, 0], 480),
    h("path", { class: "rim", d: layout.hexagons([...MAP_CELLS, ...MIRACLE_CELLS], RADIUS + 4) }),
    h("path", { class: "bed", d: layout.hexagons([...MAP_CELLS, ...MIRACLE_CELLS], RADIUS + 2.5) }),
    h("path", { class: "abyss", d: layout.hexagons(ABYSS_CELLS, RADIUS + 0.3) }),
    h("path", { class: "ripples", d: ripples.join("") }),
    h("path", { class: "back", d: layout.hexagons([...BACK_CELLS, ...MIRACLE_CELLS]) }),
    h("path", { class: "edge", d: tiles, transform: "translate(0 3)" }),
    ...SHADES.map((shade) =>
      h("path", {
        class: `land${shade}`,
        d: layout.hexagons(land.filter((cell) => shadeOf(cell) === shade)),
      }),
    ),
    ...CAMPS.map((camp) => h("path", { class: "lit", d: tiles, fill: `url(#light${camp})` })),
  ];
}

function summonCells(layout: Layout, cells: readonly Cell[], holder: Camp | -1): Drawing {
  const runes = cells.map((cell) => campShape(holder === 1 ? 1 : 0, holder < 0 ? 2 : 6, layout.centre(cell)));
  return h(
    "g",
    { class: `site seat${holder}` },
    h("path", { class: "tint", d: layout.hexagons(cells) }),
    h("path", { class: "rune", d: runes.join("") }),
  );
}

function barrack(layout: Layout, cell: Cell, holder: Camp | -1): Drawing {
  return h(
    "g",
    { class: `site barrack seat${holder}` },
    h("path", { class: "tint", d: layout.hexagons([cell], RADIUS - 1.5) }),
    glyph("barrack", `${translate(layout.centre(cell))} scale(1.1)`),
  );
}

/** A crystal inside a ring that shows how much hp is left. */
function miracle(layout: Layout, camp: Camp, hp: number): Drawing {
  const ring = { r: 21, pathLength: MIRACLE_HP, transform: "rotate(-90)" };
  return h(
    "g",
    {
      class: `shrine seat${camp}${hp > 0 ? "" : " fallen"}`,
      transform: translate(layout.centre(MIRACLE_CELLS[camp])),
    },
    h("circle", { class: "glow", r: 30 }),
    h("circle", { class: "socket", ...ring }),
    h("circle", { class: "life", ...ring, "stroke-dasharray": `${hp} ${MIRACLE_HP}` }),
    h("path", { class: "crystal", d: "M0-17 9-6 6 7 0 12-6 7-9-6z" }),
    h("path", { class: "facet", d: "M0-17 3-5 0 12-6 7-9-6z" }),
    h(
      "g",
      { transform: `translate(0 14) scale(${layout.zoom})` },
      h("rect", { class: "plate", x: -10, y: -6.5, width: 20, height: 13, rx: 6.5 }),
      h("text", {}, hp),
    ),
  );
}

/** The miracles, the barracks and their summon cells. */
export function sites(layout: Layout, state: State): Drawing[] {
  return [
    ...CAMPS.map((camp) => summonCells(layout, MIRACLE_SUMMON_CELLS[camp], camp)),
    ...BARRACK_SUMMON_CELLS.map((cells, index) => summonCells(layout, cells, state.holder(index))),
    ...BARRACK_CELLS.map((cell, index) => barrack(layout, cell, state.holder(index))),
    ...CAMPS.map((camp) => miracle(layout, camp, Math.max(0, state.miracleHp(camp)))),
  ];
}

export function terrainName(cell: Cell, words: Words): string {
  if (MIRACLE_CELLS.includes(cell)) return words.miracle;
  if (BARRACK_CELLS.includes(cell)) return `${words.barrack} ${BARRACK_CELLS.indexOf(cell)}`;
  if (ABYSS_CELLS.includes(cell)) return words.abyss;
  if (BACK_CELLS.includes(cell)) return words.backCell;
  return [...MIRACLE_SUMMON_CELLS, ...BARRACK_SUMMON_CELLS].flat().includes(cell) ? words.summonCell : "";
}
