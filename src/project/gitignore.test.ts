import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/commands.ts";
import { writeFiles } from "../system/files.ts";
import { ignoredByGit } from "./gitignore.ts";

const FOLDERS = ["", "bot/", "bot/a/", "bot/a/b/", "bot/[x]/", "bot/[x]/a/"];
const NAMES = FOLDERS.slice(1).flatMap((folder) => ["t.bin", "u.txt", "v w"].map((name) => folder + name));
const PATTERNS = ["*.bin", "/t.bin", "a/", "b", "a/b", "/a/*", "**/b/u.txt", "v w ", "?.txt", "# u.txt", ""];

test("any .gitignore files, also above the folder, ignore just what git does", () => {
  const top = scratchFolder();
  execFileSync("git", ["init", "-q"], { cwd: top });
  writeFiles(top, Object.fromEntries(NAMES.map((name) => [name, ""])));
  const line = fc
    .tuple(fc.constantFrom("", "", "!"), fc.constantFrom(...PATTERNS))
    .map((parts) => parts.join(""));
  const file = fc.array(line, { maxLength: 3 }).map((lines) => lines.join("\r\n"));
  const check = (texts) => {
    const places = [".git/info/exclude", ...FOLDERS.map((folder) => `${folder}.gitignore`)];
    writeFiles(top, Object.fromEntries(places.map((place, at) => [place, texts[at]])));
    const byGit = spawnSync("git", ["check-ignore", ...NAMES], { cwd: top, encoding: "utf8" }).stdout;
    const isIgnored = ignoredByGit(join(top, "bot"), "main.py");
    expect(NAMES.filter((name) => isIgnored(name.slice("bot/".length)))).toEqual(
      byGit.split("\n").slice(0, -1),
    );
  };
  fc.assert(fc.property(fc.array(file, { minLength: 7, maxLength: 7 }), check), { seed: 1 });
});

test.each([
  ["*", []],
  ["bot/*", []],
  ["bot/\n*.bin", ["t.bin"]],
])("a .gitignore above with %j does not ignore the program itself", (text, ignored) => {
  const top = scratchFolder();
  writeFiles(top, { ".gitignore": text, "bot/main.py": "" });
  expect(["main.py", "t.bin"].filter(ignoredByGit(join(top, "bot"), "main.py"))).toEqual(ignored);
});
