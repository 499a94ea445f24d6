import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readTraces } from "../../../../test/support/traces.ts";
import { InputError } from "../../../game.ts";
import { STOCK_CARD_DATA } from "../cards/card-data.ts";
import { parseCards } from "../cards/cards.ts";
import { ALL_DECKS, toDeck } from "../cards/deck.ts";
import { apply } from "../engine/apply.ts";
import { legalActions } from "../engine/legal.ts";
import { newGame } from "../engine/turn.ts";
import { performOperation } from "../protocol/operation.ts";
import { toText } from "../protocol/wire.ts";
import { formatPosition, parsePosition } from "./position.ts";
import { textBoard } from "./text-board.ts";

const traces = readTraces();
const start = (trace) => newGame(trace.decks.map((deck) => toDeck(deck.artifacts, deck.creatures)));
const accepted = (trace) => trace.steps.filter((step) => step.ok && !step.op.includes("surrender"));

const texts = traces.flatMap((trace) => {
  const state = start(trace);
  return accepted(trace).flatMap((step, index) => {
    performOperation(state, JSON.parse(step.op));
    return index % 50 === 49 ? [formatPosition(state)] : [];
  });
});
const busy = texts.find((text) => text.includes("diedAt") && text.includes("holyLights"));
const edited = (edit) => {
  const file = JSON.parse(busy);
  edit(file);
  return JSON.stringify(file);
};

describe("a position file", () => {
  it("has a line for each unit, and no figure that the cards and buffs account for", () => {
    expect(busy.match(/^ {4}\{"id".*\},?$/gm)).toHaveLength(parsePosition(busy).unitCount);
    expect(texts.filter((text) => /"atk"|"maxHp"|"data"/.test(text))).toEqual([]);
  });

  it("carries cards that are not stock", () => {
    const data = structuredClone(STOCK_CARD_DATA);
    data.UnitData.Archer.hp = [7, 8, 9];
    const state = newGame(ALL_DECKS.slice(0, 2), parseCards(JSON.stringify(data)));
    expect(parsePosition(formatPosition(state)).cards.data).toEqual(state.cards.data);
  });

  it("reads the same with a byte-order mark and CRLF", () => {
    expect(formatPosition(parsePosition(`\uFEFF${busy.replaceAll("\n", "\r\n")}`))).toBe(busy);
  });

  it("is refused with a message if it nests 20,000 deep", () => {
    const text = busy.replace("{", `{"data":${"[".repeat(20_000)}${"]".repeat(20_000)},`);
    expect(() => parsePosition(text, "deep.json")).toThrow(/^deep\.json has over 32 levels/);
  });

  it("gives a unit that was added by hand its aura", () => {
    const text = edited((file) => {
      file.units = [
        { id: 3, camp: 0, type: "Priest", level: 1, pos: [-6, 6, 0], hp: 3 },
        { id: 4, camp: 0, type: "Swordsman", level: 2, pos: [-5, 5, 0], hp: 1 },
      ];
    });
    const state = parsePosition(text);
    expect(state.atk(state.findUnit(4))).toBe(5);
  });

  it.each([
    ["newer kit", (file) => (file.version = 2)],
    ["not a position of Miracle", (file) => (file.game = "tetris")],
    ["units.0.pos must be a cell of the map", (file) => (file.units[0].pos = [9, 0, -9])],
    ["units.0.hitpoints is not a key", (file) => (file.units[0].hitpoints = 1)],
    ["units.0.hp is missing", (file) => delete file.units[0].hp],
    ['units.0.type must be .*"Archer".*, not "archer"', (file) => (file.units[0].type = "archer")],
    ["listed twice", (file) => file.units.push(file.units[0])],
    ["another unit of its layer", (file) => file.units.push({ ...file.units[0], id: file.nextId++ })],
    ["over its maximum", (file) => (file.units[0].hp = 99)],
    ["below nextId", (file) => (file.nextId = 3)],
    ["over 1 MB", (file) => (file.data = "x".repeat(2 ** 20))],
  ])("says: %s", (message, edit) => {
    expect(() => parsePosition(edited(edit), "p.json")).toThrow(new RegExp(`^p.json.*${message}`));
  });

  it("is refused by name or is playable, whatever is changed in it", () => {
    const value = fc.oneof(fc.integer({ min: -9, max: 70 }), fc.jsonValue({ maxDepth: 2 }));
    const property = fc.property(fc.constantFrom(...texts), fc.nat(), value, (text, pick, replacement) => {
      let left = pick % 200;
      const changed = JSON.stringify(JSON.parse(text), (_, old) => (left-- === 0 ? replacement : old));
      let state: ReturnType<typeof parsePosition>;
      try {
        state = parsePosition(changed);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        return;
      }
      expect(toText(parsePosition(formatPosition(state)))).toBe(toText(state));
      for (const action of legalActions(state).slice(-3)) apply(state.clone(), action);
    });
    fc.assert(property, { seed: 5, numRuns: 1500 });
  });
});

it("prints a board as text", () => {
  const state = start(traces[0]);
  const file = JSON.parse(formatPosition(state));
  file.nextId = 13;
  file.units = [
    { id: 3, camp: 0, type: "Archer", level: 2, pos: [-7, 6, 1], hp: 1, canMove: true },
    { id: 12, camp: 1, type: "BlackBat", level: 1, pos: [-7, 5, 2], hp: 1 },
  ];
  const lines = textBoard(parsePosition(JSON.stringify(file))).split("\n");
  expect(lines[0]).toBe("round 0, camp 0 to move");
  expect(lines[3]).toMatch(/^x=-7 .* b12 A3 {2}@0 {2}\.$/);
  expect(lines).toContain("  A3   Archer 2 at [-7,6,1]: atk 2, hp 1/3, can act");
});
