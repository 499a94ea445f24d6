/** The judger's sentences in stored files, in Chinese. A game's own are in its view. */
import type { GameView } from "../../games/view/game-view.ts";
import { PhraseBook, type Phrases } from "../../games/view/language.ts";

const JOINS: Phrases = {
  "{*first}; {*second}": "{*first}；{*second}",
  "in round {n}, {*event}": "第 {n} 回合，{*event}",
  "{*event} in round {n}": "第 {n} 回合，{*event}",
  "bot {seat} {*event}": "玩家 {seat} {*event}",
};

const FAULTS: Phrases = {
  "ran out of time (the limit is {n} ms): {*why}": "超时（时限 {n} 毫秒）：{*why}",
  "ran out of time (the limit is {n} ms)": "超时（时限 {n} 毫秒）",
  "it kept sending without reading the answers": "它不断发送消息，却不读取回复",
  "its last frame stops short after {n} bytes": "它的最后一个数据包在 {n} 字节后中断",
  "{*how} before its first message": "在发出第一条消息之前{*how}",
  "exited with code {n}": "退出，退出码为 {n}",
  "was ended by {signal}": "被 {signal} 终止",
  "closed its standard output": "关闭了标准输出",
  "could not start ({command}: no such program)": "无法启动（找不到程序 {command}）",
  "could not start ({command}: it is not an executable file)": "无法启动（{command} 不是可执行文件）",
  "could not start ({why})": "无法启动（{why}）",
  "sent a frame that is not UTF-8: {bytes}": "发送了不是 UTF-8 的数据包：{bytes}",
  "sent a frame of {n} bytes, over the limit of {limit}": "发送了 {n} 字节的数据包，超过上限 {limit}",
  "sent a little-endian length; a frame starts with a 4-byte big-endian one":
    "发送了小端序的长度；数据包应以 4 字节大端序长度开头",
  "printed {text} on standard output, which is for frames only; log to standard error":
    "向标准输出打印了 {text}；标准输出只用于数据包，日志请写到标准错误",
  "was stopped": "被手动停止",
  "threw {error}": "抛出了 {error}",
};

const RESCUES: Phrases = {
  "{hook}() threw {error}": "{hook}() 抛出了 {error}",
  "{hook}() returned without ending its turn.": "{hook}() 已返回，但没有结束回合。",
  "{hook}() returned a promise, and nothing after its first await will run. Operations block: remove async and await.":
    "{hook}() 返回了 Promise，第一个 await 之后的代码不会运行。操作是同步的：请删除 async 和 await。",
};

export const phraseBookOf = (views: readonly Pick<GameView, "phrases">[]): PhraseBook =>
  new PhraseBook(JOINS, FAULTS, RESCUES, ...views.map(({ phrases }) => phrases));
