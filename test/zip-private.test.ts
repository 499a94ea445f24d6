import { join } from "node:path";
import { expect, test } from "vitest";
import { bundleWithObstacles } from "../src/bundler/bundle/bundle.ts";
import { readProject } from "../src/project/project.ts";
import { readArchive } from "../src/system/archive.ts";
import { writeFiles } from "../src/system/files.ts";
import { miracle, repository, run, scratchFolder } from "./support/commands.ts";
import { listing, projectWith } from "./support/projects.ts";
import { pythonBot, smoke, writeProject } from "./support/smoke.ts";

// In two parts, so that no scanner takes this file for a key.
const KEY = `-----BEGIN OPENSSH ${"PRIVATE"} KEY-----\r\nAAAA\r\n`;
const PRIVATE = { "token.txt": "secret", deploy: KEY, "bot.ts~": "", "notes/old.bak": "", id_rsa: "" };
const LEFT_OUT =
  "Left out: bot.ts~ (it is a backup), deploy (it looks like a private key), id_rsa (it looks like a private key), " +
  "notes/old.bak (it is a backup), token.txt (git ignores it)";

test("private files under src/ stay out with no repository, and all else is named", async () => {
  const numbered = (name) => Array.from({ length: 12 }, (_, at) => name(at));
  const [loose, books] = [numbered((at) => `src/${at}.bin`), numbered((at) => `src/books/${at}.bin`)];
  const cwd = projectWith({
    "src/main.js": "",
    ".gitignore": "\ufeffTOKEN.txt\r\n",
    ...Object.fromEntries([...loose, ...books].map((name) => [name, ""])),
  });
  writeFiles(join(cwd, "src"), PRIVATE);
  const { stdout, stderr } = await miracle(["build", "--json"], { cwd });
  const packed = readArchive(JSON.parse(stdout).zip).names.filter((name) => name.startsWith("src/"));
  expect(packed.sort()).toEqual([...loose, ...books].sort());
  expect(stderr).toContain(`: ${loose.sort().join(", ")}, src/books/ (12 files)\n`);
  expect(stderr.replaceAll("src/", "")).toContain(LEFT_OUT);
});

test("so they do in the folder of a Python bot, until its package.json lists one", async () => {
  const cwd = scratchFolder();
  writeFiles(cwd, { ".gitignore": "token.txt" });
  writeFiles(join(cwd, "bot"), { ...pythonBot('open("token.txt")'), ...PRIVATE });
  const { zip, stderr, mend } = await smoke(cwd, ["bot", "--seat", "0"]);
  expect(readArchive(zip).names).toEqual(["Data.json", "main.py"]);
  expect(stderr).toContain(`Packed: Data.json, main.py\n${LEFT_OUT}`);
  expect(mend["files read"]).toContain("The zip leaves out token.txt (git ignores it)");
  expect((await miracle(["judge", "bot", "pass"], { cwd })).stderr).toMatch(/Left out of bot: .*token\.txt/);

  writeFiles(cwd, { "bot/package.json": `{${mend["files read"].split("package.json: ")[1]}}` });
  expect((await smoke(cwd, ["bot", "--seat", "0"])).ok).toBe(true);
  writeFiles(join(cwd, "bot"), listing("!note"));
  expect(await miracle(["smoke", "bot"], { cwd })).toMatchObject({ code: 2, stdout: "" });
});

test("a bot that needs a left-out file is told so, even if it plays on without it", async () => {
  const cwd = writeProject({ start: 'import { existsSync } from "node:fs"; existsSync("src/book.bin");' });
  writeFiles(cwd, { ...listing(), ".gitignore": "*.bin", "src/book.bin": "" });
  const { failed, mend } = await smoke(cwd, ["--seat", "0"]);
  expect([failed, mend["files read"]]).toEqual([["files read"], expect.stringContaining('["src/book.bin"]')]);
  expect((await miracle(["judge", ".", "pass"], { cwd })).stderr).toContain("src/book.bin (git ignores it)");
  writeFiles(cwd, listing("src/book.bin"));
  expect((await miracle(["build"], { cwd })).stderr).toContain("Packed for the bot to read: src/book.bin\n");
});

