/** The tools' messages that can reach the page, in Chinese. A game's own are in its view. */
import type { GameView } from "../../games/view/game-view.ts";
import { PhraseBook, type Phrases } from "../../games/view/language.ts";

const JOINS: Phrases = {
  "{*first}; {*second}": "{*first}；{*second}",
  "in round {n}, {*event}": "第 {n} 回合，{*event}",
  "{*event} in round {n}": "第 {n} 回合，{*event}",
  "bot {seat} {*event}": "玩家 {seat} {*event}",
};

const FILES: Phrases = {
  "{file} is empty. {*advice}": "{file} 是空文件。{*advice}",
  "{file} is not a replay. {*advice}": "{file} 不是回放文件。{*advice}",
  "Take a file that a judger saved, or one downloaded from Saiblo.":
    "请选择评测器保存的或从 Saiblo 下载的文件。",
  "{file} cannot be shown: {*why}.": "{file} 无法显示：{*why}。",
  "{file} cannot be shown: {why}.": "{file} 无法显示：{why}。",
  "{file} is over {n} MB, too large to be shown.": "{file} 超过 {n} MB，无法显示。",
  "{file} cannot be read. Take a file, not a folder.": "无法读取 {file}。请选择文件，而不是文件夹。",
  "The replay is cut off in round {n}. What it has is shown.": "回放在第 {n} 回合中断，仅显示已有的部分。",
  "{file} is cut off or is not JSON.": "{file} 不完整，或不是 JSON。",
  "{file} is not a mind file.": "{file} 不是思考记录文件。",
  "{file} was written by a newer kit (version {n}). Upgrade this one.":
    "{file} 来自更新的工具包（版本 {n}），请升级。",
  "{file} is damaged at {key}.": "{file} 在 {key} 处损坏。",
  "This game is not in the page, nor in a {ending} folder beside it.":
    "本页中没有这场对局，旁边的 {ending} 文件夹中也没有。",
  "The page's copy of this game is damaged.": "本页中的这场对局已损坏。",
  "{file} is of another game.": "{file} 属于另一场对局。",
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

const ADVICE: Phrases = {
  "{bot} gives no chance of winning, so the default bot rates the turns, and gives its own where that is better.":
    "{bot} 不提供胜率，因此由默认 AI 评估各回合；默认 AI 的走法更好时，也会给出它的走法。",
  "{bot} does not search, {*so}": "{bot} 不进行搜索，{*so}",
  "{bot} is not a project or a zip of this kit's version, {*so}": "{bot} 不是本版本工具包的项目或 zip，{*so}",
  "{bot} threw {error}, so {*what}": "{bot} 抛出了 {error}，因此{*what}",
  "so {*what}": "因此{*what}",
  "the default bot thinks in its place.": "由默认 AI 代为思考。",
  "{file} is a game of {game}, which cannot be analysed.": "{file} 是 {game} 的对局，无法分析。",
};

export const phraseBookOf = (views: readonly Pick<GameView, "phrases">[]): PhraseBook =>
  new PhraseBook(JOINS, FILES, FAULTS, RESCUES, ADVICE, ...views.map(({ phrases }) => phrases));
