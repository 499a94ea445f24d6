import { describe, expect, it } from "vitest";
import { toDeck } from "../src/games/miracle/cards/deck.ts";
import { END_TURN } from "../src/games/miracle/engine/action.ts";
import { legalActions } from "../src/games/miracle/engine/legal.ts";
import { finalScores, isOver } from "../src/games/miracle/engine/outcome.ts";
import { newGame } from "../src/games/miracle/engine/turn.ts";
import { openMessage, performOperation, toOperation } from "../src/games/miracle/protocol/operation.ts";
import { fromMessage } from "../src/games/miracle/protocol/rebuild.ts";
import { Tracker } from "../src/games/miracle/protocol/tracker.ts";
import { toText } from "../src/games/miracle/protocol/wire.ts";
import { followRows } from "../src/games/miracle/replay/follow-rows.ts";
import { readHistory } from "../src/games/miracle/replay/history.ts";
import { formatPosition, parsePosition } from "../src/games/miracle/replay/position.ts";
import { ReplayRows } from "../src/games/miracle/replay/replay-rows.ts";
import { readTraces } from "./support/traces.ts";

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
        const tracked = trackers[mover].observe(step.state, answered ?? undefined).clone();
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

describe("a replay of the official logic", () => {
  const histories = traces.map((trace) => [trace, readHistory(Buffer.from(trace.replay, "base64"))]);

  it("has the trace's state at every step", () => {
    for (const [trace, history] of histories) {
      const states = trace.steps.filter((step) => step.ok).map((step) => step.state);
      const shown = history.steps.slice(0, states.length).map(({ state }) => toText(state));
      expect(shown.join("\n") === states.join("\n"), trace.name).toBe(true);
      expect(history.steps.flatMap(({ dispute }) => dispute ?? [])).toEqual([]);
      expect(history.winner).toBe(trace.scores[0] > trace.scores[1] ? 0 : 1);
    }
  });

  it("gives the same states when only its rows are followed", () => {
    for (const [trace, { steps }] of histories) {
      const state = steps[0].state.clone();
      const wrong = steps.slice(1).findIndex((step) => {
        followRows(state, step.rows, []);
        return toText(state) !== toText(step.state) || state.kills(0) !== step.state.kills(0);
      });
      expect(wrong, trace.name).toBe(-1);
    }
  });
});

describe("a position file", () => {
  function rowsOf(state, step) {
    state.sink = new ReplayRows();
    play(state, step);
    return state.sink.numbers.join();
  }

  it("plays on exactly as the game did, however often it is saved and loaded", () => {
    for (const trace of traces) {
      const truth = start(trace);
      let copy = truth.clone();
      const accepted = trace.steps.filter((step) => step.ok && !step.op.includes("surrender"));
      const differences = accepted.filter((step, index) => {
        if (index % 11 === 0) copy = parsePosition(formatPosition(copy));
        return toText(copy) !== step.state || rowsOf(copy, step) !== rowsOf(truth, step);
      });
      expect(differences, trace.name).toEqual([]);
      expect([copy.kills(0), copy.kills(1), copy.nextId]).toEqual([
        truth.kills(0),
        truth.kills(1),
        truth.nextId,
      ]);
    }
  });
});
