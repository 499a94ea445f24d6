/** The judger's sentences in stored files, in Chinese. A game's own are in its view. */
import { FAULTS, JOINS } from "../../games/referee/sentences.ts";
import type { GameView } from "../../games/view/game-view.ts";
import { PhraseBook, type Phrases, phrasesOf } from "../../games/view/language.ts";

/** Games say when, and earlier versions said who gave a verdict. */
const OTHERS: Phrases = {
  "{*event} in round {n}": "第 {n} 回合，{*event}",
  "got the verdict {verdict} from the logic": "被逻辑判为 {verdict}",
  "the logic gave bot {seat} the verdict {verdict}": "逻辑判玩家 {seat} 为 {verdict}",
};

const RESCUES: Phrases = {
  "{hook}() threw {error}": "{hook}() 抛出了 {error}",
  "{hook}() returned without ending its turn.": "{hook}() 已返回，但没有结束回合。",
  "{hook}() returned a promise, and nothing after its first await will run. Operations block: remove async and await.":
    "{hook}() 返回了 Promise，第一个 await 之后的代码不会运行。操作是同步的：请删除 async 和 await。",
};

export const phraseBookOf = (views: readonly Pick<GameView, "phrases">[]): PhraseBook =>
  new PhraseBook(
    phrasesOf(JOINS),
    phrasesOf(FAULTS),
    OTHERS,
    RESCUES,
    ...views.map(({ phrases }) => phrases),
  );
