import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readTraces } from "../../../../test/support/traces.ts";
import { InputError } from "../../../game.ts";
import { STOCK_CARD_DATA } from "../cards/card-data.ts";
import { parseCards } from "../cards/cards.ts";
import { parseDeck } from "../cards/deck.ts";
import { COOLING_DOWN } from "../cards/names.ts";
import { cellAt, isInMap } from "../engine/board.ts";
import { newGame } from "../engine/turn.ts";
import { toText } from "../protocol/wire.ts";
import { readHistory } from "./history.ts";
import { formatPosition } from "./position.ts";
import { MAX_REPLAY_BYTES } from "./replay-file.ts";
import { EVENT, ReplayRows } from "./replay-rows.ts";

const traces = readTraces();
const bytesOf = (trace) => Buffer.from(trace.replay, "base64");
const fight = traces.find(({ name }) => name === "sample-py-v-sample-cpp");
const disputes = ({ steps }) => steps.flatMap(({ dispute }) => dispute ?? []);

/** A finished replay whose rows after the opening are given as `[event, ...arguments]`. */
function scripted(decks, script) {
  const rows = new ReplayRows();
  newGame(decks.map(parseDeck), undefined, rows);
  for (const row of script) rows.numbers.push(0, ...[...row, 0, 0, 0, 0, 0].slice(0, 6));
  rows.gameEnded(0);
  return rows.toFile();
}
const passes = (count) =>
  Array.from({ length: count }, (_, round) => [
    [EVENT.turnEnd, round % 2],
    [EVENT.turnStart, (round + 1) % 2],
  ]).flat();
const summon = (...args) => [
  [EVENT.summon, ...args.slice(0, 4)],
  [EVENT.spawn, ...args],
];
const FLAME = "InfernoFlame:Archer/Swordsman/Priest";
const SHIELD = "SalamanderShield:Archer/Swordsman/Priest";

describe("a replay of the official logic", () => {
  it("shows what it has, wherever it is cut off", () => {
    const bytes = bytesOf(fight);
    const whole = readHistory(bytes).steps.map(({ state }) => toText(state));
    for (let length = 3 * 28; length < bytes.length - 32; length += 97) {
      const history = readHistory(bytes.subarray(0, length));
      expect([history.winner, disputes(history)]).toEqual([undefined, []]);
      expect(toText(history.steps.at(-1).state)).toBe(whole[history.steps.length - 1]);
    }
  });
});

