import { describe, expect, it } from "vitest";
import { readTraces } from "../../../../test/support/traces.ts";
import { Random } from "../../../search/random.ts";
import { phraseBookOf } from "../../../studio/page/phrases.ts";
import { CREATURE_NAMES } from "../cards/names.ts";
import { targetOf } from "../engine/action.ts";
import { cellOf, MAP_CELLS, MIRACLE_CELLS, posOf } from "../engine/board.ts";
import { isOver } from "../engine/outcome.ts";
import { describeAction } from "../engine/refusal.ts";
import { END_ROUND, judgeOperation, openMessage, performOperation } from "../protocol/operation.ts";
import { readHistory } from "../replay/history.ts";
import { setUpBoard } from "../sdk/set-up.ts";
import { view } from "./index.ts";
import { select } from "./selection.ts";

const traces = readTraces();
const bytesOf = (trace) => Buffer.from(trace.replay, "base64");
const fight = bytesOf(traces.find(({ name }) => name === "sample-py-v-zlw"));
const { steps } = readHistory(fight);
const book = phraseBookOf([view]);
const operation = (type, parameters) => ({ operation_type: type, operation_parameters: parameters });
const expectChinese = (english) => expect(book.say(english, "zh"), english).toMatch(/\p{Script=Han}/u);

describe("a clicked unit", () => {
  const units = [
    { camp: 0, type: "Swordsman", pos: [6, -6, 0] },
    { camp: 1, type: "BlackBat", pos: [5, -5, 0] },
    { camp: 1, type: "Swordsman", pos: [5, -6, 1] },
  ];

  it("has the miracle as a target, and says why a flyer is none", () => {
    const { targets, range, refusals, threats } = select(setUpBoard({ round: 10, units }), 3);
    expect(targets).toEqual([MIRACLE_CELLS[1], cellOf(units[2].pos)]);
    expect(range).not.toContain(cellOf(units[1].pos));
    expect(refusals).toEqual(["Swordsman 3 cannot attack a flyer"]);
    expect(threats).toEqual([cellOf(units[1].pos), cellOf(units[2].pos)]);
  });

  it("can do nothing if it was just summoned, and says so", () => {
    const state = setUpBoard({ round: 10 });
    performOperation(state, operation("summon", { type: "Archer", level: 1, position: [-6, 6, 0] }));
    const refusals = ["Archer 3 was summoned this turn"];
    expect(select(state, 3)).toMatchObject({ moves: [], range: [], targets: [], refusals });
  });

  it("says that range is why it cannot attack, if an enemy is too near or none is in range", () => {
    const refusalsOf = (type, pos) =>
      select(
        setUpBoard({
          round: 10,
          units: [
            { camp: 0, type, pos: [-4, 3, 1] },
            { camp: 1, type, pos },
          ],
        }),
        3,
      ).refusals;
    expect(refusalsOf("Archer", [-4, 2, 2])).toEqual([
      "Archer 3 attacks at 3 to 4, and the target is 1 away",
    ]);
    expect(refusalsOf("Swordsman", [-4, 1, 3])).toEqual([
      "Swordsman 3 attacks at 1 to 1, and the target is 2 away",
    ]);
  });

  it("has acted, and was not just summoned, once it has moved after WindBlessing", () => {
    const state = setUpBoard({ round: 60, decks: ["WindBlessing:Archer/Swordsman/Priest"] });
    const refusals = [
      operation("summon", { type: "Archer", level: 1, position: [-6, 6, 0] }),
      operation("use", { card: 0, target: [-6, 6, 0] }),
      operation("move", { mover: 3, position: [-5, 4, 1] }),
    ].map((each) => performOperation(state, each));
    expect(refusals).toEqual([undefined, undefined, undefined]);
    expect(select(state, 3).refusals).toEqual(["Archer 3 has already acted this turn"]);
  });

  it("shows the other camp's next turn, if there is one", () => {
    const targets = [cellOf(units[0].pos)];
    expect(select(setUpBoard({ round: 10, units }), 4)).toMatchObject({ isNextTurn: true, targets });
    expect(select(setUpBoard({ round: 99, units }), 3)).toMatchObject({ moves: [], targets: [] });
  });

  it("has every move and target that a real game took", () => {
    for (const [index, { operation: played }] of steps.entries()) {
      const { mover, attacker, target } = played?.operation_parameters ?? {};
      const { state } = steps[index - 1] ?? steps[0];
      if (mover) expect(select(state, mover).moves).toContain(targetOf(judgeOperation(state, played).action));
      const cell = attacker && (MIRACLE_CELLS[target] ?? state.cell(state.findUnit(target)));
      if (attacker) expect(select(state, attacker).targets).toContain(cell);
    }
  });
});

