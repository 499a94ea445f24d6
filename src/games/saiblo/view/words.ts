import type { Messages } from "../../view/language.ts";

export const WORDS = {
  title: { en: "Messages", zh: "消息" },
  to: { en: "the logic sends", zh: "逻辑发送" },
  from: { en: "answers", zh: "回复" },
  time: { en: "{ms} ms", zh: "{ms} 毫秒" },
  times: { en: "Time (ms)", zh: "用时（毫秒）" },
  counts: { en: "{sent} sent, {heard} heard", zh: "发出 {sent} 条，收到 {heard} 条" },
  key: {
    en: "Marked: what differs from the last message of its kind.",
    zh: "高亮部分：与上一条同类消息不同之处。",
  },
  fault: {
    en: "Bot {seat} got the verdict {verdict} in round {round}.",
    zh: "玩家 {seat} 在第 {round} 回合被判 {verdict}。",
  },
  cut: {
    en: "The game was too long to keep, so its later messages are missing.",
    zh: "对局过长，之后的消息没有保留。",
  },
  needsRules: {
    en: "it holds only the moves of a game, and needs the src/game.ts that it was played by. Run view in that project",
    zh: "它只记录了走法，需要对局时所用的 src/game.ts。请在那个项目中运行 view",
  },
  empty: { en: "it has no messages", zh: "其中没有消息" },
} as const satisfies Messages;
