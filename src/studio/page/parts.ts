/** What all parts of the page share: its context, and a few small elements. */
import { type ComponentChild, type ComponentChildren, h } from "preact";
import { useState } from "preact/hooks";
import { seatName } from "../../games/view/game-view.ts";
import type { Language, PhraseBook } from "../../games/view/language.ts";
import type { Playback } from "./playback.ts";
import type { Words } from "./words.ts";

/** The game on show, and the language that it is shown in. */
export interface Screen {
  readonly playback: Playback;
  /** The bots' names, by seat. */
  readonly names: readonly string[];
  readonly language: Language;
  readonly words: Words;
  readonly book: PhraseBook;
}

export const section = (
  kind: string,
  title: ComponentChildren,
  ...content: ComponentChildren[]
): ComponentChild => h("section", { class: kind }, h("h3", {}, title), ...content);

export function notice(words: Words, onClose: () => void, ...content: ComponentChildren[]): ComponentChild {
  const close = h("button", { "aria-label": words.dismiss, onClick: onClose }, "×");
  return h("div", { class: "notice", role: "alert" }, h("span", {}, ...content), close);
}

interface FoldProps {
  /** The button's text. */
  readonly more: string;
  readonly content: (isOpen: boolean) => ComponentChildren;
}

/** Shows a part until its button is pressed, so that any turn is drawn within a frame. */
export function Fold({ more, content }: FoldProps): ComponentChildren {
  const [isOpen, setOpen] = useState(false);
  return [content(isOpen), !isOpen && h("button", { class: "more", onClick: () => setOpen(true) }, more)];
}

/** The first items, and a button that brings the rest. It folds again in another round. */
export function firstOf<Item>(
  { playback, words }: Screen,
  items: readonly Item[],
  count: number,
  show: (item: Item, index: number) => ComponentChild,
): ComponentChildren {
  if (items.length <= count) return items.map(show);
  return h(Fold, {
    key: playback.round,
    more: words.more(items.length - count),
    content: (isOpen) => (isOpen ? items : items.slice(0, count)).map(show),
  });
}

/** What led to a step, after the sign of the seat that did it. */
export function stepCaption(
  { playback, language }: Pick<Screen, "playback" | "language">,
  step: number,
): ComponentChild {
  const { recording } = playback;
  const seat = recording.seatAt?.(step);
  return [seat !== undefined && seatName(seat, ""), recording.caption(step, language)];
}
