/** The page's languages. Stored files and the tools speak English, which a phrase book turns into Chinese. */

export type Language = "en" | "zh";
export type Label = Readonly<Record<Language, string>>;

/**
 * Chinese sentences by their English ones; the first that fits is taken. `{name}` stands for any text, which is
 * kept, `{*name}` for text that must be in the book too, and `{n}`, `{id}` or `{seat}` for a whole number.
 */
export type Phrases = Readonly<Record<string, string>>;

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
  say(english: string, language: Language): string {
    return (language === "zh" && english.length <= MAX_LENGTH && this.lookUp(english)) || english;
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
