/** The words of an arena's report, and its tables and verdicts in Chinese. */
import { type Language, PhraseBook } from "../../games/view/language.ts";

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

const TABLES = {
  "95% interval": "95% 置信区间",
  wins: "胜",
  losses: "负",
  draws: "平",
  crashes: "崩溃",
  timeouts: "超时",
  rescues: "代为结束回合",
  refused: "被拒操作",
  illegal: "非法动作",
  bot: "AI",
  none: "无",
  "vs {n}": "对 {n}",
};

const VERDICTS = {
  "{*verdict} Each bot kept its seat, so between the seats this includes any edge of the role. Mean scores: {scores}.":
    "{*verdict}双方未交换座位，因此结果包含座位本身的优势。平均得分：{scores}。",
  "No pair of games has been finished, so there is nothing to rate.": "还没有完成任何一对对局，无法评分。",
  "No rating: the games are not independent, as {n} of the {games} repeat an earlier one. {*cure}":
    "无法评分：{games} 局中有 {n} 局与之前的对局完全相同。{*cure}",
  "Add positions, or play just one pair from each.": "请增加局面，或每个局面只下一对。",
  "Let a bot make some choices by chance.": "请让 AI 的部分选择带有随机性。",
  "Vary them with {flag}.": "请用 {flag} 使对局有所不同。",
  "{*claim}: {elo} Elo (95%: {low} to {high}).": "{*claim}：{elo} Elo（95%：{low} 至 {high}）。",
  "The test has not yet decided whether {a} is stronger than {b}": "检验尚未确定 {a} 是否强于 {b}",
  "The test passed. {*claim}": "检验通过。{*claim}",
  "The test failed. {*claim}": "检验未通过。{*claim}",
  "These games cannot tell {a} from {b}": "这些对局无法区分 {a} 与 {b} 的强弱",
  "{a} is not {n} Elo weaker than {b}": "{a} 比 {b} 弱不到 {n} Elo",
  "{a} is not {n} Elo stronger than {b}": "{a} 比 {b} 强不到 {n} Elo",
  "{a} leads. It {*claims}.": "{a} 领先。它{*claims}。",
  "{*claims}.": "{*claims}。",
  "{*first}; it {*second}": "{*first}；{*second}",
  "{a} is stronger than {b}": "{a} 强于 {b}",
  "{a} is weaker than {b}": "{a} 弱于 {b}",
  "{a} cannot yet be told from {b}": "{a} 与 {b} 尚难分强弱",
  "is stronger than {b}": "强于 {b}",
  "is weaker than {b}": "弱于 {b}",
  "cannot yet be told from {b}": "与 {b} 尚难分强弱",
  "{low} to {high}": "{low} 至 {high}",
};

export const ARENA_BOOK = new PhraseBook(TABLES, VERDICTS);
