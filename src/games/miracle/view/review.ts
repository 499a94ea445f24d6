/** What an analysis needs to know of Miracle's turns. */
import type { Plan } from "../../view/game-view.ts";
import type { Language } from "../../view/language.ts";
import type { TurnReview } from "../../view/turn-review.ts";
import { CAMPS, type Camp } from "../cards/names.ts";
import { isOver } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { END_ROUND, type Operation, performOperation } from "../protocol/operation.ts";
import type { Step } from "../replay/history.ts";
import { deckOf } from "../replay/position.ts";
import { operationText } from "./captions.ts";
import { tryOut } from "./plan.ts";
import { WORDS } from "./words.ts";

const linesOf = (state: State, plan: Plan, language: Language): string[] =>
  tryOut(state, plan).planned.map((step) => operationText(step.state, step.operation, WORDS[language]));

/** The position after a whole turn. What the rules refuse is left out. */
export function stateAfter(start: State, plan: Plan): State {
  const state = start.clone();
  for (const operation of [...plan, END_ROUND])
    if (!isOver(state)) performOperation(state, Object(operation));
  return state;
}

function deckText(state: State, camp: Camp, language: Language): string {
  const { artifact, creatures } = deckOf(state, camp);
  const { cards } = WORDS[language];
  return `${cards[artifact]}:${creatures.map((name) => cards[name]).join("/")}`;
}

function playedFrom(steps: readonly Step[], start: number): Operation[] {
  const played: Operation[] = [];
  for (let step = start + 1; steps[step]?.state.round === steps[start].state.round; step++) {
    const { operation } = steps[step];
    if (operation && operation.operation_type !== "endround") played.push(operation);
  }
  return played;
}

function testText(state: State, positionFile: string, played: Plan, preferred: Plan): string {
  const better = linesOf(state, preferred, "en");
  const bad = [...played, END_ROUND].map((operation) => `    ${JSON.stringify(operation)},`);
  return `import { playTurn, textBoard } from "miracle-kit";
import { expect, test } from "vitest";
import { Bot } from "./bot.ts";

// The analysis prefers:
${(better.length > 0 ? better : [WORDS.en.endTurn]).map((line) => `//   ${line}`).join("\n")}
test("does not play the bad turn of round ${state.round} again", () => {
  const badTurn = [
${bad.join("\n")}
  ];
  const position = new URL("${positionFile}", import.meta.url);
  const { operations, refusals, state } = playTurn(new Bot(), position, { nodes: 1000 });
  expect(refusals).toEqual([]);
  // As sets, because the order may differ.
  expect(new Set(operations), textBoard(state)).not.toEqual(new Set(badTurn));
  // Add what a good turn must do here, such as: expect(state.kills(${state.mover})).toBeGreaterThan(${state.kills(state.mover)});
});
`;
}

export function reviewOf(steps: readonly Step[]): TurnReview {
  const [{ state: first }] = steps;
  return {
    get decks() {
      return CAMPS.map((camp) => ({ en: deckText(first, camp, "en"), zh: deckText(first, camp, "zh") }));
    },
    moverAt: (start) => steps[start].state.mover,
    played: (start) => playedFrom(steps, start),
    readReply: (start, plan, reply, language) =>
      linesOf(stateAfter(steps[start].state, plan), reply, language),
    testText: (start, positionFile, preferred) =>
      testText(steps[start].state, positionFile, playedFrom(steps, start), preferred),
  };
}
