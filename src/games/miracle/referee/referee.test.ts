import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readTraces } from "../../../../test/support/traces.ts";
import { END_ROUND, initText, operationText } from "../protocol/operation.ts";
import { miracle } from "./index.ts";

const SCENERY_END = 20;

/** Plays two built-ins against each other, with no judger between them. */
function play(names, setup) {
  const referee = miracle.createRules(setup);
  const bots = names.map((name, seat) => miracle.builtIns[name](setup, seat));
  const [rounds, refusals] = [[], []];
  for (let [prompt] = referee.start(); prompt; ) {
    if (prompt.turn) rounds.push(prompt.turn.round);
    const { prompts, refusal } = referee.receive(prompt.seat, bots[prompt.seat](prompt.text));
    if (refusal) refusals.push(refusal);
    expect(refusals.length, refusal).toBeLessThan(100);
    [prompt] = prompts;
  }
  return { ...referee.result, rounds, refusals, replay: Buffer.from(referee.replay()).toString("hex") };
}

function afterDecks(artifact) {
  const referee = miracle.createRules({ seed: 0 });
  const deck = (camp) => referee.receive(camp, initText(camp, [artifact], ["Archer", "Swordsman", "Priest"]));
  deck(0);
  return { referee, first: deck(1).prompts[0] };
}

it.each(readTraces())("$name is refereed as the official logic did, byte for byte", (trace) => {
  const referee = miracle.createRules({ seed: 0 });
  let [prompt] = referee.start();
  for (const [camp, { artifacts, creatures }] of trace.decks.entries()) {
    expect(prompt).toEqual({ seat: camp, text: `{"camp":${camp}}`, turn: { round: -1, limitMs: 10_000 } });
    [prompt] = referee.receive(camp, initText(camp, artifacts, creatures)).prompts;
  }
  let lastRound = -1;
  for (const step of trace.steps) {
    const { round, camp } = JSON.parse(step.state);
    const turn = round === lastRound ? undefined : { round, limitMs: 3000 };
    expect(prompt).toEqual({ seat: camp, text: step.state, turn });
    const { prompts, refusal } = referee.receive(camp, step.op);
    expect(refusal === undefined, step.op).toBe(step.ok);
    [prompt] = prompts;
    lastRound = round;
  }
  expect([prompt, referee.result.scores]).toEqual([undefined, trace.scores]);
  const official = Buffer.from(trace.replay, "base64");
  expect(Buffer.compare(referee.replay().subarray(SCENERY_END), official.subarray(SCENERY_END))).toBe(0);
  expect([official, referee.replay(), Buffer.from("{}")].map(miracle.isReplay)).toEqual([true, true, false]);
});

describe("the holes in the official logic", () => {
  it.each([
    ["startround", { operation_type: "startround" }],
    ["a second init", { operation_type: "init" }],
    ["the other's player number", { player: 1 }],
    ["endround in another case", { operation_type: "EndRound" }],
  ])("%s is refused", (_, change) => {
    const { referee, first } = afterDecks("HolyLight");
    const reaction = referee.receive(0, JSON.stringify({ player: 0, round: 0, ...END_ROUND, ...change }));
    expect(reaction).toEqual({ prompts: [{ seat: 0, text: first.text }], refusal: expect.any(String) });
  });

  it("a second SalamanderShield on a unit is refused", () => {
    const { referee } = afterDecks("SalamanderShield");
    const send = (round, operation_type, operation_parameters = {}) =>
      referee.receive(round % 2, operationText(round % 2, round, { operation_type, operation_parameters }));
    send(0, "summon", { type: "Archer", level: 1, position: [-6, 6, 0] });
    for (let round = 0; round < 20; round++) send(round, "endround");
    expect(send(20, "use", { card: 0, target: 3 }).refusal).toBeUndefined();
    send(20, "endround");
    expect(send(21, "use", { card: 1, target: 3 }).refusal).toContain("SalamanderShield");
  });

  it("an Inferno in a deck is a foul", () => {
    const init = initText(0, ["HolyLight"], ["Archer", "Priest", "Inferno"]);
    expect(miracle.createRules({ seed: 0 }).receive(0, init).foul).toContain("bad deck");
  });
});

it("refuses any other text with a reason and the same state", () => {
  const { referee, first } = afterDecks("HolyLight");
  const operation = fc.record({
    player: fc.constant(0),
    round: fc.constant(0),
    operation_type: fc.constantFrom("summon", "move", "attack", "use"),
    operation_parameters: fc.dictionary(
      fc.constantFrom("position", "type", "level", "mover", "attacker", "target", "card"),
      fc.jsonValue(),
    ),
  });
  const property = fc.property(fc.oneof(fc.string(), fc.json(), operation.map(JSON.stringify)), (text) => {
    expect(referee.receive(0, text)).toEqual({
      prompts: [{ seat: 0, text: first.text }],
      refusal: expect.any(String),
    });
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

describe("the built-ins", () => {
  it("are never refused, and rush beats the others from both seats", () => {
    for (const seed of [1, 2, 3]) {
      for (const pairing of [
        ["rush", "random"],
        ["rush", "pass"],
      ]) {
        expect(play(pairing, { seed })).toMatchObject({ winner: 0, refusals: [] });
        expect(play(pairing.toReversed(), { seed })).toMatchObject({ winner: 1, refusals: [] });
      }
    }
  });

  it("repeat a game for a seed, and play another for the next", () => {
    const [first, again, next] = [7, 7, 8].map((seed) => play(["random", "random"], { seed }).replay);
    expect([again === first, next === first]).toEqual([true, false]);
  });
});

it("a random opening follows rounds 0 and 1, and varies with the seed alone", () => {
  const [first, again, next] = [1, 1, 2].map((seed) => play(["rush", "rush"], { seed, openingTurns: 2 }));
  expect(first.rounds.slice(0, 6)).toEqual([-1, -1, 0, 1, 6, 7]);
  expect([again.replay === first.replay, next.replay === first.replay]).toEqual([true, false]);
  expect(play(["rush", "rush"], { seed: 1 }).replay).toBe(play(["rush", "rush"], { seed: 2 }).replay);
});
