/** Runs bundled in a process of its own, as the engine does in a bot. Reads traces and prints its rates as JSON. */
import { readFileSync } from "node:fs";
import { toDeck } from "../src/games/miracle/cards/deck.ts";
import { apply } from "../src/games/miracle/engine/apply.ts";
import { legalActions, listActions, MAX_ACTIONS } from "../src/games/miracle/engine/legal.ts";
import type { State } from "../src/games/miracle/engine/state.ts";
import { newGame } from "../src/games/miracle/engine/turn.ts";
import { judgeOperation } from "../src/games/miracle/protocol/operation.ts";
import type { Trace } from "../test/support/traces.ts";
import { rate } from "./benchmark.ts";

const traces: Trace[] = JSON.parse(readFileSync(0, "utf8"));

// The yardstick's positions: every tenth step of rounds 30 to 70.
const positions: { state: State; actions: Int32Array }[] = [];
let midGameSteps = 0;
const games = traces.map((trace) => {
  const start = newGame(trace.decks.map((deck) => toDeck(deck.artifacts, deck.creatures)));
  const state = start.clone();
  const actions: number[] = [];
  for (const step of trace.steps) {
    if (state.round >= 30 && state.round <= 70 && ++midGameSteps % 10 === 0) {
      positions.push({ state: state.clone(), actions: Int32Array.from(legalActions(state)) });
    }
    const verdict = judgeOperation(state, JSON.parse(step.op));
    if (!step.ok || verdict.refusal !== undefined) continue;
    apply(state, verdict.action);
    actions.push(verdict.action);
  }
  return { start, actions };
});

const scratch = games[0].start.clone();
const listed = new Int32Array(MAX_ACTIONS);

function applyEach(): number {
  let count = 0;
  for (const { state, actions } of positions) {
    for (let index = 0; index < actions.length; index++) apply(scratch.copyFrom(state), actions[index]);
    count += actions.length;
  }
  return count;
}

function listEach(): number {
  for (const { state } of positions) listActions(state, listed);
  return positions.length;
}

function replayEach(): number {
  let count = 0;
  for (const { start, actions } of games) {
    scratch.copyFrom(start);
    for (let index = 0; index < actions.length; index++) apply(scratch, actions[index]);
    count += actions.length;
  }
  return count;
}

const [applied, lists, replayed] = [applyEach, listEach, replayEach].map((batch) => rate(batch));
console.log(JSON.stringify({ positions: positions.length, applied, lists, replayed }));
