/** The words and figures round the board: each player's two cards, and what is under the pointer. */
import { type Child, html, seatName } from "../../viewer/page/dom.ts";
import { type Cell, MIRACLE_HP, posOf } from "../core/board.ts";
import { type Cards, levelOf, nameOf } from "../core/cards.ts";
import { type Camp, CREATURE_NAMES } from "../core/names.ts";
import { isOver, scoreOf } from "../core/outcome.ts";
import { describePlayer } from "../core/position.ts";
import type { SavedPlayer } from "../core/position-file.ts";
import type { State } from "../core/state.ts";
import { MANA_LIMIT } from "../core/turn.ts";
import { icon } from "./art.ts";
import { posText } from "./captions.ts";
import type { Piece } from "./pieces.ts";
import { terrainName } from "./terrain.ts";
import type { CardName, Words } from "./words.ts";

const pips = (count: number, className: string): HTMLElement[] =>
  Array.from({ length: count }, () => html("i", { class: className }));

const gauge = (name: string, value: string | number, ...drawing: Child[]): HTMLElement =>
  html("div", { class: "gauge" }, html("span", {}, name), html("div", {}, ...drawing), html("b", {}, value));

const cardRow = (name: CardName, words: Words, ...rest: Child[]): HTMLElement =>
  html("div", { class: "row" }, icon(name), html("span", {}, words.cards[name]), html("div", {}, ...rest));

function deckRows(state: State, { artifact, slots }: SavedPlayer, words: Words): HTMLElement[] {
  const artifactText = `${words.artifactStates[artifact.state]} ${artifact.coolDown || ""}`;
  return [
    cardRow(artifact.name, words, html("em", { class: artifact.state === "Ready" && "ready" }, artifactText)),
    ...slots.map(({ type, free, cooling }) => {
      const inPlay = state.cards.slotCount(CREATURE_NAMES.indexOf(type), state.round) - free - cooling.length;
      const waiting = cooling.map((turns) => html("i", { class: "cooling" }, turns));
      return cardRow(type, words, ...pips(free, "full"), ...pips(inPlay, "hollow"), ...waiting);
    }),
  ];
}

export function playerCards(state: State, camp: Camp, name: string, words: Words): HTMLElement[] {
  const player = describePlayer(state, camp);
  const hp = Math.max(0, player.miracleHp);
  const [mana, maxMana] = [player.mana, player.maxMana].map((value) => Math.min(value, MANA_LIMIT));
  const isMoving = state.mover === camp && !isOver(state);
  const bar = html("div", { class: "bar" }, html("div", { style: `width:${(100 * hp) / MIRACLE_HP}%` }));
  return [
    html(
      "div",
      { class: `card status seat${camp}${isMoving ? " moving" : ""}` },
      html("header", {}, seatName(camp, name), isMoving && html("em", {}, words.toMove)),
      gauge(words.miracle, hp, bar),
      gauge(
        words.mana,
        `${player.mana}/${player.maxMana}`,
        ...pips(mana, "full"),
        ...pips(maxMana - mana, "hollow"),
      ),
      gauge(words.score, scoreOf(state, camp)),
    ),
    html("div", { class: `card deck seat${camp}`, title: words.slotKey }, ...deckRows(state, player, words)),
  ];
}

function pieceDetails(piece: Piece, cards: Cards, words: Words): HTMLElement {
  const { id, kind, camp, atk, hp, maxHp, auras } = piece;
  const figures = [
    `${words.atk} ${atk}`,
    `${words.hp} ${hp}/${maxHp}`,
    `${words.range} ${cards.minRange[kind]}–${cards.maxRange[kind]}`,
    `${words.speed} ${cards.maxMove[kind]}`,
  ];
  const traits = [
    cards.flying[kind] && words.flying,
    auras > 0 && `${words.aura} ×${auras}`,
    piece.hasHolyLight && words.cards.HolyLight,
    piece.hasSalamanderShield && words.cards.SalamanderShield,
    piece.hasHolyShield && words.holyShield,
  ].filter(Boolean);
  return html(
    "div",
    {},
    seatName(camp, `${words.cards[nameOf(kind)]} #${id} · ${words.level(levelOf(kind))}`),
    html("div", {}, figures.join(" · ")),
    html("em", {}, traits.join(" · ")),
  );
}

/** `pieces` are those on the cell. */
export function cellDetails(cell: Cell, pieces: readonly Piece[], cards: Cards, words: Words): HTMLElement[] {
  return [
    html("div", {}, html("b", {}, posText(posOf(cell))), " ", terrainName(cell, words)),
    ...pieces.map((piece) => pieceDetails(piece, cards, words)),
  ];
}