describe("a plan", () => {
  const { plans } = view.open(fight, {});
  const start = steps.findIndex((step, index) => steps[index + 4]?.state.round === step.state.round);
  const { round } = steps[start].state;
  const turn = steps.slice(start + 1).flatMap((step) => (step.state.round === round ? step.operation : []));
  const read = (plan, from = start) => plans.read(from, plan, "en");

  it("is marked as played only if the whole turn went so", () => {
    expect(read(turn)).toMatchObject({ isPlayed: true, playedCount: turn.length });
    expect(read([...turn, END_ROUND]).isPlayed).toBe(true);
    expect(read(turn.slice(0, 2))).toMatchObject({ isPlayed: false, playedCount: 2 });
    expect(read([]).isPlayed).toBe(false);
    expect(read([...turn, null])).toMatchObject({ isPlayed: false, hasIllegalRest: true });
  });

  it("that was made in mid-turn starts where it was played", () => {
    expect(plans.findStart(start, turn.slice(2))).toBe(start + 2);
    expect(read(turn.slice(2), start + 2).isPlayed).toBe(true);
  });
});

it("gives the official scores and a reason for the end of each contest game", () => {
  const reasons = readTraces(["contest"]).map((trace) => {
    const { ending, stepCount, caption, roundAt, positions } = view.open(bytesOf(trace), {});
    const last = stepCount - 1;
    expect(ending.scores).toEqual(trace.scores);
    expect(positions.isOpen(last)).toBe(ending.isForfeit ?? false);
    if (roundAt(last) === 100) expect(caption(last, "en")).toBe("The last round is over");
    expectChinese(ending.reason);
    return ending.reason.en;
  });
  expect(reasons.join()).toMatch(/miracle was destroyed/);
  expect(reasons.join()).toMatch(/after 100 rounds/);
});

it("says that a game which ended early was forfeited", () => {
  const endRow = Buffer.alloc(28);
  endRow.writeInt32BE(10, 4);
  const turnStarts = Array.from({ length: fight.length / 28 }, (_, row) => row).filter(
    (row) => fight.readInt32BE(28 * row + 4) === 1,
  );
  const { ending } = view.open(Buffer.concat([fight.subarray(0, 28 * (turnStarts[6] + 1)), endRow]), {});
  expect(ending).toMatchObject({
    winner: 0,
    scores: [1, 0],
    reason: { en: expect.stringMatching(/^bot 1 lost by forfeit/) },
  });
  expectChinese(ending.reason);
});

it("names the creature and the camp of a unit that dies", () => {
  const { caption } = view.open(fight, {});
  const death = steps.findIndex(({ state }, index) => state.unitCount < steps[index - 1]?.state.unitCount);
  expect(caption(death, "en")).toMatch(/; dead: (blue|orange) [A-Z]\w+ #\d+/);
  expect(caption(death, "zh")).toMatch(/；[蓝橙]方\p{Script=Han}+ #\d+/u);
});

it("takes only cells of the board for marks", () => {
  const { isCell } = view.open(fight, {});
  const bad = [[1, 1, 1], [1, 1], [0.5, 0, -0.5], [12, -12, 0], [null, 0, 0], "x", undefined];
  expect([[1, 1, -2], [7, -7, 0], ...bad].filter(isCell)).toEqual([
    [1, 1, -2],
    [7, -7, 0],
  ]);
});

it("has Chinese for the actions that a search may get wrong", () => {
  for (const [index, { operation: played }] of steps.slice(1).entries()) {
    const { state } = steps[index];
    expectChinese(describeAction(state, judgeOperation(state, played).action));
  }
});

it("has Chinese for every refusal", () => {
  const random = new Random(7);
  const pick = (list) => list[random.below(list.length)];
  const states = traces
    .filter((_, index) => index % 9 === 0)
    .flatMap((trace) => readHistory(bytesOf(trace)).steps);
  const kinds = new Map();
  const collect = (refusal) => kinds.set(refusal.replace(/[-\d]+|\b[A-Z]\w+/g, ""), refusal);
  for (let count = 0; count < 40_000; count++) {
    const { state } = pick(states);
    if (isOver(state)) continue;
    const id = () => pick([0, 1, 999, ...state.units().map((unit) => state.id(unit))]);
    const cell =
      random.below(9) > 0
        ? posOf(pick([...MAP_CELLS, ...MIRACLE_CELLS]))
        : pick([[99, -99, 0], [9, -9, 0], 5]);
    const { refusal } = judgeOperation(
      state,
      pick([
        operation("summon", {
          type: pick([...CREATURE_NAMES, "Cat"]),
          level: pick([1, 2, 3, 4]),
          position: cell,
        }),
        operation("move", { mover: id(), position: cell }),
        operation("attack", { attacker: id(), target: id() }),
        operation("use", { card: pick([0, 1]), target: pick([cell, id()]) }),
        operation("dance", pick([{}, undefined])),
      ]),
    );
    if (refusal) collect(refusal);
  }
  for (const text of ["{", "5", "{}", '{"round":0}']) collect(openMessage(text, 0, 0));
  expect(kinds.size).toBeGreaterThan(40);
  for (const refusal of kinds.values()) expectChinese(refusal);
  expect(book.say("Swordsman 3 cannot attack a flyer", "zh")).toBe("剑士 #3 不能攻击飞行生物");
});
