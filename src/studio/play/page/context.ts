/** What all parts of the page share. */
import { type ComponentChild, h } from "preact";
import { type Language, type PhraseBook, type Text, textIn } from "../../../games/view/language.ts";
import type { GameReport } from "./messages.ts";
import type { PlayState } from "./play-state.ts";
import type { PlayWords } from "./words.ts";

export interface Context {
  readonly state: PlayState;
  readonly report: GameReport;
  readonly language: Language;
  readonly words: PlayWords;
  readonly book: PhraseBook;
}

/** A button with one of the words on it. */
export function button(
  { words }: Context,
  name: { [Key in keyof PlayWords]: PlayWords[Key] extends string ? Key : never }[keyof PlayWords],
  onClick: (event: MouseEvent) => void,
  attributes: { disabled?: boolean; title?: string } = {},
): ComponentChild {
  return h("button", { key: name, class: "action", name, onClick, ...attributes }, words[name]);
}

/** The first line is the kit's sentence. The rest is a compiler's or a bot's, and stays as it is. */
export function message({ book, language }: Context, text: Text): ComponentChild {
  const [sentence, ...rest] = textIn(text, language).split("\n");
  return h("pre", {}, [book.say(sentence, language), ...rest.filter((line) => line !== "")].join("\n"));
}