describe("where the engine and the rows disagree", () => {
  it("follows an Inferno off the map, back onto it, and to its death", () => {
    const script = [
      ...passes(24),
      [EVENT.artifact, 0, 3, -9, 7],
      ...summon(7, 1, -9, 7, 3),
      [EVENT.move, 3, -8, 6],
      [EVENT.move, 3, -9, 6],
      [EVENT.attack, 4, 3],
      [EVENT.damage, 3, 4, 5, 1],
      [EVENT.attack, 4, 3],
      [EVENT.death, 3],
    ];
    const [aimed, onMap, offAgain, hurt, dead] = readHistory(scripted([FLAME, FLAME], script)).steps.slice(
      -5,
    );
    expect(aimed.dispute).toMatch(/outside the map/);
    expect(aimed.strays).toMatchObject([{ id: 3, x: -9, y: 7, hp: 12 }]);
    expect([onMap.strays, onMap.state.cell(onMap.state.findUnit(3))]).toEqual([[], cellAt(-8, 6)]);
    expect([offAgain.state.unitCount, hurt.strays[0].hp]).toEqual([0, 7]);
    expect([dead.strays, dead.state.kills(1), dead.state.artifactState(0)]).toEqual([[], 1, COOLING_DOWN]);
  });

  it("puts a second shield on a unit", () => {
    const shield = (camp) => [
      [EVENT.artifact, camp, 2 + 10 * camp, 0, 0, 3],
      [EVENT.buffAdded, 3, 4],
    ];
    const script = [...summon(1, 1, -6, 6, 3), ...passes(20), ...shield(0), [EVENT.buffAdded, 3, 2]];
    const history = readHistory(scripted([SHIELD, SHIELD], [...script, ...passes(1), ...shield(1)]));
    const { state } = history.steps.at(-1);
    expect(disputes(history)).toEqual([expect.stringMatching(/already wears/)]);
    expect(state.maxHp(state.findUnit(3))).toBe(8);
  });

  it("refills mana for startround, takes a second deck, and lets the other camp act", () => {
    const script = [
      ...summon(1, 1, -6, 6, 3),
      [EVENT.turnStart, 0],
      [EVENT.deck, 0, 1, 3, 5, 6],
      ...summon(11, 1, 6, -6, 4),
    ];
    const history = readHistory(scripted([FLAME, FLAME], script));
    const { state } = history.steps.at(-1);
    expect(disputes(history)).toHaveLength(3);
    expect([state.mana(0) > 0, state.artifact(0), state.camp(state.findUnit(4))]).toEqual([true, 0, 1]);
  });

  it("opens with an Inferno in a deck", () => {
    const bytes = Buffer.from(scripted([FLAME, FLAME], []));
    bytes.writeInt32BE(7, 28 + 16);
    expect(formatPosition(readHistory(bytes).steps[0].state)).toContain('"type": "Inferno"');
  });

  it("keeps the rows' units and miracles under the wrong cards", () => {
    const data = structuredClone(STOCK_CARD_DATA);
    for (const name of ["Archer", "Swordsman"])
      Object.assign(data.UnitData[name], { atk: [9, 9, 9], hp: [1, 1, 1] });
    const outline = ({ steps }) =>
      steps.map(({ state }) =>
        [state.miracleHp(0), state.miracleHp(1), ...state.units().map((unit) => state.cell(unit))].join(),
      );
    const bytes = bytesOf(traces.find(({ name }) => name === "sample-py-v-zlw"));
    const history = readHistory(bytes, parseCards(JSON.stringify(data)));
    expect(disputes(history).length).toBeGreaterThan(10);
    expect(outline(history)).toEqual(outline(readHistory(bytes)));
  });
});

describe("a damaged replay", () => {
  it("is refused by name, or gives sound positions", () => {
    const originals = traces
      .map((trace) => bytesOf(trace).subarray(0, 30_000))
      .filter(({ length }) => length === 30_000);
    const value = fc.oneof(fc.integer({ min: -10, max: 20 }), fc.integer());
    const edits = fc.array(fc.tuple(fc.nat(7499), value), { maxLength: 300, size: "max" });
    const property = fc.property(fc.constantFrom(...originals), edits, (original, changes) => {
      const bytes = Buffer.from(original);
      // An unknown event ends the reading, so events stay known.
      for (const [index, number] of changes)
        bytes.writeInt32BE(index % 7 === 1 ? 1 + (Math.abs(number) % 9) : number, 4 * index);
      let steps = [];
      try {
        steps = readHistory(bytes).steps;
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
      const isSound = ({ state }) =>
        state.units().every((unit) => state.hp(unit) > 0 && isInMap(state.cell(unit))) &&
        !toText(state).includes("null");
      expect(steps.every(isSound)).toBe(true);
    });
    fc.assert(property, { seed: 5, numRuns: 200 });
  });

  it("is refused beyond the limits, and before the decks", () => {
    const opening = bytesOf(fight).subarray(0, 4 * 28);
    const manyMoves = scripted([FLAME, FLAME], Array(20_001).fill([EVENT.move]));
    expect(() => readHistory(Buffer.concat([opening], MAX_REPLAY_BYTES + 1))).toThrow(/over 4 MB/);
    expect(() => readHistory(manyMoves)).toThrow(/over 20,000 operations/);
    expect(() => readHistory(opening.subarray(0, 60))).toThrow(/cut off or damaged before the decks/);
  });
});
