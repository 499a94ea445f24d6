/** The pages' languages. What a page says has a key, and a text in each. */
import { InputError } from "../../game.ts";

export type Language = "en" | "zh";
export type Label = Readonly<Record<Language, string>>;
/** A string is the same in every language, as what a user wrote is. */
export type Text = string | Label;

export const textIn = (text: Text, language: Language): string =>
  typeof text === "string" ? text : text[language];

/** Messages by their keys, to be declared `as const satisfies Messages`. `{name}` is a blank for `fill`. */
export type Messages = Readonly<Record<string, Label>>;

type BlanksOf<Template> = Template extends `${string}{${infer Name}}${infer Rest}`
  ? (Name extends `*${infer Bare}` ? Bare : Name) | BlanksOf<Rest>
  : never;

/** A message with its blanks filled in. */
export function fill<const Message extends Label>(
  message: Message,
  values: Readonly<Record<BlanksOf<Message["en"] | Message["zh"]>, Text | number>>,
): Label {
  const filled = (language: Language): string =>
    message[language].replace(/\{\*?(\w+)\}/g, (_, name: keyof typeof values) => {
      const value: Text | number = values[name];
      return typeof value === "number" ? String(value) : textIn(value, language);
    });
  return { en: filled("en"), zh: filled("zh") };
}

/** An InputError that a page can say in its own language. */
export class LabelledError extends InputError {
  readonly label: Label;

  constructor(label: Label) {
    super(label.en);
    this.label = label;
  }
}

/** Throws again what is no InputError. */
export function textOfError(error: unknown): Text {
  if (!(error instanceof InputError)) throw error;
  return error instanceof LabelledError ? error.label : error.message;
}

/**
 * For stored files, which hold plain English: Chinese sentences by their English ones; the first that fits is taken.
 * `{name}` stands for any text, which is
 * kept, `{*name}` for text that must be in the book too, and `{n}`, `{id}` or `{seat}` for a whole number.
 */
export type Phrases = Readonly<Record<string, string>>;

export const phrasesOf = (messages: Messages): Phrases =>
  Object.fromEntries(Object.values(messages).map(({ en, zh }) => [en, zh]));

/** Longer than any of our sentences. It bounds the time that matching takes. */
const MAX_LENGTH = 600;
const BLANK = /\{(\*?\w+)\}/g;
const NUMBERS = ["n", "id", "seat"];

interface Entry {
  readonly pattern: RegExp;
  readonly blanks: readonly string[];
  readonly chinese: string;
}

function entryOf([english, chinese]: [string, string]): Entry {
  const parts = english.split(BLANK).map((part, index) => {
    if (index % 2 === 0) return part.replace(/[^\w ]/g, "\\$&");
    return NUMBERS.includes(part) ? "(-?\\d+)" : "(.+?)";
  });
  const blanks = [...english.matchAll(BLANK)].map(([, name]) => name);
  return { pattern: new RegExp(`^${parts.join("")}$`, "s"), blanks, chinese };
}

export class PhraseBook {
  private readonly parts: readonly Phrases[];
  /** Made at the first look-up, which an English page never needs. */
  private entries: readonly Entry[] | undefined;

  constructor(...parts: readonly Phrases[]) {
    this.parts = parts;
  }

  /** What the book lacks stays in English. */
  say(text: Text, language: Language): string {
    if (typeof text !== "string") return text[language];
    return (language === "zh" && text.length <= MAX_LENGTH && this.lookUp(text)) || text;
  }

  private lookUp(english: string): string | undefined {
    this.entries ??= this.parts.flatMap((phrases) => Object.entries(phrases)).map(entryOf);
    for (const { pattern, blanks, chinese } of this.entries) {
      const found = pattern.exec(english)?.slice(1);
      const filled = found?.map((text, index) => (blanks[index].startsWith("*") ? this.lookUp(text) : text));
      if (!filled?.every((text) => text !== undefined)) continue;
      return chinese.replace(BLANK, (_, name: string) => filled[blanks.indexOf(name)]);
    }
    return undefined;
  }
}
