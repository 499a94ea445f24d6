import type { Messages } from "../../view/language.ts";

/** Why a replay cannot be read. */
export const REPLAY_MESSAGES = {
  foreign: { en: "This is not a Battle Tetris replay.", zh: "这不是对战俄罗斯方块的回放。" },
  tooLarge: {
    en: "The replay is over the limit of {limit} MB. Play a shorter game.",
    zh: "回放超过 {limit} MB 的上限。请进行一场较短的对局。",
  },
  version: {
    en: "The replay has version {version}, and this kit reads version {ours}. Upgrade the kit.",
    zh: "回放的版本是 {version}，本工具包只能读取版本 {ours}。请升级工具包。",
  },
  cutOff: {
    en: "The replay is cut off before its first round. Copy the whole file, or play the game again.",
    zh: "回放在第一回合之前中断。请复制完整的文件，或重新对局。",
  },
  damaged: {
    en: "The replay is damaged: line {line} {what}. Play the game again to get a new one.",
    zh: "回放已损坏：第 {line} 行{what}。请重新对局。",
  },
  noHeader: { en: "is not a header", zh: "不是文件头" },
  noMoves: { en: "is not a move for each player", zh: "不是每位玩家各一步的走法" },
  afterEnd: { en: "comes after the game has ended", zh: "出现在对局结束之后" },
  otherResult: { en: "gives a result that the moves do not lead to", zh: "的结果与走法不符" },
} as const satisfies Messages;
