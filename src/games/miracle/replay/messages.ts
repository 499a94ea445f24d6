import type { Messages } from "../../view/language.ts";

/** What is wrong with a replay, or with one of its steps. */
export const REPLAY_MESSAGES = {
  foreign: { en: "it is not a replay of Miracle", zh: "它不是神迹之战的回放" },
  tooLarge: {
    en: "it is over 4 MB, which no replay of Miracle is",
    zh: "它超过 4 MB，神迹之战的回放不会这么大",
  },
  tooLong: { en: "it has over 20,000 operations", zh: "它有超过 20,000 步操作" },
  noDecks: {
    en: "it is cut off or damaged before the decks, so there is nothing to show",
    zh: "它在选择卡组之前就已中断或损坏，没有可显示的内容",
  },
  wonEarly: {
    en: "bot {winner} won before the decks were chosen, so there is nothing to show",
    zh: "玩家 {winner} 在选定卡组之前就已获胜，没有可显示的内容",
  },
  noPosition: {
    en: "it goes on from a saved position in round {round}, which is in its .mind.json file; keep the two together",
    zh: "它从第 {round} 回合保存的局面开始，该局面在它的 .mind.json 文件中；请把两个文件放在一起",
  },
  strangeRows: { en: "no operation of the rules writes these rows", zh: "规则中没有操作会产生这些记录" },
  over: { en: "the game is already over", zh: "对局已经结束" },
  otherResult: {
    en: "by these cards the operation has another result",
    zh: "按这套卡牌数据，该操作的结果不同",
  },
} as const satisfies Messages;
