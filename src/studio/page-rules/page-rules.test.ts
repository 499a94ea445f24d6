import { expect, it, vi } from "vitest";
import { projectWith } from "../../../test/support/projects.ts";
import { bundleDefinition } from "../../bundler/bundle/definition.ts";
import { pageRules } from "./page-rules.ts";

/** A race to 20, with a table that is filled as the file loads. Each secret has the digits 4242. */
const HEAD = `
  import { defineGame, defineParameters } from "miracle-kit/game";
  import model from "./model.json";
  import * as other from "./other.ts";
  const STEPS = [[], []];
  for (const own of STEPS) for (let step = 1; step < 4; step++) own.push(step);
  const rules = {
    start: () => ({ sum: 0, seat: 0, plans: [] }),
    player: (state) => state.seat,
    moves: (state) => STEPS[state.seat],
    play: (state, step) => ({ sum: state.sum + step, seat: 1 - state.seat, plans: [step] }),
    winner: (state) => (state.sum >= 20 ? state.seat : undefined),
  };`;

async function cut(source) {
  const folder = projectWith({
    "src/game.ts": HEAD + source,
    "src/model.json": '{"weights":[14242]}',
    "src/other.ts": "export const rate = (state) => 24242 * state.sum; export const goal = () => 20;",
  });
  return pageRules(await bundleDefinition(folder));
}

it.each([
  ["a function in place", "export default defineGame({ ...rules, evaluate: (state) => 4242 * state.sum });"],
  [
    "a method",
    "const game = { ...rules, evaluate() { return 4242; }, playout() { return 4242; } }; export default defineGame(game);",
  ],
  [
    "a model and another file",
    "export default defineGame({ ...rules, help: String(other.goal()), evaluate: (s) => other.rate(s) * model.weights[0] });",
  ],
  [
    "parameters",
    "const { w } = defineParameters({ w: { value: 4242, min: 0, max: 9999 } }, { version: 1, values: {} }); export default defineGame({ ...rules, evaluate: () => w });",
  ],
  [
    "a table that a loop fills",
    "const W = new Float32Array(9); for (let at = 0; at < 9; at++) W[at] = 4242 * STEPS[0].length; export default defineGame({ ...rules, evaluate: (s) => W[s.sum] });",
  ],
  [
    "a table that a function fills",
    "const W = []; function fill() { W.push(4242, STEPS.length); } fill(); export default defineGame({ ...rules, evaluate: () => W[0] });",
  ],
  [
    "a maker of functions",
    "const make = (w) => (s) => w * s.sum; export default defineGame({ ...rules, evaluate: make(4242) });",
  ],
  [
    "features",
    "const features = { sum: { sizes: [4242], see: (out) => out.mark(4242) } }; export default defineGame({ ...rules, features });",
  ],
  [
    "an object that the rules share",
    "const C = { name: 'race', weight: 4242 }; export default defineGame({ ...rules, title: C.name, evaluate: () => C.weight });",
  ],
  [
    "a class that the rules share",
    "class Race { name() { return 'race'; } rate() { return 4242; } } const race = new Race(); export default defineGame({ ...rules, title: race.name(), evaluate: () => race.rate() });",
  ],
  [
    "a later assignment",
    "const W = [4242]; const game = defineGame(rules); game.evaluate = () => W[0]; export default game;",
  ],
  [
    "moves that it sorts",
    "const evaluate = (s) => 4242 * s.sum; export default defineGame({ ...rules, evaluate, moves: (s) => [...STEPS[0]].sort((a, b) => evaluate({ sum: b }) - evaluate({ sum: a })) });",
  ],
])("leaves out the evaluation in %s, and keeps the rules", async (_, source) => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const code = await cut(source);
  expect(code).not.toMatch(/4242/);
  const module = {};
  new Function("module", code)(module);
  const { start, play, moves } = module.exports.default;
  expect([moves(start()), play(start(), 2)]).toEqual([[1, 2, 3], { sum: 2, seat: 1, plans: [2] }]);
});

it("keeps a function that decides the winner, though it is the evaluation too", async () => {
  const source = `const lead = (s) => s.sum - 1717;
    export default defineGame({ ...rules, evaluate: lead, winner: (s) => (s.sum > 9 ? Number(lead(s) < 0) : undefined) });`;
  expect(await cut(source)).toContain("1717");
});

it("says why rules that need Node cannot go into a page", async () => {
  const source = 'import { EOL } from "node:os"; export default defineGame({ ...rules, title: EOL });';
  await expect(cut(source)).rejects.toThrow(/do not run in a page .*require.*Import a map as JSON/);
});