test.each([
  ['pathlib.Path("book.bin").exists()', "book.bin (git ignores it)"],
  ['os.path.isfile("results/weights.txt")', "results/ (games leave such files)"],
])("so is a Python bot that asks %s", async (look, leftOut) => {
  const cwd = scratchFolder();
  const others = ["book.bin", "token.txt", "prod.env", "results/weights.txt", "env/pyvenv.cfg"];
  writeFiles(join(cwd, "bot"), {
    ...pythonBot(`import pathlib; ${look}`),
    ...Object.fromEntries(others.map((name) => [name, ""])),
    // As PowerShell's >> leaves it.
    ".gitignore": Buffer.concat([Buffer.from("*.bin\n"), Buffer.from("token.txt\r\n", "utf16le")]),
  });
  const { zip, failed, mend } = await smoke(cwd, ["bot", "--seat", "0"]);
  expect(readArchive(zip).names).toEqual(["Data.json", "main.py"]);
  expect([failed, mend["files read"]]).toEqual([["files read"], expect.stringContaining(leftOut)]);
});

test("importing a private file stops the build", async () => {
  const main = 'import keys from "./keys.json"; console.log(keys);';
  const cwd = projectWith({ "src/main.js": main, "src/keys.json": "{}", "src/.gitignore": "keys.json" });
  const { code, stderr } = await miracle(["build"], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining("imports src/keys.json (git ignores it)")]);
});

const withPrivate = (...entries) =>
  projectWith({ "src/main.js": "", "src/private/plan.txt": "", ...listing(...entries) });

test("a typo in a folder that is to stay out stops the build", async () => {
  const { code, stderr } = await miracle(["build"], { cwd: withPrivate("!src/privat") });
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/"!src\/privat".* src\/private\/plan\.txt would go/),
  ]);
});

test.each(["!src/secret", "!src/secret/**", "!**/privat", "!**/pirvate/*", "!src/**/*.tx", "!src/**/*.txxt"])(
  "so does %s",
  async (entry) => {
    await expect(bundleWithObstacles(readProject(withPrivate(entry)))).rejects.toThrow("names no file");
  },
);

test.each([
  ["files", '{"miracle": {"files": ["!src/private"], "files": []}}'],
  ["miracle", '{"miracle": {"files": ["!src/private"]}, "miracle": {"files": []}}'],
])("so does a second %j, which would undo the first", async (key, manifest) => {
  const cwd = projectWith({ "src/main.js": "", "src/private/plan.txt": "", "package.json": manifest });
  const { code, stderr } = await miracle(["build"], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining(`has "${key}" twice`)]);
});

test("a pattern may wait for its files", async () => {
  const cwd = withPrivate("!**/*.log", "!src/*.position.json", "!node_modules/gone/*.wasm");
  const { bundle } = await bundleWithObstacles(readProject(cwd));
  expect(Object.keys(bundle.files)).toEqual(["src/private/plan.txt"]);
});

test("--upgrade says what now stays out, what would stop the build, and that the bot learns", async () => {
  const cwd = projectWith({
    "src/main.ts": "",
    "src/bot.ts": 'import { LearningBot } from "miracle-kit";',
    "src/book.bin": "",
    ".gitignore": "*.bin",
    "package.json": JSON.stringify({
      dependencies: { "miracle-kit": "file:vendor/miracle-kit-0123456789ab.tgz" },
      miracle: { game: "miracle", files: ["!src/training"] },
    }),
  });
  const create = join(repository, "dist/cli/create-miracle-bot.js");
  const { code, stdout, stderr } = await run(process.execPath, [create, "--upgrade", "--no-install"], {
    cwd,
  });
  expect(code, stderr).toBe(0);
  expect([readProject(cwd).learns, stdout]).toEqual([true, expect.stringContaining("the bot learns")]);
  expect(stdout).toMatch(
    /out of the zip: src\/book\.bin \(git ignores it\).*\["src\/book\.bin"\].*"!src\/training"/s,
  );
});
