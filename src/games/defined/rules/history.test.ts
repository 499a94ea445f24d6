import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { coinRow } from "../../../../examples/coin-row.ts";
import { pig } from "../../../../examples/pig.ts";
import { InputError } from "../../../game.ts";
import { CheckedRules } from "./checked-rules.ts";
import { hashValue } from "./hash-value.ts";
import { historyOfReplay } from "./history.ts";
import { formatPosition, parsePosition } from "./position.ts";
import { parseReplay } from "./replay.ts";

const stored = (name) => readFileSync(new URL(`../../../../test/stored/${name}`, import.meta.url));
const replayBytes = stored("pig.replay");
const historyBy = (game, bytes = replayBytes) =>
  historyOfReplay(new CheckedRules(game), parseReplay(bytes, "it"));
const states = fc.anything({ withTypedArray: true, withMap: true, withSet: true, withBigInt: true });

test("a replay and a position of version 1 open whole", () => {
  const { states, rulesDifferAt, result } = historyBy(pig(30));
  expect(rulesDifferAt).toBeUndefined();
  expect(pig(30).winner(states.at(-1))).toBe(result.winner);
  expect(parsePosition(String(stored("own-game.position.json")), "it")).toEqual({
    state: { board: Int8Array.of(1, -1, 0), seen: new Set([2]), player: 1 },
    round: 7,
  });
});

test("changed rules give only the part of a game that they still explain", () => {
  const whole = historyBy(pig(30));
  const game = pig(30);
  const play = (state, move, random) =>
    game.play({ ...state, atStake: state.atStake + Number(move === "hold") }, move, random);
  const { states, moves, rulesDifferAt } = historyBy({ ...game, play });
  const changed = whole.moves.indexOf("hold");
  expect([moves.length, states]).toEqual([changed, whole.states.slice(0, changed + 1)]);
  expect(rulesDifferAt).toBe(whole.turns.find(({ to }) => to > changed).round);
  expect(historyBy(pig(20)).rulesDifferAt).toBeDefined();
  expect(historyBy(pig(90)).rulesDifferAt).toBeDefined();
  expect(historyBy(coinRow(2))).toMatchObject({ states: [], rulesDifferAt: 0 });
});

test("a state keeps its hash through a copy and through a position", () => {
  const property = fc.property(fc.record({ value: states }), (state) => {
    fc.pre(!fc.stringify(state).includes("__proto__"));
    const { state: back } = parsePosition(formatPosition({ state, round: 0 }), "it");
    expect([hashValue(back), hashValue(structuredClone(state))]).toEqual([
      hashValue(state),
      hashValue(state),
    ]);
  });
  fc.assert(property, { seed: 1 });
});

test("a damaged replay is refused with a message, or gives true states", () => {
  const whole = historyBy(pig(30)).states;
  const property = fc.property(
    fc.nat(replayBytes.length - 1),
    fc.constantFrom(...'0189",[]{}x'),
    (at, character) => {
      const bytes = Uint8Array.from(replayBytes).with(at, character.charCodeAt(0));
      try {
        const { states } = historyBy(pig(30), bytes);
        expect(states).toEqual(whole.slice(0, states.length));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
