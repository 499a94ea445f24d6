/** In an arena, a command line plays each game in a clean copy of its folders, as they were when the run began. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../src/system/files.ts";
import { linesOf, miracleJson } from "./support/arena.ts";
import { repository } from "./support/commands.ts";
import { folderWith } from "./support/judge.ts";

const PYTHON = `import os, sys
files, folder = ["cache", __file__ + ".cache"], os.path.dirname(__file__)
open(SEEN, "a").write(str(sum(map(os.path.exists, files))) + open(folder + "/weights").read() + "\\n")
for file in files + [WEIGHTS]: open(file, "w").write("edited")
sys.stdout.buffer.write(b"\\0\\0\\0\\2{}")`;

const NODE = `const fs = require("node:fs"), files = ["cache", __filename + ".cache"];
fs.appendFileSync(SEEN, files.filter(fs.existsSync).length + fs.readFileSync(process.argv[2].slice(4)) + "\\n");
for (const file of [...files, WEIGHTS]) fs.writeFileSync(file, "edited");
process.stdout.write("\\0\\0\\0\\x02{}");`;

test("a bot does not see what it wrote above its folder in the last game", async () => {
  const seen = join(folderWith({}), "seen");
  const main = PYTHON.replace('"cache"', '"../cache"')
    .replace("SEEN", JSON.stringify(seen))
    .replace("WEIGHTS", '"weights"');
  const cwd = folderWith({ "bot/main.py": main, "bot/weights": " kept" });
  await miracleJson(cwd, ["arena", "bot", "pass", "--games", "2", "--concurrency", "1"]);
  expect(linesOf(seen)).toEqual(["0 kept", "0 kept"]);
});

test.each([
  [".", "python3+bot/main.py"],
  ["mine", "python3+../bot/main.py"],
  ["mine", "node ../bot/main.js --w=../bot/weights"],
])("in %s, %s sees no file of the last game, and no edit", async (place, command) => {
  const seen = join(folderWith({}), "seen");
  const top = folderWith({ "bot/weights": " kept", "mine/package.json": '{"type":"module"}' });
  const filled = (code) =>
    code.replace("SEEN", JSON.stringify(seen)).replace("WEIGHTS", JSON.stringify(join(top, "bot/weights")));
  writeFiles(top, {
    "bot/main.py": filled(PYTHON),
    "bot/main.js": filled(NODE),
    [`${place}/Data.json`]: readFileSync(join(repository, "Data.json")),
  });
  await miracleJson(join(top, place), ["arena", command, "pass", "--games", "2", "--concurrency", "1"]);
  expect(linesOf(seen)).toEqual(["0 kept", "0 kept"]);
  expect(readdirSync(join(top, "bot"))).toEqual(["main.js", "main.py", "weights"]);
  expect(readdirSync(join(top, place))).not.toContain("cache");
});
