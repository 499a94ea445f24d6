import { h } from "preact";
import {
  cutOffNotice,
  type GameView,
  type KnownSetup,
  type Notice,
  type Recording,
  type Series,
} from "../../view/game-view.ts";
import { fill, PhraseBook } from "../../view/language.ts";
import { INFERNO_KIND, parseCards } from "../cards/cards.ts";
import { type Camp, INFERNO_FLAME } from "../cards/names.ts";
import { cellOf, isInMap, MIRACLE_CELLS, type Pos } from "../engine/board.ts";
import { isOver } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { type History, readHistory, type Step } from "../replay/history.ts";
import { formatPosition, parsePosition } from "../replay/position.ts";
import { isReplay } from "../replay/replay-file.ts";
import { textBoard } from "../replay/text-board.ts";
import { stepText } from "./captions.ts";
import { endingOf } from "./ending.ts";
import { PHRASES } from "./phrases.ts";
import { planReader } from "./plan.ts";
import { openPosition, reviewOf } from "./review.ts";
import { Stage } from "./stage.ts";
import { type CardName, WORDS } from "./words.ts";

/** The mana that a camp's units cost. An Inferno is worth its artifact. */
function material(state: State, camp: Camp): number {
  const { cost, artifactCost } = state.cards;
  return state
    .units()
    .filter((unit) => state.camp(unit) === camp)
    .map((unit) => state.kind(unit))
    .reduce((sum, kind) => sum + (kind === INFERNO_KIND ? artifactCost[INFERNO_FLAME] : cost[kind]), 0);
}

function seriesOf(steps: readonly Step[]): Series[] {
  return [
    {
      label: { en: "Miracle hp", zh: "神迹生命" },
      valueAt: (step, camp) => Math.max(0, steps[step].state.miracleHp(camp as Camp)),
    },
    {
      label: { en: "Material", zh: "兵力" },
      valueAt: (step, camp) => material(steps[step].state, camp as Camp),
    },
  ];
}

const DISPUTED = {
  en: "The replay and the rules disagree on {count} of the operations, first in round {round}: {why}. What the replay says is drawn.",
  zh: "回放中有 {count} 步与规则不符，首次在第 {round} 回合：{why}。画面以回放为准。",
} as const;

function noticesOf({ steps, winner }: History): Notice[] {
  const notices: Notice[] = [];
  const last = steps.length - 1;
  if (winner === undefined) notices.push(cutOffNotice(last, steps[last].state.round));
  const disputed = steps.filter(({ dispute }) => dispute !== undefined);
  if (disputed.length > 0) {
    const [{ state, dispute = "" }] = disputed;
    const book = new PhraseBook(PHRASES);
    const why = { en: book.say(dispute, "en"), zh: book.say(dispute, "zh") };
    const text = fill(DISPUTED, { count: disputed.length, round: state.round, why });
    notices.push({ step: steps.indexOf(disputed[0]), text });
  }
  return notices;
}

function isCell(given: unknown): boolean {
  if (!Array.isArray(given) || given.length !== 3 || !given.every(Number.isInteger)) return false;
  const cell = cellOf(given as unknown as Pos);
  return isInMap(cell) || MIRACLE_CELLS.includes(cell);
}

export const historyOf = (replay: Uint8Array, { data, from }: KnownSetup): History =>
  readHistory(replay, from === undefined ? parseCards(data) : parsePosition(from));

export function recordingOf(history: History): Recording {
  const { steps, winner } = history;
  return {
    stepCount: steps.length,
    seatCount: 2,
    stepMs: 550,
    series: seriesOf(steps),
    ending: winner === undefined ? undefined : endingOf(steps[steps.length - 1].state, winner),
    notices: noticesOf(history),
    roundAt: (step) => steps[step].state.round,
    caption: (step, language) => stepText(steps[step - 1], steps[step], WORDS[language]),
    boardText: (step) => textBoard(steps[step].state),
    isCell,
    plans: planReader(steps),
    positions: {
      isOpen: (step) => !isOver(steps[step].state),
      text: (step) => formatPosition(steps[step].state),
    },
    review: reviewOf(steps),
    Stage: (scene) => h(Stage, { ...scene, steps }),
  };
}

export const view: GameView = {
  name: "miracle",
  title: { en: "Miracle", zh: "神迹之战" },
  phrases: PHRASES,
  choiceText: (deck) => ({
    en: deck,
    zh: deck
      .split(/([:/])/)
      .map((name) => WORDS.zh.cards[name as CardName] ?? name)
      .join(""),
  }),
  isReplay,
  openPosition,
  open: (replay, setup) => recordingOf(historyOf(replay, setup)),
};
