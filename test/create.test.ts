import { hash } from "node:crypto";
import {
  cpSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { listKitFiles } from "../src/create/kit.ts";
import { repository, run, scratchFolder } from "./support/commands.ts";

const command = join(repository, "dist/cli/create-miracle-bot.js");
const create = (cwd, args, env) => run(process.execPath, [command, ...args], { cwd, env });
const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** Every file under a folder, with its bytes. */
function snapshot(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [path.slice(folder.length + 1), readFileSync(path, "latin1")]),
  );
}

test.each(readdirSync(join(repository, "template")))(
  "the %s template becomes a project",
  async (template) => {
    const cwd = scratchFolder();
    const { code, stdout } = await create(cwd, ["My 机器人's Bot", "--template", template, "--no-install"]);
    expect(code).toBe(0);
    expect(stdout).toContain("  cd 'My 机器人'\\''s Bot'\n  npm install\n  npm run build\n");

    const project = join(cwd, "My 机器人's Bot");
    const files = snapshot(project);
    const { name, dependencies, miracle } = readJson(project, "package.json");
    expect(name).toBe("my-s-bot");
    expect(files).toHaveProperty([dependencies["miracle-kit"].replace("file:", "")]);
    expect(files[".gitignore"]).toContain("node_modules");
    expect(JSON.parse(files[".vscode/launch.json"]).configurations[0].args).toContain("--inspect");
    expect(files["tsconfig.json"]).not.toContain("../");
    expect(Object.keys(files).filter((path) => path.endsWith(".test.ts"))).not.toEqual([]);
    const stock = readFileSync(join(repository, "Data.json"), "latin1");
    expect(files["Data.json"]).toBe(miracle.game === "miracle" ? stock : undefined);
  },
);

describe("nothing is overwritten", () => {
  test.each([
    ["a folder with a file", ["old"], "old is not empty"],
    ["the current folder", ["."], ". is not empty"],
    ["a file", ["old/notes.txt"], "is a file"],
    ["a path through a file", ["old/notes.txt/bot"], "Cannot write"],
    ["an empty name", [""], "Name a folder"],
    ["no name, away from a terminal", [], "Name a folder"],
    ["an unknown template", ["new", "--template", "../src"], "Allowed choices are miracle,"],
    ["a flag that npm create swallowed", ["new", "blank"], "flags go after --"],
    ["a logic that is not there", ["new", "--logic", "gone"], "The logic gone does not exist"],
    ["a folder that is no logic", ["new", "--logic", "old"], "is not a logic"],
    ["an upgrade of what is no project", ["old", "--upgrade"], "has no package.json"],
  ])("%s", async (_, args, message) => {
    const cwd = scratchFolder();
    mkdirSync(join(cwd, "old"));
    writeFileSync(join(cwd, "old/notes.txt"), "mine");
    const { code, stderr } = await create(cwd, [...args, "--no-install"]);
    expect(stderr).toContain(message);
    expect(code).toBe(2);
    expect(snapshot(cwd)).toEqual({ "old/notes.txt": "mine" });
  });

  test("a new git repository counts as empty", async () => {
    const cwd = scratchFolder();
    await run("git", ["init"], { cwd });
    const before = snapshot(cwd);
    const { stdout } = await create(cwd, [".", "--no-install"]);
    expect(stdout).toContain("Next:\n  npm install");
    expect(snapshot(cwd)).toMatchObject({ ...before, "src/main.ts": expect.any(String) });
  });
});

test.each([
  ["npm create kept", ["bot"], { npm_config_template: "blank", npm_config_install: "" }],
  ["follow a stray --", ["bot", "--", "--template", "blank", "--no-install"], {}],
])("flags that %s still count", async (_, args, env) => {
  const { stdout } = await create(scratchFolder(), args, env);
  expect(stdout).toContain("from the blank template");
  expect(stdout).toContain("cd bot\n  npm install");
});

test("a project keeps its package manager, and a new one takes the caller's", async () => {
  const cwd = scratchFolder();
  const env = { npm_config_user_agent: "pnpm/10.0.0 npm/? node/v22.0.0" };
  expect((await create(cwd, [".", "--no-install"], env)).stdout).toContain(
    "  pnpm install\n  pnpm run build",
  );
  writeFileSync(join(cwd, "yarn.lock"), "");
  expect((await create(cwd, ["--upgrade", "--no-install"], env)).stdout).toContain("  yarn install\n");
});

