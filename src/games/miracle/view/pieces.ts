import { h } from "preact";
import { type Kind, levelOf, nameOf } from "../cards/cards.ts";
import { CAMPS, type Camp, type UnitRef } from "../cards/names.ts";
import { AIR, type Cell, GROUND, type Layer, xOf, yOf } from "../engine/board.ts";
import { CAN_ATTACK, CAN_MOVE, HOLY_SHIELD, type State, WEARS_ANY_SHIELD } from "../engine/state.ts";
import type { Step } from "../replay/history.ts";
import { aurasOn } from "../replay/position.ts";
import type { Drawing } from "./art.ts";
import { campShape, glyph } from "./art.ts";
import { type Layout, type Point, translate } from "./layout.ts";

/** A unit as it is drawn, on the map or off it. */
export interface Piece {
  readonly id: number;
  readonly camp: Camp;
  readonly kind: Kind;
  readonly layer: Layer;
  readonly x: number;
  readonly y: number;
  readonly atk: number;
  readonly hp: number;
  readonly maxHp: number;
  /** It is the mover's, and has nothing left to do. */
  readonly isSpent?: boolean;
  readonly hasHolyShield?: boolean;
  readonly hasSalamanderShield?: boolean;
  readonly hasHolyLight?: boolean;
  readonly auras: number;
}

function pieceOf(state: State, unit: UnitRef): Piece {
  return {
    id: state.id(unit),
    camp: state.camp(unit),
    kind: state.kind(unit),
    layer: state.layer(unit),
    x: xOf(state.cell(unit)),
    y: yOf(state.cell(unit)),
    atk: state.atk(unit),
    hp: state.hp(unit),
    maxHp: state.maxHp(unit),
    isSpent: state.camp(unit) === state.mover && !state.has(unit, CAN_MOVE | CAN_ATTACK),
    hasHolyShield: state.has(unit, HOLY_SHIELD),
    hasSalamanderShield: state.has(unit, WEARS_ANY_SHIELD),
    hasHolyLight: state.holyLights(unit) !== 0,
    auras: aurasOn(state, unit).length,
  };
}

/** In the order of their layers, and the oldest first. */
export function piecesOf({ state, strays }: Step): Piece[] {
  const { atk, hp, flying } = state.cards;
  return [
    ...state.units().map((unit) => pieceOf(state, unit)),
    ...strays.map((stray) => {
      const { kind } = stray;
      return { ...stray, layer: flying[kind] as Layer, atk: atk[kind], maxHp: hp[kind], auras: 0 };
    }),
  ].sort((a, b) => a.layer - b.layer);
}

export const piecesOn = (pieces: readonly Piece[], cell: Cell): Piece[] =>
  pieces.filter(({ x, y }) => x === xOf(cell) && y === yOf(cell));

/** Two units in one cell are drawn this much smaller. */
const SHARING_SCALE = 0.72;
const BODY_RADIUS = 14.5;
const WINGS =
  "M-9-7Q-16-13-23-12Q-22-8-19-7Q-20-4-16-3Q-16 0-11 1zM9-7Q16-13 23-12Q22-8 19-7Q20-4 16-3Q16 0 11 1z";
const RAYS =
  "M0-21 3-15 10-18 10-11 18-10 15-3 21 0 15 3 18 10 10 11 10 18 3 15 0 21-3 15-10 18-10 11-18 10-15 3-21 0-15-3-18-10-10-11-10-18-3-15z";

/** Atk and hp share one plate, which stays in the cell so that a crowd can be read. Short of room, only hp is shown. */
function plate(layout: Layout, { atk, hp, maxHp, auras, hasHolyLight }: Piece, isSharing: boolean): Drawing {
  const number = (x: number, value: number): Drawing =>
    h("text", { x, ...(value > 9 && { textLength: 10, lengthAdjust: "spacingAndGlyphs" }) }, value);
  const zoom = layout.zoom / (isSharing ? SHARING_SCALE : 1);
  const hpClass = hp < maxHp ? "hp hurt" : "hp";
  if (layout.isCompact) {
    const width = hp > 9 ? 11 : 8;
    const badge = h("rect", { class: hpClass, x: -width / 2, y: -4.4, width, height: 8.8, rx: 2.5 });
    return h("g", { transform: `translate(8 10) scale(${zoom})` }, badge, number(0, hp));
  }
  return h(
    "g",
    { transform: `translate(0 11.7) scale(${zoom})` },
    h("path", { class: "atk", d: "M0-4.8h-10.8v9.6H0z" }),
    h("path", { class: hpClass, d: "M0-4.8h6.6a4.8 4.8 0 0 1 0 9.6H0z" }),
    (auras > 0 || hasHolyLight) && h("path", { class: "boost", d: "M-13.5-4.8l4-5.5 4 5.5z" }),
    number(-5.4, atk),
    number(5.4, hp),
  );
}

/** One small diamond for each level. */
function levelPips(level: number): string {
  const pip = (index: number): string => `M${6 * (index - (level - 1) / 2)} -17l3 3-3 3-3-3z`;
  return Array.from({ length: level }, (_, index) => pip(index)).join("");
}

/** Preact passes over a drawing that it has been given before. */
const emblems: Drawing[][][] = CAMPS.map(() => []);

/** A camp's shape with a creature and its level, round the origin. */
export function emblem(camp: Camp, kind: Kind): Drawing[] {
  emblems[camp][kind] ??= [
    h("path", { class: "body", d: campShape(camp, BODY_RADIUS) }),
    glyph(nameOf(kind), "translate(0 -2.2) scale(.8)"),
    h("path", { class: "pips", d: levelPips(levelOf(kind)) }),
  ];
  return emblems[camp][kind];
}

/** Where a piece stands. Two in one cell step apart. */
function placing(piece: Piece, [x, y]: Point, isSharing: boolean): string {
  const isFlying = piece.layer === AIR;
  if (!isSharing) return translate([x, isFlying ? y - 2 : y]);
  return `${translate(isFlying ? [x + 10, y - 11] : [x - 7, y + 4])} scale(${SHARING_SCALE})`;
}

/** The outer group is free to be animated. */
export function token(layout: Layout, piece: Piece, all: readonly Piece[]): Drawing {
  const { id, camp, x, y } = piece;
  const isSharing = all.some((other) => other.id !== id && other.x === x && other.y === y);
  return h(
    "g",
    { class: `token seat${camp}${piece.isSpent ? " spent" : ""}`, "data-id": id },
    h(
      "g",
      { transform: placing(piece, layout.at(x, y), isSharing) },
      piece.layer === AIR && h("path", { class: "wings", d: WINGS }),
      piece.hasHolyLight && h("path", { class: "rays", d: RAYS }),
      piece.hasHolyShield && h("circle", { class: "bubble", r: 19 }),
      ...emblem(camp, piece.kind),
      piece.hasSalamanderShield && glyph("SalamanderShield", "translate(14 -6) scale(.5)"),
      plate(layout, piece, isSharing),
    ),
  );
}

/** Flyers are drawn on top. Like pieces are kept together, so that after a jump most tokens change but little. */
export function tokens(layout: Layout, pieces: readonly Piece[]): Drawing[] {
  const group = (layer: Layer, camp: Camp): Drawing[] =>
    pieces
      .filter((piece) => piece.layer === layer && piece.camp === camp)
      .sort((a, b) => a.kind - b.kind)
      .map((piece) => token(layout, piece, pieces));
  return [GROUND, AIR].flatMap((layer) => CAMPS.map((camp) => h("g", {}, ...group(layer, camp))));
}
