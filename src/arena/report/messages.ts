/** What a report says, in a terminal and on a page. */
import type { Messages } from "../../games/view/language.ts";

export const HEADINGS = {
  interval: { en: "95% interval", zh: "95% 置信区间" },
  wins: { en: "wins", zh: "胜" },
  losses: { en: "losses", zh: "负" },
  draws: { en: "draws", zh: "平" },
  crashes: { en: "crashes", zh: "崩溃" },
  timeouts: { en: "timeouts", zh: "超时" },
  rescues: { en: "rescues", zh: "代为结束回合" },
  refused: { en: "refused", zh: "被拒操作" },
  illegal: { en: "illegal", zh: "非法动作" },
  bot: { en: "bot", zh: "AI" },
  versus: { en: "vs {rank}", zh: "对 {rank}" },
} as const satisfies Messages;

export const VERDICTS = {
  none: { en: "none", zh: "无" },
  infinite: { en: "{sign}inf", zh: "{sign}∞" },
  range: { en: "{low} to {high}", zh: "{low} 至 {high}" },
  rated: { en: "{claim}: {elo} Elo (95%: {range}).", zh: "{claim}：{elo} Elo（95%：{range}）。" },
  undecided: {
    en: "The test has not yet decided whether {first} is stronger than {second}",
    zh: "检验尚未确定 {first} 是否强于 {second}",
  },
  passed: { en: "The test passed. {claim}", zh: "检验通过。{claim}" },
  failed: { en: "The test failed. {claim}", zh: "检验未通过。{claim}" },
  stronger: { en: "{first} is stronger than {second}", zh: "{first} 强于 {second}" },
  weaker: { en: "{first} is weaker than {second}", zh: "{first} 弱于 {second}" },
  notStronger: {
    en: "{first} is not {elo} Elo stronger than {second}",
    zh: "{first} 比 {second} 强不到 {elo} Elo",
  },
  notWeaker: {
    en: "{first} is not {elo} Elo weaker than {second}",
    zh: "{first} 比 {second} 弱不到 {elo} Elo",
  },
  alike: {
    en: "These games cannot tell {first} from {second}",
    zh: "这些对局无法区分 {first} 与 {second} 的强弱",
  },
  leads: { en: "{name} leads. It {claims}.", zh: "{name} 领先。它{claims}。" },
  gauntlet: { en: "{name} {claims}.", zh: "{name} {claims}。" },
  further: { en: "{claims}; it {claim}", zh: "{claims}；{claim}" },
  above: { en: "is stronger than {names}", zh: "强于 {names}" },
  below: { en: "is weaker than {names}", zh: "弱于 {names}" },
  level: { en: "cannot yet be told from {names}", zh: "与 {names} 尚难分强弱" },
  noPairs: {
    en: "No pair of games has been finished, so there is nothing to rate.",
    zh: "还没有完成任何一对对局，无法评分。",
  },
  repeats: {
    en: "No rating: the games are not independent, as {repeats} of the {games} repeat an earlier one. {cure}",
    zh: "无法评分：{games} 局中有 {repeats} 局与之前的对局完全相同。{cure}",
  },
  addPositions: {
    en: "Add positions, or play just one pair from each.",
    zh: "请增加局面，或每个局面只下一对。",
  },
  addChance: { en: "Let a bot make some choices by chance.", zh: "请让 AI 的部分选择带有随机性。" },
  addOpening: {
    en: "Vary them with --opening-turns {turns}.",
    zh: "请用 --opening-turns {turns} 使对局有所不同。",
  },
  keptSeats: {
    en: "{verdict} Each bot kept its seat, so between the seats this includes any edge of the role. Mean scores: {scores}.",
    zh: "{verdict}双方未交换座位，因此结果包含座位本身的优势。平均得分：{scores}。",
  },
  byMargin: {
    en: "{verdict} Each pair went to the higher score, not to the winners. Mean scores: {scores}.",
    zh: "{verdict}每一对对局按总得分而非胜负计分。平均得分：{scores}。",
  },
} as const satisfies Messages;

export const NOTES = {
  logic: { en: "Played by the official rules: the logic refereed", zh: "按官方规则对局：由游戏逻辑裁判" },
  project: {
    en: "Played by the project's own rules, with no logic",
    zh: "按本项目自己的规则对局，未启动游戏逻辑",
  },
  seats: {
    en: "Two bots shared the {seats} seats of each game, and the winning seat's bot won it",
    zh: "每局由两个 AI 分坐 {seats} 个座位，获胜座位所属的 AI 赢得该局",
  },
  maxRounds: {
    en: "Games were cut short after {rounds} rounds, and then the scores decided",
    zh: "对局在 {rounds} 回合后截止，按得分定胜负",
  },
  unequalStarts: {
    en: "In {count} of the {pairs} pairs the logic gave one seed two starts, so the luck of the start does not cancel, and the interval is wider",
    zh: "{pairs} 对对局中有 {count} 对，游戏逻辑对同一个种子给出了不同的开局，开局的运气无法抵消，置信区间因此更宽",
  },
} as const satisfies Messages;
