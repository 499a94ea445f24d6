import { describe, expect, it } from "vitest";
import { readTraces } from "../../../test/support/traces.ts";
import { END_TURN } from "./action.ts";
import { toDeck } from "./deck.ts";
import { legalActions } from "./legal.ts";
import { openMessage, performOperation, toOperation } from "./operation.ts";
import { finalScores, isOver } from "./outcome.ts";
import { fromMessage } from "./rebuild.ts";
import { ReplayRows } from "./replay-rows.ts";
import { Tracker } from "./tracker.ts";
import { newGame } from "./turn.ts";
import { toText } from "./wire.ts";

const traces = readTraces();
const start = (trace, sink) =>
  newGame(
    trace.decks.map((deck) => toDeck(deck.artifacts, deck.creatures)),
    undefined,
    sink,
  );

function legalSets(state) {
  const sets = { summon: [], move: [], attack: [], use: [] };
  for (const action of legalActions(state).filter((action) => action !== END_TURN)) {
    const { operation_type: verb, operation_parameters: p } = toOperation(state, action);
    sets[verb].push(
      {
        summon: [p.type, p.level, p.position],
        move: [p.mover, p.position],
        attack: [p.attacker, p.target],
        use: p.target,
      }[verb],
    );
  }
  return sets;
}
const sorted = (sets) =>
  ["summon", "move", "attack", "use"].map((verb) => sets[verb].map((item) => JSON.stringify(item)).sort());

/** Plays a step, and returns whether it was carried out. */
function play(state, step) {
  const message = openMessage(step.op, state.mover, state.round);
  if (typeof message === "string") return false;
  if (message.operation_type === "surrender") return true;
  return performOperation(state, message) === undefined;
}

describe("games recorded from the official logic", () => {
  it.each(traces)("$name has the same states, verdicts, legal sets, scores and replay", (trace) => {
    const rows = new ReplayRows();
    const state = start(trace, rows);
    for (const step of trace.steps) {
      expect([toText(state), rows.rowCount]).toEqual([step.state, step.rows]);
      if (step.legal) expect(sorted(legalSets(state))).toEqual(sorted(step.legal));
      expect(play(state, step), step.op).toBe(step.ok);
    }
    const scores = finalScores(state, isOver(state) ? undefined : state.mover);
    expect(scores).toEqual(trace.scores);
    rows.gameEnded(scores[0] > scores[1] ? 0 : 1);
    const afterScenery = (bytes) => Buffer.from(bytes).subarray(20).toString("hex");
    expect(afterScenery(rows.toFile())).toBe(afterScenery(Buffer.from(trace.replay, "base64")));
  });

  it("are rebuilt from any one message", () => {
    const states = traces.flatMap((trace) => trace.steps.map((step) => step.state));
    expect(states.filter((text) => toText(fromMessage(JSON.parse(text))) !== text)).toEqual([]);
  });

  it("are followed by a bot that sees only its own turns", () => {
    const count = { steps: 0, mispredicted: 0, wrongKills: 0, wrongId: 0 };
    for (const trace of traces) {
      const truth = start(trace);
      const trackers = [new Tracker(), new Tracker()];
      let answered = null;
      for (const step of trace.steps) {
        const { mover, round } = truth;
        const tracked = trackers[mover].observe(JSON.parse(step.state), answered ?? undefined);
        count.steps++;
        if (tracked.kills(0) !== truth.kills(0) || tracked.kills(1) !== truth.kills(1)) count.wrongKills++;
        if (tracked.nextId !== truth.nextId) count.wrongId++;
        play(tracked, step);
        play(truth, step);
        if (toText(tracked) !== toText(truth)) count.mispredicted++;
        answered = truth.round === round && step.ok ? JSON.parse(step.op) : undefined;
      }
    }
    expect(count.wrongId).toBe(0);
    expect(count.wrongKills).toBe(0);
    expect(count.mispredicted / count.steps).toBeLessThan(0.006);
  });
});
