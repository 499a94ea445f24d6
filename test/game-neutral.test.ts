import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { GAME_NAMES } from "../src/games/index.ts";
import { repository } from "./support/commands.ts";

/** The kit shares its name with a game. It is the kit's inside a longer name, or before one of its commands. */
const KIT_NAME =
  /miracle(?:-|(?::|\??\.)[a-z]| (?:build|smoke|judge|view|arena|tune|worker)\b)|MIRACLE_|\?\.miracle\b|miracle\\\.json/g;
const GAME_NAME = new RegExp([...GAME_NAMES, "神迹", "俄罗斯"].join("|"), "i");
const namesAGame = (line) => GAME_NAME.test(line.replace(KIT_NAME, ""));

test("a game's name is told from the kit's", () => {
  const games = ['game.name === "miracle"', 'import "../miracle/index.ts"', "// As in Miracle.", "isTetris"];
  const kit = [
    "miracle-kit",
    "`miracle build`",
    "MIRACLE_SEED",
    "create-miracle-bot",
    "json.miracle?.game",
    "json?.miracle",
  ];
  expect([...games, ...kit].filter(namesAGame)).toEqual(games);
});

test.each(["judger", "bots", "arena", "bundler", "search"])("nothing in src/%s names a game", (tool) => {
  const files = readdirSync(join(repository, "src", tool), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith(".test.ts"))
    .map((entry) => join(entry.parentPath, entry.name));
  const lines = files.flatMap((file) =>
    readFileSync(file, "utf8")
      .split("\n")
      .map((line, index) => `${relative(repository, file)}:${index + 1}: ${line.trim()}`),
  );
  expect(lines.length).toBeGreaterThan(100);
  expect(lines.filter(namesAGame)).toEqual([]);
});
