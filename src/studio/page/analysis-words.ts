/** What the pages and the reports say of an analysis. */
import type { Messages } from "../../games/view/language.ts";

export const ANALYSIS_WORDS = {
  chance: { en: "Chance to win", zh: "胜率" },
  worstTurns: { en: "Worst turns", zh: "最差回合" },
  noBadTurn: { en: "No turn cost 1% or more", zh: "没有损失达到 1% 的回合" },
  lossKey: {
    en: "How much of its chance of winning the side gave away in this turn",
    zh: "该方在本回合损失的胜率",
  },
  afterKey: { en: "The side's chance of winning after this turn", zh: "本回合之后该方的胜率" },
  cost: { en: "Cost", zh: "损失" },
  played: { en: "Played", zh: "实战" },
  forfeit: { en: "Lost by forfeit", zh: "被判负" },
  better: { en: "Better", zh: "更好的走法" },
  agrees: { en: "The search would play the same", zh: "搜索也会这样走" },
  noBetter: { en: "Nothing better was found. The search's own turn", zh: "没有找到更好的走法。搜索会走" },
  playsNow: { en: "{bot} now plays", zh: "{bot} 现在会走" },
  leftUndone: { en: "Left undone", zh: "漏掉了" },
  without: { en: "The same, but without", zh: "相同，但不要" },
  expectedReply: { en: "Expected reply", zh: "预计的应对" },
  failures: { en: "Where {bot} fails", zh: "{bot} 出错的回合" },
  failsHere: { en: "{bot} fails in this position", zh: "{bot} 在此局面出错" },
  saveTest: { en: "Save position and test", zh: "保存局面和测试" },
  isMended: { en: "{bot} does not repeat this mistake here.", zh: "{bot} 在这里不会再犯这个错误。" },
  saveTestKey: {
    en: "Saves two files. Put both in your project's src folder and run npm test.",
    zh: "将保存两个文件。把它们放进项目的 src 文件夹，然后运行 npm test。",
  },

  analysedGames: { en: "Analysed games", zh: "已分析的对局" },
  game: { en: "Game", zh: "对局" },
  result: { en: "Result", zh: "结果" },
  worstTurn: { en: "Worst turn", zh: "最差回合" },
  failureCount: { en: "Positions in which your bot fails: {count}", zh: "你的 AI 出错的局面：{count} 个" },
  cutOff: { en: "Cut off", zh: "回放中断" },

  cannotBeAsked: {
    en: "{bot} is not a project or a zip of this kit's version, so it is not asked what it would play.",
    zh: "{bot} 不是本版本工具包的项目或 zip，因此不会询问它的走法。",
  },
  playsOtherGame: {
    en: "{bot} plays {game}, so it is not asked what it would play.",
    zh: "{bot} 是 {game} 的 AI，因此不会询问它的走法。",
  },
  cannotBeAnalysed: {
    en: "{file} is a game of {game}, which cannot be analysed.",
    zh: "{file} 是 {game} 的对局，无法分析。",
  },
  hasNoRules: {
    en: "{file} was played under a logic, and an analysis needs the game's rules. Write them in your project's src/game.ts with defineGame, with a protocol for the logic's messages. Until then, view shows the messages.",
    zh: "{file} 是在逻辑程序下进行的对局，而分析需要游戏规则。请在项目的 src/game.ts 中用 defineGame 写出规则，并用 protocol 说明逻辑的消息。在此之前，可以用 view 查看消息。",
  },
  doesNotFitRules: {
    en: "{file} cannot be followed by the rules in src/game.ts. To see where they part from the logic: npm run check",
    zh: "src/game.ts 中的规则无法重现 {file}。要查看规则与逻辑程序的分歧，请运行：npm run check",
  },
  aboutFile: { en: "{file}: {text}", zh: "{file}：{text}" },
  stopped: {
    en: "Stopped after {done} of {count} replays.",
    zh: "共 {count} 个回放，分析完 {done} 个后停止。",
  },
} as const satisfies Messages;
