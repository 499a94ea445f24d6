import { h } from "preact";
import {
  cutOffNotice,
  type Ending,
  type GameView,
  type KnownSetup,
  type Notice,
  type Recording,
  type Series,
} from "../../view/game-view.ts";
import { INFERNO_KIND, parseCards } from "../cards/cards.ts";
import { CAMPS, type Camp, INFERNO_FLAME, otherCamp } from "../cards/names.ts";
import { cellOf, isInMap, MIRACLE_CELLS, type Pos } from "../engine/board.ts";
import { finalScores, isOver, leader, ROUND_LIMIT, scoreOf } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { type History, readHistory, type Step } from "../replay/history.ts";
import { formatPosition, parsePosition } from "../replay/position.ts";
import { isReplay } from "../replay/replay-file.ts";
import { stepText } from "./captions.ts";
import { PHRASES } from "./phrases.ts";
import { planReader } from "./plan.ts";
import { reviewOf } from "./review.ts";
import { Stage } from "./stage.ts";
import { WORDS } from "./words.ts";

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
      valueAt: (step, camp) => Math.max(0, steps[step].state.miracleHp(camp)),
    },
    { label: { en: "Material", zh: "兵力" }, valueAt: (step, camp) => material(steps[step].state, camp) },
  ];
}

function noticesOf({ steps, winner }: History): Notice[] {
  const notices: Notice[] = [];
  const last = steps.length - 1;
  if (winner === undefined) notices.push(cutOffNotice(last, steps[last].state.round));
  const disputed = steps.filter(({ dispute }) => dispute !== undefined);
  if (disputed.length > 0) {
    const [{ state, dispute }] = disputed;
    const text = `The replay and the rules disagree on ${disputed.length} of the operations, first in round ${state.round}: ${dispute}. What the replay says is drawn.`;
    notices.push({ step: steps.indexOf(disputed[0]), text });
  }
  return notices;
}

function whyOver(state: State): string {
  const fallen = CAMPS.find((camp) => state.miracleHp(camp) <= 0);
  if (fallen !== undefined) return `bot ${fallen}'s miracle was destroyed`;
  const end = `after ${ROUND_LIMIT} rounds`;
  if (scoreOf(state, 0) === scoreOf(state, 1)) return `${end} the scores are equal, which goes to bot 1`;
  return state.miracleHp(0) === state.miracleHp(1)
    ? `${end} the miracles are level, and the winner has killed more`
    : `${end} the winner has done more damage to the other's miracle`;
}

/** A replay holds only the winner. The scores and the reason follow from its last position. */
function endingOf(state: State, winner: Camp): Ending {
  if (!isOver(state)) {
    const loser = otherCamp(winner);
    const reason = `bot ${loser} lost by forfeit (a crash, a time-out or a surrender), which scores 0 to the winner's points plus 1`;
    return { winner, scores: finalScores(state, loser), reason, isForfeit: true };
  }
  if (leader(state) === winner) return { winner, scores: finalScores(state), reason: whyOver(state) };
  return { winner, reason: "the replay names this winner, but its moves do not lead to that result" };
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
  isReplay,
  open: (replay, setup) => recordingOf(historyOf(replay, setup)),
};
