import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { InputError } from "../../game.ts";
import { Random } from "../../search/random.ts";
import { WireRecorder } from "./recorder.ts";
import { startsDiffer } from "./start.ts";
import { isWireLog, parseWireLog } from "./wire-log.ts";

const HEAD = { game: "saiblo", logic: "it", seats: 2, seed: 2 ** 40 };
const STORED = readFileSync(new URL("../../../test/stored/logic.wire.jsonl", import.meta.url), "utf8");

test.each([
  ["as written", STORED],
  ["with a BOM and CRLF", `\uFEFF${STORED.replaceAll("\n", "\r\n")}`],
])("a saved log of version 3 opens %s", (_, text) => {
  const bytes = Buffer.from(text);
  const { entries, ...rest } = parseWireLog(bytes, "it");
  expect(isWireLog(bytes)).toBe(true);
  expect(rest).toMatchObject({
    version: 3,
    seats: 2,
    seed: 5,
    isCut: false,
    result: { winner: 0, verdicts: ["OK", "IA"] },
  });
  expect(entries.map(({ kind, seat, round }) => `${kind} ${seat} ${round}`).join()).toBe(
    "to 0 1,from 0 1,to 1 2,from 1 2,fault 1 2",
  );
});

test("any messages come back as they were", () => {
  const random = new Random(1);
  const recorder = new WireRecorder(HEAD);
  const sent = Array.from({ length: 300 }, (_, round) => {
    const bytes = Buffer.concat(
      Array.from({ length: random.below(5) }, () =>
        Buffer.from(random.pick(["\uFEFF", "神", "\r\n", "\0", '"\\', "\u2028", [255]])),
      ),
    );
    recorder.to(round, 1, bytes);
    recorder.from(round, 0, bytes.toString(), round / 4);
    return [
      { kind: "to", round, seat: 1, bytes: new Uint8Array(bytes) },
      { kind: "from", round, seat: 0, text: bytes.toString(), time: round / 4 },
    ];
  });
  expect(parseWireLog(recorder.text, "it")).toMatchObject({ ...HEAD, entries: sent.flat() });
});

test("a damaged log opens, or gives a message that names it", () => {
  const random = new Random(2);
  for (let trial = 0; trial < 2000; trial++) {
    const at = random.below(STORED.length);
    const text =
      STORED.slice(0, at) +
      random.pick(["", "9", '"', "-", "\n", "null"]) +
      STORED.slice(at + random.below(9));
    try {
      const { entries, seats } = parseWireLog(text, "the file");
      expect(entries.filter(({ seat }) => !(seat >= 0 && seat < seats))).toEqual([]);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toContain("the file");
    }
  }
});

test("a log that is too long keeps its start, the first faults and the result", () => {
  const recorder = new WireRecorder(HEAD);
  for (let round = 0; round < 100; round++) recorder.to(round, 0, Buffer.alloc(1e6, "x"));
  recorder.fault({ round: 100, seat: 0, verdict: "TLE", message: "was late" }, true);
  recorder.end(100, { scores: [0, 1], winner: 1, verdicts: ["TLE", "OK"], reason: "late" });
  const { entries, isCut, result } = parseWireLog(recorder.text, "it");
  expect([entries.length, entries.at(-1).kind, isCut, result.winner]).toEqual([68, "fault", true, 1]);
});

test.each([
  [">map <a >b", ">other <a >b", true],
  [">hello <hi >map", ">hello <hi >other", true],
  [">map <a >after-a", ">map <b >after-b", false],
  [">map >more <a >end", ">map <a >more >end", false],
  [">map >more <a", ">map <b >more", false],
])("the starts %s and %s differ: %s", (first, second, differ) => {
  const [one, other] = [first, second].map((messages) => {
    const recorder = new WireRecorder(HEAD);
    for (const text of messages.split(" ")) {
      if (text[0] === ">") recorder.to(1, 0, Buffer.from(text));
      else recorder.from(1, 0, text, 0);
    }
    return recorder.start;
  });
  expect([startsDiffer(one, other), startsDiffer(other, one)]).toEqual([differ, differ]);
});
