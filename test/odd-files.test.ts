/** Files and folders that are not as the kit left them. */
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRun } from "../src/arena/storage/stored-game.ts";
import { miracle, miracleOnFullDisk, scratchFolder } from "./support/commands.ts";
import { folderWith } from "./support/judge.ts";
import { projectWith } from "./support/projects.ts";

const refusal = (text) => ({ code: 2, stderr: expect.stringContaining(text) });

test("kept games open after an editor saved them, also by their own name, but not past their limit", async () => {
  const cwd = scratchFolder();
  const [results, kept] = [join(cwd, "run.jsonl"), join(cwd, "run.jsonl.replays")];
  await miracle(["arena", "rush", "pass", "--games", "2", "--concurrency", "1", "--out", results]);
  const keptGames = () => readRun(results).games.map(readRun(results).find);
  const before = keptGames();
  expect(before).not.toContain(undefined);
  for (const file of [results, kept])
    writeFileSync(file, `\uFEFF${readFileSync(file, "utf8").replaceAll("\n", "\r\n")}`);
  expect(keptGames()).toEqual(before);
  expect(await miracle(["view", kept, "--out", "page.html"], { cwd })).toMatchObject({ code: 0 });

  truncateSync(kept, 2 ** 29);
  expect(() => readRun(results)).toThrow("is over its limit of 500 MB");
});

test("a repository that git cannot read is not taken for one without commits", async () => {
  const cwd = projectWith({ "src/main.ts": "", ".git": "damaged" });
  expect(await miracle(["arena"], { cwd })).toMatchObject(refusal("git cannot read this repository"));
  expect(await miracle(["judge", "HEAD", "pass"], { cwd, env: { PATH: "" } })).toMatchObject(
    refusal("Install git"),
  );
});

const underLogic = ["judge", "sh -c true", "sh -c true", "--logic", "logic/main.cjs"];

test.runIf(process.platform === "linux")(
  "on a full disk a logic does not play without its files",
  async () => {
    const cwd = folderWith({ "logic/main.cjs": "", "logic/maps/large.txt": "x".repeat(5000) });
    expect(await miracleOnFullDisk(2000, underLogic, { cwd })).toMatchObject(
      refusal("large.txt: the disk is full"),
    );
  },
);

test("a logic's replay has a limit", async () => {
  const logic = `const fs = require("fs");
    fs.writeFileSync("../replay.json", "");
    fs.truncateSync("../replay.json", 2 ** 29);`;
  const cwd = folderWith({ "logic/main.cjs": logic });
  expect(await miracle(underLogic, { cwd })).toMatchObject(refusal("a replay of over 500 MB"));
});

test("a path that the system refuses gets a message", async () => {
  expect(await miracle(["view", "x".repeat(300)], { cwd: scratchFolder() })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^error: .*xxx.*\n$/),
  });
});
