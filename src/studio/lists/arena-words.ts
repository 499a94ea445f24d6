/** The words of an arena's report. */
import type { Language } from "../../games/view/language.ts";

const en = {
  bots: "Bots",
  everyBot: "All bots",
  trouble: "Trouble",
  all: "All",
  troubled: "With trouble",
  notKept: "A game without a link has no replay that this page can show.",
  won: (bot: string) => `Won by ${bot}`,
  lost: (bot: string) => `Lost by ${bot}`,
  count: (count: number) => `${count.toLocaleString("en")} ${count === 1 ? "game" : "games"}`,
  plot: (anchor: string) => `Elo against ${anchor} over rated games, with 95% intervals:`,
  again: "To play a game again, give its number:",
};

const zh: typeof en = {
  bots: "AI",
  everyBot: "全部 AI",
  trouble: "问题",
  all: "全部",
  troubled: "有问题",
  notKept: "没有链接的对局没有可在本页显示的回放。",
  won: (bot) => `${bot} 获胜`,
  lost: (bot) => `${bot} 落败`,
  count: (count) => `共 ${count} 局`,
  plot: (anchor) => `相对于 ${anchor} 的 Elo 随局数的变化，及 95% 置信区间：`,
  again: "要重新进行某一局，请填入它的编号：",
};

export const ARENA_WORDS: Readonly<Record<Language, typeof en>> = { en, zh };
