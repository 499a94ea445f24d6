/** What an analysis needs to know of Miracle's turns. */
import type { Plan } from "../../view/game-view.ts";
import type { Language } from "../../view/language.ts";
import type { PlayedTurn, TurnReview, TurnStart } from "../../view/turn-review.ts";
import { CAMPS, type Camp } from "../cards/names.ts";
import { isOver, leader } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { END_ROUND, performOperation } from "../protocol/operation.ts";
import type { Step } from "../replay/history.ts";
import { deckOf, formatPosition, parsePosition } from "../replay/position.ts";
import { textBoard } from "../replay/text-board.ts";
import { operationText } from "./captions.ts";
import { tryOut } from "./plan.ts";
import { WORDS } from "./words.ts";

/** The chance of winning is fitted at this many. */
const NODES = 200;

const linesOf = (state: State, plan: Plan, language: Language): string[] =>
  tryOut(state, plan).planned.map((step) => operationText(step.state, step.operation, WORDS[language]));

/** The position after a whole turn. What the rules refuse is left out. */
export function stateAfter(start: State, plan: Plan): State {
  const state = start.clone();
  for (const operation of [...plan, END_ROUND])
    if (!isOver(state) && state.round === start.round) performOperation(state, Object(operation));
  return state;
}

function turnStart(state: State): TurnStart {
  return {
    round: state.round,
    seat: state.mover,
    position: () => formatPosition(state),
    board: () => textBoard(state),
    read: (plan, language) => linesOf(state, plan, language),
    readReply: (plan, reply, language) => linesOf(stateAfter(state, plan), reply, language),
    outcomeOf(plan) {
      const after = stateAfter(state, plan);
      if (isOver(after)) return { chance: Number(leader(after) === state.mover) };
      return { position: formatPosition(after) };
    },
  };
}

export const openPosition = (text: string): TurnStart => turnStart(parsePosition(text));

function turnsOf(steps: readonly Step[]): PlayedTurn[] {
  const turns: PlayedTurn[] = [];
  for (let step = 0, endStep = 0; step < steps.length && !isOver(steps[step].state); step = endStep) {
    const { state } = steps[step];
    while (steps[endStep]?.state.round === state.round) endStep++;
    const played = steps
      .slice(step + 1, endStep)
      .flatMap(({ operation }) => (operation && operation.operation_type !== "endround" ? [operation] : []));
    const isUnfinished = endStep === steps.length && !isOver(steps[endStep - 1].state);
    turns.push({ ...turnStart(state), step, endStep, played, isUnfinished });
  }
  return turns;
}

function deckText(state: State, camp: Camp, language: Language): string {
  const { artifact, creatures } = deckOf(state, camp);
  const { cards } = WORDS[language];
  return `${cards[artifact]}:${creatures.map((name) => cards[name]).join("/")}`;
}

export function reviewOf(steps: readonly Step[]): TurnReview {
  const [{ state }] = steps;
  return {
    get lineups() {
      const bySeat = CAMPS.map((camp) => ({
        en: deckText(state, camp, "en"),
        zh: deckText(state, camp, "zh"),
      }));
      return { key: "decks", title: { en: "Decks", zh: "卡组" }, bySeat };
    },
    nodes: NODES,
    turns: () => turnsOf(steps),
  };
}
