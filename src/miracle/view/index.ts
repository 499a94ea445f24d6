import {
  cutOffNotice,
  type GameView,
  type KnownSetup,
  type Notice,
  type Recording,
  type Series,
} from "../../viewer/game-view.ts";
import { INFERNO_KIND, parseCards } from "../core/cards.ts";
import { type History, readHistory, type Step } from "../core/history.ts";
import { type Camp, INFERNO_FLAME, otherCamp } from "../core/names.ts";
import { finalScores, isOver } from "../core/outcome.ts";
import { formatPosition, parsePosition } from "../core/position.ts";
import { isReplay } from "../core/replay-file.ts";
import type { State } from "../core/state.ts";
import { operationText, stepText } from "./captions.ts";
import { followPlan } from "./plan.ts";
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
    const count = disputed.length === 1 ? "1 operation" : `${disputed.length} operations`;
    const en = `The replay and the rules disagree on ${count}, first in round ${state.round}: ${dispute}. What the replay says is drawn.`;
    const zh = `回放中有 ${disputed.length} 步与规则不符，首次在第 ${state.round} 回合（${dispute}）。画面以回放为准。`;
    notices.push({ step: steps.indexOf(disputed[0]), text: { en, zh } });
  }
  return notices;
}

function resultOf({ steps, winner }: History): Recording["result"] {
  if (winner === undefined) return undefined;
  const { state } = steps[steps.length - 1];
  return { winner, scores: finalScores(state, isOver(state) ? undefined : otherCamp(winner)) };
}

function open(replay: Uint8Array, { data, from }: KnownSetup): Recording {
  const history = readHistory(replay, from === undefined ? parseCards(data) : parsePosition(from));
  const { steps } = history;
  return {
    stepCount: steps.length,
    seatCount: 2,
    stepMs: 550,
    series: seriesOf(steps),
    result: resultOf(history),
    notices: noticesOf(history),
    roundAt: (step) => steps[step].state.round,
    caption: (step, language) => stepText(steps[step - 1], steps[step], WORDS[language]),
    describePlan: (step, plan, language) =>
      followPlan(steps, step, plan).map(({ state, operation }) =>
        operationText(state, operation, WORDS[language]),
      ),
    position: (step) => formatPosition(steps[step].state),
    mount(element, options) {
      const stage = new Stage(element, steps, options);
      return (scene) => stage.draw(scene);
    },
  };
}

export const view: GameView = { name: "miracle", title: { en: "Miracle", zh: "神迹之战" }, isReplay, open };
