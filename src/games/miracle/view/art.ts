import { type ComponentChild, h } from "preact";
import type { Camp } from "../cards/names.ts";
import type { Point } from "./layout.ts";
import type { CardName } from "./words.ts";

/** A description of elements. Preact changes only what differs from the last one, which keeps a jump within a frame. */
export type Drawing = ComponentChild;

/** What is drawn about a position and not in it. */
export interface Overlay {
  /** These go under the units, and these over them. */
  readonly under: readonly Drawing[];
  readonly over: readonly Drawing[];
}

/** Drawn round the origin, about 22 units across: a filled shape, lines, or both. */
interface Glyph {
  readonly shape?: string;
  readonly lines?: string;
}

const FLAME =
  "M1-11Q2-6 5.5-2.5T8 4Q7 10 0 10.5Q-7 10-8 4Q-8.5 0-5.5-4Q-5-1-3.5-.5Q-4-7 1-11zM0 1.5Q-3.5 5-3 7Q-2 9 0 9T3 7Q3.5 5 0 1.5z";

const GLYPHS: Readonly<Record<CardName | "barrack", Glyph>> = {
  Swordsman: { shape: "M9-9 8-3.8-1.2 4.8-4.8 1.2 3.8-8z", lines: "M-6.8-.8.8 6.8M-3 3-7.5 7.5" },
  Archer: { shape: "M9.5-9.5 8-3 3-8z", lines: "M-8.5-6Q9-9 6 8.5L-3.5 3.5zM-6.5 6.5 6-6" },
  BlackBat: {
    shape:
      "M0-3-2.2-6-3-1.5Q-6-1.5-7.5-6.5Q-13-2-11.5 4Q-8 .5-6 5Q-3 2 0 8Q3 2 6 5Q8 .5 11.5 4Q13-2 7.5-6.5Q6-1.5 3-1.5L2.2-6z",
  },
  Priest: { shape: "M-3.5-9h7L2.2-2.2 9-3.5v7L2.2 2.2 3.5 9h-7L-2.2 2.2-9 3.5v-7L-2.2-2.2z" },
  VolcanoDragon: {
    shape:
      "M-8 8.5Q-9.5 2-5.5-2.5L-10-7.5-3-5.5-4.5-10.5 3-5 10.5-2 10 1 3 .8 8.5 4 6.5 6 0 4Q-2 6-.5 9zM0-3.4 1 -1.2 3.8-1.8z",
  },
  FrostDragon: {
    lines: "M0-9.5v19M-8.2-4.7 8.2 4.7M-8.2 4.7 8.2-4.7M-2.8-8 0-5.2 2.8-8M-2.8 8 0 5.2 2.8 8",
    shape: "M0-4.5 3.9-2.2v4.4L0 4.5-3.9 2.2v-4.4z",
  },
  Inferno: { shape: FLAME },
  InfernoFlame: { shape: FLAME },
  HolyLight: {
    shape: "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    lines: "M0-10v2.5M0 10V7.5M-10 0h2.5M10 0H7.5M-7-7l1.7 1.7M7 7 5.3 5.3M-7 7l1.7-1.7M7-7 5.3-5.3",
  },
  SalamanderShield: { shape: "M0-10Q4-7.5 8.5-7.5Q9 6 0 10.5Q-9 6-8.5-7.5Q-4-7.5 0-10z" },
  WindBlessing: { lines: "M-9-3H2a3 3 0 1 0-3-3M-9 1H7a3 3 0 1 0-2-5M-7 5h7a2.5 2.5 0 1 1-2.5 2.5" },
  barrack: { shape: "M-8-9h3.6v3h2.6v-3h3.6v3h2.6v-3H8v6L6-1 7.5 9H2.5V5a2.5 2.5 0 0 0-5 0V9h-5L-6-1-8-3z" },
};

export function glyph(name: keyof typeof GLYPHS, transform?: string): Drawing {
  const { shape, lines } = GLYPHS[name];
  return h(
    "g",
    { class: "glyph", transform },
    shape && h("path", { d: shape }),
    lines && h("path", { class: "lines", d: lines }),
  );
}

/** A glyph by itself, for use among words. */
export const icon = (name: CardName): Drawing => h("svg", { viewBox: "-12 -12 24 24" }, glyph(name));

/** Camp 0's things are discs and camp 1's are diamonds, so that colour is not all that tells them apart. */
export function campShape(camp: Camp, radius: number, [x, y]: Point = [0, 0]): string {
  const halfTurn = (across: number): string => `a${radius} ${radius} 0 1 0 ${across} 0`;
  if (camp === 0) return `M${x - radius} ${y}${halfTurn(2 * radius)}${halfTurn(-2 * radius)}`;
  const tip = 1.22 * radius;
  return `M${x - tip} ${y}L${x} ${y - tip} ${x + tip} ${y} ${x} ${y + tip}z`;
}

/** Bowed a little, so that an arrow and its answer do not cover each other. It stops `gap` short of its target. */
export function arrow([fromX, fromY]: Point, [toX, toY]: Point, className: string, gap = 14): Drawing {
  const length = Math.hypot(toX - fromX, toY - fromY);
  const angle = (Math.atan2(toY - fromY, toX - fromX) * 180) / Math.PI;
  const [start, end] = [Math.min(17, length / 3.5), Math.max(0, length - gap)];
  const bow = -length / 9;
  const headAngle = (Math.atan2(-bow, (end - start) / 2) * 180) / Math.PI / 2;
  return h(
    "g",
    { class: `arrow ${className}`, transform: `translate(${fromX} ${fromY}) rotate(${angle})` },
    h("path", { class: "shaft", d: `M${start} 0Q${(start + end) / 2} ${bow} ${end - 4} -1` }),
    h("path", {
      class: "head",
      d: "M2 0-8-5-6 0-8 5z",
      transform: `translate(${end} 0) rotate(${headAngle})`,
    }),
  );
}
