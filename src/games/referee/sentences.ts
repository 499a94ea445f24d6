/**
 * All that the judger and its referees say of a fault. Stored files hold the English, and a page reads it back by
 * this list, in which the first sentence that fits is taken.
 */
import { fill, type Messages } from "../view/language.ts";

export const JOINS = {
  both: { en: "{*first}; {*second}", zh: "{*first}；{*second}" },
  inRound: { en: "in round {n}, {*event}", zh: "第 {n} 回合，{*event}" },
  bot: { en: "bot {seat} {*event}", zh: "玩家 {seat} {*event}" },
} as const satisfies Messages;

export const FAULTS = {
  timeoutBecause: {
    en: "ran out of time (the limit is {n} ms): {*why}",
    zh: "超时（时限 {n} 毫秒）：{*why}",
  },
  timeout: { en: "ran out of time (the limit is {n} ms)", zh: "超时（时限 {n} 毫秒）" },
  notReading: { en: "it kept sending without reading the answers", zh: "它不断发送消息，却不读取回复" },
  shortFrame: { en: "its last frame stops short after {n} bytes", zh: "它的最后一个数据包在 {n} 字节后中断" },
  sharedClock: {
    en: "{n} ms had gone before it was asked, since a logic restarts the clock only with a higher state",
    zh: "轮到它之前已用去 {n} 毫秒，因为只有 state 增大时逻辑才会重新计时",
  },
  owesMore: { en: "it answered, but the logic waited for more", zh: "它已回复，但逻辑还在等待后续消息" },
  beforeFirstMessage: { en: "{*how} before its first message", zh: "在发出第一条消息之前{*how}" },
  exited: { en: "exited with code {n}", zh: "退出，退出码为 {n}" },
  killed: { en: "was ended by {signal}", zh: "被 {signal} 终止" },
  closedOutput: { en: "closed its standard output", zh: "关闭了标准输出" },
  noProgram: { en: "could not start ({command}: no such program)", zh: "无法启动（找不到程序 {command}）" },
  notExecutable: {
    en: "could not start ({command}: it is not an executable file)",
    zh: "无法启动（{command} 不是可执行文件）",
  },
  cannotStart: { en: "could not start ({why})", zh: "无法启动（{why}）" },
  notUtf8: { en: "sent a frame that is not UTF-8: {bytes}", zh: "发送了不是 UTF-8 的数据包：{bytes}" },
  longFrame: {
    en: "sent a frame of {n} bytes, over the limit of {limit}",
    zh: "发送了 {n} 字节的数据包，超过上限 {limit}",
  },
  negativeLength: { en: "sent a frame with a negative length ({n})", zh: "发送了长度为负数（{n}）的数据包" },
  littleEndian: {
    en: "sent a little-endian length; a frame starts with a 4-byte big-endian one",
    zh: "发送了小端序的长度；数据包应以 4 字节大端序长度开头",
  },
  printed: {
    en: "printed {text} on standard output, which is for frames only; log to standard error",
    zh: "向标准输出打印了 {text}；标准输出只用于数据包，日志请写到标准错误",
  },
  stopped: { en: "was stopped", zh: "被手动停止" },
  threw: { en: "threw {error}", zh: "抛出了 {error}" },
  illegalAction: {
    en: "got the verdict IA (an illegal action) from the logic, after it sent {text}",
    zh: "发送 {text} 后被逻辑判为 IA（非法操作）",
  },
  verdict: {
    en: "got the verdict {verdict} from the logic, after it sent {text}",
    zh: "发送 {text} 后被逻辑判为 {verdict}",
  },
  logicEnded: { en: "the logic ended the game", zh: "逻辑结束了对局" },
} as const satisfies Messages;

/** `event` follows the bot's name. It has no round if it came before the game. */
export function sayOfBot(seat: number, event: string, round?: number): string {
  const deed = fill(JOINS.bot, { seat, event });
  return (round === undefined ? deed : fill(JOINS.inRound, { n: round, event: deed })).en;
}
