import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { randomGame } from "../../../../test/support/random-games.ts";
import { kindOf } from "../cards/cards.ts";
import { ALL_DECKS, formatDeck } from "../cards/deck.ts";
import { SALAMANDER_SHIELD } from "../cards/names.ts";
import { judgeOperation, performOperation, toOperation } from "../protocol/operation.ts";
import { toText } from "../protocol/wire.ts";
import { ReplayRows } from "../replay/replay-rows.ts";
import { setUpBoard } from "../sdk/set-up.ts";
import { attackAction, END_TURN, moveAction, summonAction, useAction } from "./action.ts";
import { apply } from "./apply.ts";
import { ABYSS_CELLS, cellAt, contains, MAP_CELLS, MIRACLE_CELLS, OPEN_CELLS } from "./board.ts";
import { legalActions, listMoves, MAX_ACTIONS } from "./legal.ts";
import { refusalOf } from "./refusal.ts";

const seeded = (numRuns) => ({ seed: 2027, numRuns });
const operation = (type, parameters) => ({ operation_type: type, operation_parameters: parameters });

it("has the official board and decks", () => {
  const open = OPEN_CELLS.map((set) => MAP_CELLS.filter((cell) => contains(set, cell)).length);
  expect([MAP_CELLS.length, ABYSS_CELLS.length, ...open]).toEqual([281, 39, 236, 275]);
  expect(new Set(ALL_DECKS.map(formatDeck)).size).toBe(80);
});

it("lists exactly the actions that it does not refuse", () => {
  const cells = [...MAP_CELLS, ...MIRACLE_CELLS];
  fc.assert(
    fc.property(fc.integer(), (seed) => {
      let step = 0;
      for (const [state] of randomGame(seed)) {
        if (step++ % 97 !== 0) continue;
        const units = state.units();
        const kinds = [0, 1, 2, 3, 4, 6].flatMap((type) => [1, 2, 3].map((level) => kindOf(type, level)));
        const imaginable = [
          ...kinds.flatMap((kind) => cells.map((cell) => summonAction(kind, cell))),
          ...units.flatMap((unit) => cells.map((cell) => moveAction(unit, cell))),
          ...units.flatMap((unit) => [0, 1, ...units].map((target) => attackAction(unit, target))),
          ...(state.artifact(state.mover) === SALAMANDER_SHIELD ? units : MAP_CELLS).map(useAction),
          END_TURN,
        ];
        const allowed = imaginable.filter((action) => refusalOf(state, action) === undefined);
        expect(legalActions(state).sort().join()).toBe(allowed.sort().join());
      }
    }),
    seeded(6),
  );
});

it("judges a move by the board as it is, whatever was listed before", () => {
  const units = [-4, -2].map((x) => ({ camp: 0, type: "Swordsman", pos: [x, 4, -4 - x] }));
  const board = setUpBoard({ units });
  const [first, second] = board.units();
  const crowded = board.clone();
  const move = moveAction(first, cellAt(-3, 4));
  apply(crowded, moveAction(second, cellAt(-3, 4)));
  const afterListing = (change) => {
    const state = board.clone();
    listMoves(state, first, new Int32Array(MAX_ACTIONS));
    return refusalOf(change(state) ?? state, move);
  };
  expect(afterListing(() => {})).toBeUndefined();
  expect(afterListing(() => crowded)).toContain("already on");
  expect(afterListing((state) => state.copyFrom(crowded))).toContain("already on");
  expect(afterListing((state) => state.relocate(second, cellAt(-3, 4)))).toContain("already on");
  expect(afterListing((state) => void state.addUnit(9, 0, kindOf(0, 1), cellAt(-3, 4)))).toContain(
    "already on",
  );
});

it("plays a copy as it plays the original, and through the wire's spelling too", () => {
  fc.assert(
    fc.property(fc.integer(), (seed) => {
      let copy = null;
      for (const [state, action] of randomGame(seed)) {
        if (copy && toText(copy) !== toText(state)) expect(toText(copy)).toBe(toText(state));
        copy = (copy ?? state.clone()).copyFrom(state);
        performOperation(copy, toOperation(state, action));
      }
    }),
    seeded(8),
  );
});

