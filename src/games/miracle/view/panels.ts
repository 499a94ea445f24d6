/** The words and numbers round the board: each player's two cards, and what is under the pointer. */
import { h } from "preact";
import { useMemo } from "preact/hooks";
import { seatName } from "../../view/game-view.ts";
import { type Cards, levelOf, nameOf } from "../cards/cards.ts";
import { type Camp, CREATURE_NAMES } from "../cards/names.ts";
import { type Cell, MIRACLE_HP, posOf } from "../engine/board.ts";
import { isOver, scoreOf } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { MANA_LIMIT } from "../engine/turn.ts";
import { describePlayer } from "../replay/position.ts";
import type { SavedPlayer } from "../replay/position-file.ts";
import type { Drawing } from "./art.ts";
import { icon } from "./art.ts";
import { posText } from "./captions.ts";
import type { Piece } from "./pieces.ts";
import { terrainName } from "./terrain.ts";
import type { CardName, Words } from "./words.ts";

const pips = (count: number, className: string): Drawing[] =>
  Array.from({ length: count }, () => h("i", { class: className }));

/** Two paths, which a browser lays out faster than a box for each point. */
function manaBar(mana: number, maxMana: number): Drawing {
  const points = (from: number, to: number): string =>
    Array.from({ length: to - from }, (_, index) => `M${8 * (from + index) + 2.5} .5h5l-2 7h-5z`).join("");
  return h(
    "svg",
    { class: "mana", viewBox: `0 0 ${8 * MANA_LIMIT} 8`, preserveAspectRatio: "none" },
    h("path", { class: "full", d: points(0, mana) }),
    h("path", { d: points(mana, maxMana) }),
  );
}

const gauge = (name: string, value: string | number, ...drawing: Drawing[]): Drawing =>
  h("div", { class: "gauge" }, h("span", {}, name), h("div", {}, ...drawing), h("b", {}, value));

/** Preact passes over a drawing that it has been given before. */
const Icon = ({ name }: { name: CardName }): Drawing => useMemo(() => icon(name), [name]);

const cardRow = (name: CardName, words: Words, ...rest: Drawing[]): Drawing =>
  h("div", { class: "row" }, h(Icon, { name }), h("span", {}, words.cards[name]), h("div", {}, ...rest));

function deckRows(state: State, { artifact, slots }: SavedPlayer, words: Words): Drawing[] {
  const artifactText = `${words.artifactStates[artifact.state]} ${artifact.coolDown || ""}`;
  return [
    cardRow(
      artifact.name,
      words,
      h("em", { class: artifact.state === "Ready" ? "ready" : undefined }, artifactText),
    ),
    ...slots.map(({ type, free, cooling }) => {
      const inPlay = state.cards.slotCount(CREATURE_NAMES.indexOf(type), state.round) - free - cooling.length;
      const waiting = cooling.map((turns) => h("i", { class: "cooling" }, turns));
      return cardRow(type, words, ...pips(free, "full"), ...pips(inPlay, "hollow"), ...waiting);
    }),
  ];
}

/** `isNear` is for the camp at the bottom of the board, or on its left if it is upright. */
export function playerCards(
  state: State,
  camp: Camp,
  name: string,
  words: Words,
  isNear: boolean,
): Drawing[] {
  const side = `seat${camp} ${isNear ? "near" : "far"}`;
  const player = describePlayer(state, camp);
  const hp = Math.max(0, player.miracleHp);
  const [mana, maxMana] = [player.mana, player.maxMana].map((value) => Math.min(value, MANA_LIMIT));
  const isMoving = state.mover === camp && !isOver(state);
  const bar = h("div", { class: "bar" }, h("div", { style: `width:${(100 * hp) / MIRACLE_HP}%` }));
  return [
    h(
      "div",
      { class: `card status ${side}${isMoving ? " moving" : ""}` },
      h("header", {}, seatName(camp, name), isMoving && h("em", {}, words.toMove)),
      gauge(words.miracle, hp, bar),
      gauge(words.mana, `${player.mana}/${player.maxMana}`, manaBar(mana, maxMana)),
      gauge(words.score, scoreOf(state, camp)),
    ),
    h("div", { class: `card deck ${side}`, title: words.slotKey }, ...deckRows(state, player, words)),
  ];
}

type Stats = Pick<Piece, "kind" | "atk" | "hp" | "maxHp">;

export function statsText({ kind, atk, hp, maxHp }: Stats, cards: Cards, words: Words): string {
  return [
    `${words.atk} ${atk}`,
    `${words.hp} ${hp}/${maxHp}`,
    `${words.range} ${cards.minRange[kind]}–${cards.maxRange[kind]}`,
    `${words.speed} ${cards.maxMove[kind]}`,
  ].join(" · ");
}

export function pieceDetails(piece: Piece, cards: Cards, words: Words): Drawing {
  const { id, kind, camp, auras } = piece;
  const traits = [
    cards.flying[kind] && words.flying,
    auras > 0 && `${words.aura} ×${auras}`,
    piece.hasHolyLight && words.cards.HolyLight,
    piece.hasSalamanderShield && words.cards.SalamanderShield,
    piece.hasHolyShield && words.holyShield,
  ].filter(Boolean);
  return h(
    "div",
    {},
    seatName(camp, `${words.cards[nameOf(kind)]} #${id} · ${words.level(levelOf(kind))}`),
    h("div", {}, statsText(piece, cards, words)),
    h("em", {}, traits.join(" · ")),
  );
}

/** `pieces` are those on the cell. */
export function cellDetails(cell: Cell, pieces: readonly Piece[], cards: Cards, words: Words): Drawing[] {
  return [
    h("div", {}, h("b", {}, posText(posOf(cell))), " ", terrainName(cell, words)),
    ...pieces.map((piece) => pieceDetails(piece, cards, words)),
  ];
}
