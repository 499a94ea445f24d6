import fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "../../game.ts";
import { fingerprint, parseMind } from "../../judger/mind.ts";
import { Thoughts } from "./thoughts.ts";

const board = { roundAt: () => 0, isCell: Array.isArray };
const replay = Uint8Array.of(1, 2, 3);
const mind = {
  format: "mind",
  version: 1,
  game: "miracle",
  replay: fingerprint(replay),
  setup: { seed: 1 },
  reason: "it won",
  bots: [
    {
      name: "神迹",
      turns: [
        { round: -1, ms: 40, log: "deck\n" },
        { round: 0, ms: 2, log: "first\n" },
        { round: 2, ms: 1, refused: 1, refusals: [{ message: "{}", reason: "no", count: 1 }] },
      ],
      notes: [
        { kind: "mark", round: 0, cell: [0, 0, 0], label: "here" },
        { kind: "plans", round: 0, depth: 1, nodes: 9, plans: [{ score: null, steps: [{}] }] },
        { kind: "rescue", round: 4, message: "threw" },
      ],
    },
  ],
};
const parse = (text, ofReplay = replay) => parseMind(Buffer.from(text), "m.json", ofReplay);

it("reads the same as an editor saves it", () => {
  expect(parse(`\uFEFF${JSON.stringify(mind, null, 2).replaceAll("\n", "\r\n")}`)).toEqual(mind);
});

it("says what is wrong with a file", () => {
  const text = JSON.stringify(mind);
  expect(() => parse(text, Uint8Array.of(1, 2, 4))).toThrow("m.json is of another game");
  expect(() => parse(text.slice(0, -9))).toThrow("m.json is cut off");
  expect(() => parse(text.replace('"version":1', '"version":3'))).toThrow("newer kit");
  expect(() => parse(text.replace('"ms":2', '"ms":"2"'))).toThrow("damaged at bots.0.turns.1.ms");
  expect(() => parse("null")).toThrow("not a mind file");
});

it("files what came before the game under its first round, and lists the rounds with trouble", () => {
  const thoughts = new Thoughts(mind, board);
  expect(thoughts.inRound(0)[0].turns.map(({ log }) => log)).toEqual(["deck\n", "first\n"]);
  expect(thoughts.troubledRounds).toEqual([2, 4]);
});

it("finds the round of an error by the log, where a bot counts its turns in its own way", () => {
  const turns = [7, 9, 11].map((round) => ({ round, ms: 1, log: round === 9 ? "Round 1: threw\n" : "" }));
  const bots = [{ name: "a", turns, notes: [{ kind: "rescue", round: 1, message: "threw" }] }];
  const rounds = { ofPrompt: (_, round) => round, ofNote: () => undefined };
  expect(new Thoughts({ ...mind, bots }, { ...board, rounds }).troubledRounds).toEqual([9]);
});

it("is refused by name or can be shown, whatever is changed in it", () => {
  const property = fc.property(fc.nat(60), fc.jsonValue({ maxDepth: 2 }), (pick, replacement) => {
    let left = pick;
    const text = JSON.stringify(mind, (_, old) => (left-- === 0 ? replacement : old));
    try {
      expect(new Thoughts(parse(text), board).marks(0).length).toBeLessThan(2);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 2000 });
});

it("counts an illegal action in a search as trouble, and says a full log in each later turn", () => {
  const turns = [
    { round: 0, ms: 1, log: "a\n[the judger keeps 1 MB of standard error]\n" },
    { round: 2, ms: 1, log: "Round 2: an illegal action was left out. attack: no\n" },
  ];
  const notes = [{ kind: "illegal", round: 2, action: "attack", reason: "no", place: "a.ts:1", count: 3 }];
  const thoughts = new Thoughts(
    parse(JSON.stringify({ ...mind, version: 2, bots: [{ name: "a", turns, notes }] })),
    board,
  );
  expect(thoughts.troubledRounds).toEqual([2]);
  expect([0, 2].flatMap((round) => thoughts.inRound(round))).toMatchObject([
    { log: "a\n", isLogFull: true },
    { log: "", isLogFull: true },
  ]);
});