test("a kit of hard links, as pnpm installs it, packs the same", async () => {
  const cwd = scratchFolder();
  for (const path of listKitFiles()) {
    // Equal files share one entry of the store.
    const stored = join(cwd, hash("sha1", readFileSync(join(repository, path))));
    if (!existsSync(stored)) cpSync(join(repository, path), stored);
    mkdirSync(dirname(join(cwd, "kit", path)), { recursive: true });
    linkSync(stored, join(cwd, "kit", path));
  }
  symlinkSync(join(repository, "node_modules"), join(cwd, "node_modules"), "junction");
  const linked = [join(cwd, "kit/scripts/create-miracle-bot.js"), "a", "--no-install"];
  expect(await run(process.execPath, linked, { cwd })).toMatchObject({ code: 0 });
  await create(cwd, ["b/c", "--no-install"]);
  expect(readdirSync(join(cwd, "b/c/vendor"))).toEqual(readdirSync(join(cwd, "a/vendor")));
});

test("a failed install keeps the project and says how to go on", async () => {
  const cwd = scratchFolder();
  const env = { npm_config_offline: "true", npm_config_cache: scratchFolder() };
  const { code, stdout, stderr } = await create(cwd, ["bot"], env);
  expect(stderr).toContain("npm install failed");
  expect(stdout).toContain("cd bot\n  npm install");
  expect(code).toBe(1);
  expect(existsSync(join(cwd, "bot/src/main.ts"))).toBe(true);
});

describe("--upgrade", () => {
  test("adds the missing scripts in the file's own style, and leaves a changed one", async () => {
    const cwd = scratchFolder();
    await create(cwd, [".", "--template", "tetris", "--no-install"]);
    const { dependencies, miracle, scripts } = readJson(cwd, "package.json");
    const saved = (scripts) => {
      const json = JSON.stringify({ author: "小明", scripts, dependencies, miracle }, null, "\t");
      return `\ufeff${json.replaceAll("\n", "\r\n")}`;
    };
    const { judge, arena, ...others } = { ...scripts, build: "my own" };
    writeFileSync(join(cwd, "package.json"), saved(others));
    expect((await create(cwd, ["--upgrade", "--no-install"])).stdout).toContain(": judge, arena.");
    expect(readFileSync(join(cwd, "package.json"), "utf8")).toBe(saved({ ...others, judge, arena }));
  });

  test("replaces the kit and keeps every other byte", async () => {
    const cwd = scratchFolder();
    await create(cwd, [".", "--no-install"]);
    const file = join(cwd, "package.json");
    writeFileSync(
      file,
      `\ufeff${readFileSync(file, "utf8").replaceAll("\n", "\r\n").replace('"private"', '"author": "小明",\t"private"')}`,
    );
    writeFileSync(join(cwd, "Data.json"), "edited");
    writeFileSync(join(cwd, "vendor/mine.tgz"), "mine");
    const wanted = snapshot(cwd);

    const tarball = readdirSync(join(cwd, "vendor")).find((name) => name.startsWith("miracle-kit"));
    renameSync(join(cwd, "vendor", tarball), join(cwd, "vendor/miracle-kit-01d.tgz"));
    writeFileSync(file, readFileSync(file, "utf8").replace(tarball, "miracle-kit-01d.tgz"));

    expect((await create(cwd, [".", "--upgrade", "--no-install"])).stdout).toContain("now has");
    expect(snapshot(cwd)).toEqual(wanted);
    expect((await create(cwd, [".", "--upgrade", "--no-install"])).stdout).toContain("already has");
    expect(snapshot(cwd)).toEqual(wanted);
  });

  test.each([
    ['{"dependencies":{"miracle-kit":"file:vendor/../keep.tgz"}}', "nothing to replace"],
    ['{"dependencies":{"left-pad":"1"}}', "nothing to replace"],
    [
      `\xff\xfe${[...'{"dependencies":{"miracle-kit":"vendor/miracle-kit-1.tgz"}}'].join("\0")}\0`,
      "as UTF-8",
    ],
    ['{"dependencies":', "package.json cannot be read"],
  ])("refuses %s", async (text, message) => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "package.json"), text, "latin1");
    expect(await create(cwd, [".", "--upgrade"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
    expect(snapshot(cwd)).toEqual({ "package.json": text });
  });
});
