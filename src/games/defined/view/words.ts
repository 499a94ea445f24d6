import type { Messages, Phrases } from "../../view/language.ts";

export const WORDS = {
  title: { en: "Your game", zh: "你的游戏" },
  start: { en: "The game begins", zh: "对局开始" },
  unseen: { en: "A move that you do not see", zh: "你看不到的一步" },
  score: { en: "Score", zh: "得分" },
  toMove: { en: "to move", zh: "行动中" },
  state: { en: "State", zh: "状态" },
  board: { en: "Board", zh: "棋盘" },
  drawFailed: { en: "draw() in src/game.ts failed: {why}", zh: "src/game.ts 中的 draw() 出错：{why}" },
  rulesDiffer: {
    en: "The rules in src/game.ts have changed, and give another game from round {round} on. Only what comes before is shown.",
    zh: "src/game.ts 中的规则已改变，从第 {round} 回合起与这场对局不符。仅显示之前的部分。",
  },
  startDiffers: {
    en: "the rules in src/game.ts have changed since it was played, and give another start. Play a new game, or go back to the rules of that time",
    zh: "src/game.ts 中的规则在这场对局之后已改变，开局不再相同。请重新对局，或恢复当时的规则",
  },
  logicDiffers: {
    en: "The rules in src/game.ts do not give the logic's game from round {round} on. Only what comes before is shown; view --messages shows it all, and check finds the cause.",
    zh: "从第 {round} 回合起，src/game.ts 中的规则与逻辑的对局不符。仅显示之前的部分；view --messages 可显示全部消息，check 可查找原因。",
  },
  onlyMessages: {
    en: "The game in src/game.ts cannot follow these messages, so they are shown as they are. {why}",
    zh: "src/game.ts 中的游戏无法读取这些消息，因此按原样显示。{why}",
  },
} as const satisfies Messages;

/** The referee's reasons, as replays and results store them. */
export const PHRASES: Phrases = {
  "the rules ended the game": "对局按规则结束",
  "cut short after {n} rounds": "{n} 回合后提前结束",
  "sent {text}, which is no list of moves. Only a bot on defineGame can play without the logic":
    "发送了 {text}，这不是走法列表。只有基于 defineGame 的 AI 才能脱离逻辑对局",
};
