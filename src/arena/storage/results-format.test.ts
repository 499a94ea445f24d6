import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../game.ts";
import { headerLine, parseResults } from "./results-format.ts";

const bots = ["新", "old"].map((name) => ({ name, bot: "abc", settings: {} }));
const identity = { mode: "round robin", game: "miracle", conditions: { seed: 1 }, bots, kit: "123" };
const games = [0, 1, 2, 3].map((game) => ({
  pair: game >> 1,
  leg: game & 1,
  bots: game & 1 ? ["old", "新"] : ["新", "old"],
  winner: game === 3 ? null : 0,
  scores: [1, 0],
  reason: "神迹",
  seed: 7,
  fingerprint: `${game}`,
}));
const fileOf = (records) =>
  headerLine(identity) + records.map((game) => `${JSON.stringify(game)}\n`).join("");
const text = fileOf(games);
const parse = (content) => parseResults(Buffer.from(content), identity, "r.jsonl");

test("a file cut at any byte keeps exactly its whole lines", () => {
  const bytes = Buffer.from(text);
  for (let length = 0; length <= bytes.length; length++) {
    const { games: kept, soundBytes } = parse(bytes.subarray(0, length));
    const lines = bytes.subarray(0, length + 1).filter((byte) => byte === 0x0a).length;
    expect(kept).toEqual(games.slice(0, Math.max(0, lines - 1)));
    expect(bytes.toString("utf8", 0, soundBytes)).toMatch(/^$|\}\n?$/);
  }
});

test.each([
  ["a byte order mark", `\ufeff${text}`],
  ["CRLF", text.replaceAll("\n", "\r\n")],
  ["blank lines", text.replaceAll("\n", "\n \n")],
  ["no last line break", text.trimEnd()],
])("a file saved with %s reads the same", (_, content) => {
  expect(parse(content).games).toEqual(games);
});

test.each([
  [text.replace('"version":3', '"version":4'), "has version 4"],
  [text.replace('"123"', '"124"'), "the kit has changed"],
  [text.replace('"abc"', '"abd"'), "the code of 新 has changed"],
  [fileOf([...games, games[1]]), "line 6: it repeats an earlier line"],
  [fileOf([{ ...games[0], winner: 2 }]), "line 2: it is not a game of 2 seats"],
  [fileOf([{ ...games[0], bots: ["a", "old"] }]), "not this run's"],
  [fileOf([games[0], { ...games[0], leg: 1 }]), "not those of the pair's other game"],
  [`${text}oops\n`, "line 6: its JSON is not valid"],
  [text + "x".repeat(2 ** 21), "line 6: its JSON is not valid"],
  [`{"format":"miracle-results","version":3,"bots":${"[".repeat(1e5)}${"]".repeat(1e5)}}\n`, "other bots"],
])("a faulty file is named: %#", (content, message) => {
  expect(() => parse(content)).toThrow(message);
});

test("a damaged file gives games or an InputError", () => {
  const fields = [...text.matchAll(/(?<=:)[^,{[}]+/g)];
  const edit = fc.oneof(
    fc.tuple(fc.nat(text.length), fc.nat(40), fc.string({ unit: "binary" })),
    fc
      .tuple(fc.constantFrom(...fields), fc.json())
      .map(([field, json]) => [field.index, field[0].length, json]),
  );
  const property = fc.property(edit, ([at, length, inserted]) => {
    try {
      const read = parse(text.slice(0, at) + inserted + text.slice(at + length)).games;
      expect(read.length).toBeLessThanOrEqual(games.length);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
