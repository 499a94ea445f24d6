import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../../test/support/commands.ts";
import { replayWireLog } from "./recorded-game.ts";

const HEAD = { format: "wire-log", version: 2 };
const GAME = [
  HEAD,
  { to: 0, raw: "1\n" },
  { to: 1, base64: "/wA=" },
  { from: 0, text: "神" },
  { to: 0, raw: "2\n" },
  { from: 0, text: "b" },
  { to: 0, raw: "3\n" },
];
const linesOf = (entries) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");

function saved(content) {
  const file = join(scratchFolder(), "game.jsonl");
  writeFileSync(file, content);
  return file;
}

test.each([
  ["as written", linesOf(GAME)],
  ["with a BOM and CRLF", `\uFEFF${linesOf(GAME).replaceAll("\n", "\r\n")}`],
  ["with blank lines", linesOf(GAME).replaceAll("\n", "\n \n")],
])("gives each seat its own side of a log %s", (_, text) => {
  const seen = [];
  replayWireLog(saved(text), 0, (game) => {
    for (;;) seen.push(game.readLine()) && seen.push(game.readSent());
  });
  replayWireLog(saved(text), 1, (game) => seen.push(...game.readBytes(2)));
  expect(seen).toEqual(["1", "神", "2", "b", "3", 255, 0]);
});

test("a failed check names the line of the log", () => {
  const follow = (game) => {
    for (;;) expect(game.readLine()).toBe("1");
  };
  expect(() => replayWireLog(saved(linesOf(GAME)), 0, follow)).toThrow(/to be '1'.*at line 5 of/);
});

test.each([
  ["stops early", linesOf(GAME), 0, (game) => game.readLine(), "stopped at line 2"],
  ["reads the wrong way", linesOf(GAME), 0, (game) => game.readBytes(99), "ends in the middle of a read"],
  ["names a seat that did not play", linesOf(GAME), 2, () => {}, "no message from a logic to seat 2"],
  ["opens a replay", '{"moves":[]}', 0, () => {}, "is no wire log"],
  ["opens a cut log", linesOf(GAME).slice(0, -5), 0, () => {}, "Line 7 of"],
  ["opens a newer log", linesOf([{ ...HEAD, version: 4 }]), 0, () => {}, "a newer kit (version 4)"],
])("a test that %s fails", (_, text, seat, follow, message) => {
  expect(() => replayWireLog(saved(text), seat, follow)).toThrow(message);
});