it("answers any JSON with a verdict", () => {
  const board = setUpBoard({ round: 30, units: [{ camp: 0, type: "Archer", pos: [-4, 4, 0] }] });
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(0, 1, 3, "3", "Archer", [-5, 5, 0], [-6, 6, 0]),
  );
  const keys = ["position", "type", "level", "mover", "attacker", "target", "card"];
  const parameters = fc.oneof(value, fc.record(Object.fromEntries(keys.map((key) => [key, value]))));
  const type = fc.oneof(fc.constantFrom("summon", "MOVE", "attack", "Use", "constructor"), value);
  fc.assert(
    fc.property(type, parameters, (verb, given) => {
      const verdict = judgeOperation(board, operation(verb, given));
      if (verdict.refusal === undefined) expect(refusalOf(board, verdict.action)).toBeUndefined();
      else expect(verdict.refusal).toMatch(/^\S.{5,200}$/s);
    }),
    seeded(2000),
  );
});

describe("a refusal names its cause", () => {
  const board = setUpBoard({
    round: 30,
    mana: 3,
    decks: ["InfernoFlame:Archer/Swordsman/Priest", "HolyLight:Archer/Swordsman/BlackBat"],
    units: [
      { camp: 0, type: "Swordsman", pos: [-2, 2, 0] },
      { camp: 1, type: "BlackBat", pos: [-2, 3, -1] },
      { camp: 1, type: "Swordsman", pos: [-4, 2, 2] },
      { camp: 0, type: "Priest", pos: [-6, 6, 0] },
    ],
  });
  it.each([
    ["summon", { type: "BlackBat", level: 1, position: [-7, 6, 1] }, "BlackBat is not in your deck"],
    ["summon", { type: "Archer", level: 2, position: [-7, 6, 1] }, "costs 4 mana, and you have 3"],
    ["summon", { type: "Archer", level: 1, position: [-6, 6, 0] }, "already on [-6,6,0]"],
    ["summon", { type: "Archer", level: 1, position: [0, 4, -4] }, "not a summon cell"],
    ["move", { mover: 3, position: [-1, 1, 0] }, "abyss"],
    ["move", { mover: 3, position: [-6, 5, 1] }, "is 4 away"],
    ["move", { mover: 3, position: [-5, 3, 2] }, "intercepted"],
    ["move", { mover: 6, position: [-8, 7, 1] }, "behind a miracle"],
    ["move", { mover: 3, position: [1, 1, 1] }, "add up to 0"],
    ["move", { mover: 5, position: [-4, 1, 3] }, "the opponent's"],
    ["attack", { attacker: 3, target: 4 }, "cannot attack a flyer"],
    ["attack", { attacker: 3, target: 5 }, "attacks at 1 to 1, and the target is 2 away"],
    ["attack", { attacker: 3, target: 0 }, "your own"],
    ["attack", { attacker: 6, target: 5 }, "has no atk"],
    ["attack", { attacker: 3, target: 99 }, "no unit has the id 99"],
    ["use", { card: 0, target: [-3, 3, 0] }, "InfernoFlame costs 8 mana"],
    ["EndRound", {}, "operation_type"],
  ])("%s %j", (type, parameters, reason) => {
    expect(judgeOperation(board, operation(type, parameters)).refusal).toContain(reason);
  });
});

it("lets WindBlessing be aimed however far away", () => {
  const board = setUpBoard({ round: 30, decks: ["WindBlessing:Archer/Swordsman/Priest"] });
  board.sink = new ReplayRows();
  performOperation(board, operation("use", { card: 0, target: [70000, -5, -69995] }));
  expect(board.lastUsedPos(0)).toEqual([70000, -5, -69995]);
  expect(board.sink.numbers.slice(-6)).toEqual([9, 0, 4, 70000, -5, 0]);
});

it("refuses a second SalamanderShield on one unit, which breaks the official logic", () => {
  const deck = "SalamanderShield:Archer/Swordsman/Priest";
  const board = setUpBoard({
    round: 30,
    decks: [deck, deck],
    units: [{ camp: 0, type: "Archer", pos: [-4, 4, 0] }],
  });
  const shield = useAction(board.unit(0));
  expect(refusalOf(board, shield)).toBeUndefined();
  apply(board, shield);
  apply(board, END_TURN);
  expect(refusalOf(board, shield)).toContain("already wears");
  expect(legalActions(board)).not.toContain(shield);
});
