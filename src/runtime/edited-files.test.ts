import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { scratchFolder } from "../../test/support/commands.ts";
import { formatPosition, loadPosition, setUpBoard } from "../games/miracle/index.ts";
import { readDataFile } from "./edited-files.ts";

const position = formatPosition(setUpBoard({ round: 7 }));
const text = `\uFEFF${position.replaceAll("\n", "\r\n")}`;

function workIn(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  vi.spyOn(process, "cwd").mockReturnValue(folder);
  return folder;
}
afterEach(() => vi.restoreAllMocks());

it.each([
  ["UTF-8", Buffer.from(text)],
  ["UTF-16 LE", Buffer.from(text, "utf16le")],
  ["UTF-16 BE", Buffer.from(text, "utf16le").swap16()],
])("reads a position and a data file in %s", (_, bytes) => {
  const folder = workIn({ "data.JSON": bytes });
  expect(formatPosition(loadPosition(join(folder, "data.JSON")))).toBe(position);
  expect(readDataFile("Data.json")).toBe(text.slice(1));
});

it("refuses a folder, a missing file and a huge one", () => {
  const folder = workIn({ "huge.json": " ".repeat(2 ** 20 + 1) });
  mkdirSync(join(folder, "Data.json"));
  expect(() => readDataFile("Data.json")).toThrow("There is no file");
  expect(() => readDataFile("huge.json")).toThrow("over 1 MB");
  expect(() => loadPosition(join(folder, "gone.json"))).toThrow("It should be a position");
});
