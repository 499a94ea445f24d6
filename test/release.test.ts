/**
 * The promises to the users of each release: their projects keep working, and their files still open.
 * release/ holds what each version wrote. To keep it small, the projects' copies of the kit are empty
 * files, and the zip's executable has the bot without Node in front of it.
 */
import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { extract } from "tar";
import { describe, expect, test } from "vitest";
import { gamesIn } from "./support/arena.ts";
import { miracle, repository, run, scratchFolder, withRegistry } from "./support/commands.ts";

function unpack(part, version = "0.1.0") {
  const cwd = scratchFolder();
  extract({ file: join(import.meta.dirname, `release/${version}.tgz`), cwd, sync: true });
  return join(cwd, part);
}

async function succeed(started) {
  const { code, stdout, stderr } = await started;
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

const json = async (cwd, ...args) => JSON.parse(await succeed(miracle([...args, "--json"], { cwd })));

/** Each project's opponent. A bot with `scores` must play the very game that it played with its own release. */
const GAMES = {
  miracle: { opponent: "rush", winner: 0 },
  behaviours: { opponent: "rush", winner: 0, scores: [27211, 18117] },
  blank: { opponent: "pass", winner: 1 },
  tetris: { opponent: "dellacherie", winner: 0 },
  saiblo: { opponent: ".", winner: 0, scores: [30, 14] },
};

test("projects from every template of each release pass their tests, build and play after --upgrade", {
  timeout: 600_000,
}, async () => {
  const projects = ["0.1.0", "0.2.0"].flatMap((version) => {
    const folder = unpack("projects", version);
    return readdirSync(folder).map((name) => ({ name, cwd: join(folder, name) }));
  });
  expect(projects).toHaveLength(4 + 5);
  const create = join(repository, "dist/cli/create-miracle-bot.js");
  const env = { ...withRegistry, npm_config_prefer_offline: "true", npm_config_local_prefix: undefined };

  for (const [index, { name, cwd }] of projects.entries()) {
    // They depend on the same packages, so one install serves all.
    if (index > 0) symlinkSync(join(projects[0].cwd, "node_modules"), join(cwd, "node_modules"), "junction");
    const flags = index > 0 ? ["--no-install"] : [];
    await succeed(run(process.execPath, [create, "--upgrade", ...flags], { cwd, env }));

    const script = (...args) => succeed(run("npm", ["run", "-s", ...args], { cwd, env }));
    await script("test");
    // Beyond the types, only a bot with a model gives the build more to check than `judge`, which plays the same bundle.
    const bot = name === "miracle" ? JSON.parse(await script("build", "--", "--json")).zip : ".";
    if (bot === ".") await succeed(run(process.execPath, ["node_modules/typescript/bin/tsc"], { cwd }));
    const { opponent, ...result } = GAMES[name];
    const game = await json(cwd, "judge", bot, opponent, "--nodes=20", "--seed=7", "--turn-ms=20000");
    expect(game, cwd).toMatchObject(result);
    expect(game.refused[0]).toBe(0);
    expect(game.record.filter(([{ status }]) => status !== "OK")).toEqual([]);
  }
});

describe("files that 0.1.0 stored", () => {
  test("a position plays on to the same end", async () => {
    const game = await json(unpack("stored"), "judge", "pass", "pass", "--from", "last-stand.position.json");
    expect(game.scores).toEqual([24000, 0]);
  });

  test.each(["game.replay", "tetris.json"])("%s opens with its mind file and no warning", async (replay) => {
    const cwd = unpack("stored");
    const { code, stderr } = await miracle(["view", replay, "--out", "page.html"], { cwd });
    expect({ code, stderr }).toEqual({ code: 0, stderr: "Saved page.html\n" });
  });

  test.each(["arena.jsonl", "namesakes.jsonl", "tuning.jsonl"])("%s opens as a report", async (file) => {
    const { code, stderr } = await miracle(["view", file, "--out", "page.html"], { cwd: unpack("stored") });
    expect({ code, stderr }).toEqual({ code: 0, stderr: "Saved page.html\n" });
  });

  test("a Tetris replay is written again byte for byte", async () => {
    const cwd = unpack("stored");
    await json(cwd, "judge", "el-tetris", "bcts", "--game=tetris", "--seed=7", "--replay=again.json");
    expect(readFileSync(join(cwd, "again.json"))).toEqual(readFileSync(join(cwd, "tetris.json")));
  });

  test("a wire log is known as one, and begins as today's do", async () => {
    const cwd = unpack("stored");
    const start = () =>
      readFileSync(join(cwd, "wire.jsonl"), "utf8")
        .split("\n", 2)
        .map((line) => ({ ...JSON.parse(line), ms: 0 }));
    const stored = start();
    await json(cwd, "judge", "pass", "pass", "--wire-log=wire.jsonl");
    expect(start()).toMatchObject(stored);
  });

  test("a zip plays with the values that were tuned for it", async () => {
    const game = await json(unpack("stored"), "judge", "submission.zip", "pass");
    expect(game.reason).toBe("bot 0 surrendered in round 8");
  });

  test("a tuned.json sets the same values", async () => {
    const cwd = unpack("stored");
    cpSync(join(cwd, "tuned.json"), join(cwd, "small/src/tuned.json"));
    expect((await json(cwd, "judge", "small", "pass")).reason).toBe("bot 0 surrendered in round 8");
  });
});

// The saiblo template's own test reads a saved wire log of a logic's game.
describe("files that 0.2.0 stored", () => {
  test.each(["game.replay", "arena.jsonl"])(
    "%s opens with the file beside it and no warning",
    async (file) => {
      const cwd = unpack("stored", "0.2.0");
      const { code, stderr } = await miracle(["view", file, "--out", "page.html"], { cwd });
      expect({ code, stderr }).toEqual({ code: 0, stderr: "Saved page.html\n" });
    },
  );

  test("a kept game is played again as it was", async () => {
    const cwd = unpack("stored", "0.2.0");
    const games = gamesIn(join(cwd, "arena.jsonl"));
    expect((await json(cwd, "judge", "--again", "arena.jsonl:2")).scores).toEqual(games[1].scores);
  });

  test("a training goes on from its saved state", async () => {
    const cwd = unpack("stored", "0.2.0");
    cpSync(join(repository, "template/miracle"), cwd, { recursive: true });
    cpSync(join(cwd, "model.json"), join(cwd, "src/model.json"));
    cpSync(join(cwd, "training.json"), join(cwd, "results/training.json"));
    const { gamesInAll } = await json(cwd, "train", "--games=1", "--check-games=2", "--concurrency=1");
    expect(gamesInAll).toBe(90_010 + 1);
  });
});

describe("files that 0.3.0 stored for a user's own game", () => {
  test.each(["game.replay", "arena.jsonl"])(
    "%s opens with the file beside it and no warning",
    async (file) => {
      const cwd = unpack("stored", "0.3.0");
      const { code, stderr } = await miracle(["view", file, "--out", "page.html"], { cwd });
      expect({ code, stderr }).toEqual({ code: 0, stderr: "Saved page.html\n" });
    },
  );

  test("the model still fits its features, and its training goes on", async () => {
    const cwd = unpack("stored", "0.3.0");
    const { bots } = await json(cwd, "arena", ".", "random", "--games=2", "--nodes=20");
    expect(bots[0]).toMatchObject({ wins: 2, crashes: 0, rescues: 0 });
    const { gamesInAll } = await json(cwd, "train", "--games=1", "--check-games=2", "--concurrency=1");
    expect(gamesInAll).toBe(320 + 1);
  });
});
