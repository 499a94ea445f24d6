import type { Language } from "../../games/view/language.ts";

const en = {
  otherLanguage: "中文",
  open: "Open…",
  drop: "Drop a replay here, with its .mind.json file if it has one",
  cannotOpen: "The file cannot be opened",
  mindLeftOut: "The bots' logs and plans are left out:",
  dismiss: "Dismiss",
  show: "Show",
  savePosition: "Save position",
  first: "Start",
  previousTurn: "Previous turn",
  previousStep: "Previous step",
  play: "Play",
  pause: "Pause",
  nextStep: "Next step",
  nextTurn: "Next turn",
  last: "End",
  speed: "Speed",
  opening: "Random opening, played by the judger",
  timeline: "Timeline",
  wins: "wins",
  draw: "Draw",
  score: "Score",
  plans: "Plans weighed",
  /** Why a bot planned again in mid-turn. */
  causes: {
    aura: "Planned again: an aura changed an attack value, and the judger does not say whom an aura has reached.",
    surprise: "Planned again: the judger sent another state than the bot expected.",
  },
  log: "Log",
  wholeLog: "Show the whole log",
  rescued: "The kit ended this turn for the bot",
  forfeited: "The bot forfeited",
  illegal: "Illegal actions in the search",
  badCells: "Marks that are not on the board",
  logFull: "The log is full, so what the bot printed in this turn is missing.",
  spaceBar: "Space",
  played: "played",
  illegalRest: "the rest is against the rules",
  unrated: "not rated",
  seesWin: "sees a win",
  seesLoss: "sees a loss",
  chanceKey: "The bot's chance of winning, as it sees it. ≤ means at most.",
  scoreKey: "The bot's own score: higher is better. ≤ means at most.",
  gameOver: "The game is over, so there is no position to play on from",
  nothing: "No operation",
  noMind: "Play a game with the kit's judger to see each turn's log, time, refusals and plans here.",
  nextTrouble: "Go to the next turn with a refusal or an error",
  allGames: "All games",
  game: "Game",
  result: "Result",
  bot: (seat: number) => `Bot ${seat}`,
  round: (round: number) => `Round ${round}`,
  refused: (count: number) => `${count} refused`,
  trouble: (count: number) => `${count} ${count === 1 ? "turn" : "turns"} with errors`,
  time: (ms: number) => `${ms} ms`,
  plansAfter: (count: number) => `Plans after operation ${count}`,
  partlyPlayed: (count: number) => `played up to step ${count}`,
  more: (count: number) => `and ${count} more`,
  searched: (depth: number, nodes: number) => `depth ${depth}, ${nodes.toLocaleString("en")} nodes`,
};

export type Words = typeof en;

const zh: Words = {
  otherLanguage: "English",
  open: "打开…",
  drop: "将回放文件拖到这里；如有 .mind.json 文件，请一并拖入",
  cannotOpen: "无法打开该文件",
  mindLeftOut: "未载入 AI 的日志与方案：",
  dismiss: "关闭",
  show: "查看",
  savePosition: "保存局面",
  first: "开局",
  previousTurn: "上一回合",
  previousStep: "上一步",
  play: "播放",
  pause: "暂停",
  nextStep: "下一步",
  nextTurn: "下一回合",
  last: "终局",
  speed: "速度",
  opening: "随机开局，由评测器代走",
  timeline: "时间轴",
  wins: "获胜",
  draw: "平局",
  score: "得分",
  plans: "候选方案",
  causes: {
    aura: "重新规划：光环改变了攻击力，而评测器不会告知光环加成过哪些单位。",
    surprise: "重新规划：评测器发来的局面与 AI 预计的不同。",
  },
  log: "日志",
  wholeLog: "显示全部日志",
  rescued: "工具包替 AI 结束了本回合",
  forfeited: "AI 被判负",
  illegal: "搜索中的非法操作",
  badCells: "不在棋盘上的标记",
  logFull: "日志已满，AI 在本回合的输出没有保留。",
  spaceBar: "空格",
  played: "已执行",
  illegalRest: "其余步骤不合规则",
  unrated: "未评分",
  seesWin: "预计获胜",
  seesLoss: "预计落败",
  chanceKey: "AI 估计的己方胜率。≤ 表示上限。",
  scoreKey: "AI 自己的评分，越高越好。≤ 表示上限。",
  gameOver: "对局已结束，没有可以继续的局面",
  nothing: "无操作",
  noMind: "用本工具包的评测器对局，即可在此查看每回合的日志、用时、被拒操作与候选方案。",
  nextTrouble: "跳到下一个有被拒操作或错误的回合",
  allGames: "全部对局",
  game: "对局",
  result: "结果",
  bot: (seat) => `玩家 ${seat}`,
  round: (round) => `第 ${round} 回合`,
  refused: (count) => `${count} 次操作被拒绝`,
  trouble: (count) => `${count} 个回合有错误`,
  time: (ms) => `${ms} 毫秒`,
  plansAfter: (count) => `第 ${count} 步之后的方案`,
  partlyPlayed: (count) => `执行到第 ${count} 步`,
  more: (count) => `另有 ${count} 项`,
  searched: (depth, nodes) => `深度 ${depth}，${nodes.toLocaleString("zh")} 个节点`,
};

export const WORDS: Readonly<Record<Language, Words>> = { en, zh };

const LANGUAGE_KEY = "miracle-kit.language";

/** A browser may deny a page its storage. The choice then lasts until the page is closed. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** For the `lang` of a page. */
export const languageTag = (language: Language): string => (language === "zh" ? "zh-CN" : "en");

export const rememberLanguage = (language: Language): void => storage()?.setItem(LANGUAGE_KEY, language);

/** The one chosen last, or else the first of the browser's languages that the page speaks. */
export function preferredLanguage(): Language {
  const tags = [storage()?.getItem(LANGUAGE_KEY) ?? "", ...navigator.languages];
  const known = tags.find((tag) => /^(en|zh)\b/i.test(tag));
  return known?.toLowerCase().startsWith("zh") ? "zh" : "en";
}
