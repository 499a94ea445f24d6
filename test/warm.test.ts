import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { gamesIn, linesOf, writeBot } from "./support/arena.ts";
import { miracle, repository, scratchFolder } from "./support/commands.ts";
import { COLD_WAYS, WARM_WAYS, writeStatefulBot } from "./support/stateful-bots.ts";

const GIVE_UP = 'this.perform({ operation_type: "surrender", operation_parameters: {} })';

/** Runs a command, and counts the bots' processes that it starts. */
async function counting(cwd, args) {
  const [counter, starts] = [join(cwd, "counter.cjs"), join(cwd, "starts")];
  writeFileSync(starts, "");
  writeFileSync(
    counter,
    `if (process.argv.at(-1).endsWith("bot.cjs")) require("fs").appendFileSync(${JSON.stringify(starts)}, "\\n");`,
  );
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(counter)}`, TMPDIR: cwd };
  const { code, stderr } = await miracle(args, { cwd, env });
  expect(code, stderr).toBe(0);
  return { stderr, processes: linesOf(starts).length };
}

async function arena(cwd, ...args) {
  const flags = ["--concurrency", "1", "--opening-turns", "0", "--out", "out.jsonl"];
  return { ...(await counting(cwd, ["arena", ...args, ...flags])), games: gamesIn(join(cwd, "out.jsonl")) };
}

/** A project with some of the files in faults/bots. */
function projectWith(...names) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "package.json"), '{"type":"module","miracle":{"game":"miracle"}}');
  for (const name of [...names, "always.ts", "base.ts"])
    cpSync(join(repository, "test/faults/bots", name), join(cwd, "src", name));
  cpSync(join(cwd, "src/always.ts"), join(cwd, "src/main.ts"));
  return cwd;
}

describe("each game starts as on the server", () => {
  const use = (ways) => fc.record({ way: fc.constantFrom(...Object.keys(ways)), atLoad: fc.boolean() });
  const bot = fc.record({
    warmUses: fc.uniqueArray(use(WARM_WAYS), { selector: ({ way }) => way, minLength: 2, size: "medium" }),
    coldUse: fc.option(use(COLD_WAYS), { freq: 3, nil: undefined }),
    isFactory: fc.boolean(),
    budget: fc.constantFrom("--nodes", "--think-ms"),
  });
  const everyWarmWay = Object.keys(WARM_WAYS).map((way, at) => ({ way, atLoad: at % 2 === 0 }));

  test("whatever state a bot keeps, with a node budget or against the clock", async () => {
    const property = fc.asyncProperty(bot, async ({ warmUses, coldUse, isFactory, budget }) => {
      const cwd = scratchFolder();
      const seen = join(cwd, "seen");
      writeStatefulBot(join(cwd, "bot"), [...warmUses, ...(coldUse ? [coldUse] : [])], { seen, isFactory });
      const { stderr, processes } = await arena(cwd, "bot", "pass", "--games", "2", budget, "5");
      await counting(cwd, ["judge", "bot", "pass", budget, "5"]);
      const [cold, ...others] = linesOf(seen).reverse();
      expect(others).toEqual(others.map(() => cold));
      expect(others.length).toBeGreaterThanOrEqual(2);
      expect(processes, stderr).toBe(coldUse ? 3 : 1);
      expect(stderr.includes("a new process for each game")).toBe(coldUse !== undefined);
    });
    const examples = [[{ warmUses: everyWarmWay, isFactory: false, budget: "--think-ms" }]];
    await fc.assert(property, {
      seed: 23,
      numRuns: +(process.env.WARM_RUNS ?? 6),
      examples,
      endOnFailure: true,
    });
  });

  test("with a new draw from the clock as the bot loads", async () => {
    const cwd = projectWith("mood.ts");
    const flags = ["--nodes", "5", "--games", "12", "--deck", "HolyLight:Archer/Swordsman/Priest"];
    const { games, processes } = await arena(cwd, "src/mood.ts", "pass", ...flags);
    // With one draw, the games of a seat would all be the same.
    const asFirst = games.filter(({ leg }) => leg === 0).slice(1);
    expect(new Set(asFirst.map(({ reason }) => reason)).size).toBeGreaterThan(1);
    expect(processes).toBe(1);
  });

  test.each([
    ["warm", "", 2],
    ["cold", "process.pid;", 7],
  ])("without the file that the last game wrote, when %s", async (_, line, started) => {
    const cwd = projectWith("cache-file.ts");
    const file = join(cwd, "src/cache-file.ts");
    writeFileSync(file, line + readFileSync(file, "utf8"));
    const flags = ["--nodes", "5", "--games", "4"];
    const { games, processes } = await arena(cwd, "src/cache-file.ts", "src/always.ts", ...flags);
    // Two equal bots play the same game from either seat.
    expect(games[0].scores).toEqual(games[1].scores);
    expect(games[2].scores).toEqual(games[3].scores);
    expect(processes).toBeLessThanOrEqual(started);
  });

  test.each(["bot", "bot/main.py"])("in a clean folder for the Python bot %s too", async (name) => {
    const cwd = scratchFolder();
    const seen = join(cwd, "seen");
    mkdirSync(join(cwd, "bot"));
    writeFileSync(
      join(cwd, "bot/main.py"),
      `import os, sys
files = ["cache", __file__ + ".cache"]
open(${JSON.stringify(seen)}, "a").write(str(any(map(os.path.exists, files))) + "\\n")
for file in files: open(file, "w").close()
sys.stdout.buffer.write(b"\\0\\0\\0\\2{}")`,
    );
    await arena(cwd, name, "pass", "--games", "4");
    expect(readdirSync(join(cwd, "bot"))).toEqual(["main.py"]);
    expect(linesOf(seen)).toEqual(["False", "False", "False", "False"]);
  });
});

describe("warm games", () => {
  test("are played against the clock only if both bots can be", async () => {
    const cwd = scratchFolder();
    writeBot(cwd, "one", { turn: GIVE_UP });
    writeBot(cwd, "other", { top: "process.uptime();", turn: GIVE_UP });
    const { stderr, processes } = await arena(cwd, "one", "other", "--games", "2", "--think-ms", "5");
    expect(stderr).toContain("other uses process.uptime, so it gets a new process for each game");
    // Two for the game that did not count.
    expect(processes).toBe(6);
  });

  test.each([
    ["main.cjs", 'require("miracle-kit").runBot(new (require("./base.ts").Base)());'],
    ["main.ts", 'import("./always.ts").catch(() => process.exit(1));'],
  ])("are for a bot whose %s has: %s", async (name, code) => {
    const cwd = projectWith();
    writeFileSync(join(cwd, "src", name), code);
    const { stderr, processes, games } = await arena(cwd, `src/${name}`, "pass", "--games", "2");
    expect(processes, stderr).toBe(1);
    expect(games.map(({ leg, scores }) => scores[leg] > scores[1 - leg])).toEqual([true, true]);
  });

  test("lose one game to a crash or a hang, and have a whole log each", async () => {
    const cwd = scratchFolder();
    const tally = JSON.stringify(join(cwd, "tally"));
    writeBot(cwd, "bot", {
      top: `import { statSync } from "node:fs"; console.log("loaded");`,
      turn: `if (this.round > 1) { try { ${GIVE_UP}; this.perform({}); } finally { return; } }
        appendFileSync(${tally}, "x");
        const game = statSync(${tally}).size;
        if (game === 3) process.exit(1);
        while (game === 5);
        console.count("turns");
        console.log("game " + game, "x".repeat(40_000), "end");
        throw new Error("kept");`,
    });
    const { games, processes } = await arena(cwd, "bot", "pass", "--games", "8", "--turn-ms", "1500");
    const [rescued, crashed, late] = [{ rescues: 1 }, { crashes: 1 }, { timeouts: 1 }];
    const troubles = [rescued, rescued, crashed, rescued, late, rescued, rescued, rescued];
    expect(games.map((game) => game.troubles[game.leg])).toEqual(troubles);
    expect(processes).toBe(3);
    const log = readFileSync(join(cwd, "out.jsonl.games/3-1.log"), "utf8");
    expect(log.match(/loaded|turns: \d|game \d+|x end|log is full|host\.js|src.main\.ts/g)).toEqual([
      ...["loaded", "turns: 1", "game 8", "x end"],
      ...["src/main.ts", "src/main.ts"],
    ]);
  });

  test("give a tuned bot each game's values as its files load", async () => {
    const cwd = scratchFolder();
    const seen = join(cwd, "seen");
    writeBot(cwd, "bot", {
      top: "const { x } = defineParameters({ x: { value: 5, min: 0, max: 10 } }, tuned);",
      turn: `const given = this.settings.parameters?.x ?? 5;
        appendFileSync(${JSON.stringify(seen)}, JSON.stringify([given, x]) + "\\n"); ${GIVE_UP};`,
    });
    const flags = ["--games", "8", "--check-games", "2", "--concurrency", "1", "--think-ms", "5"];
    const { stderr } = await miracle(["tune", ...flags], { cwd: join(cwd, "bot") });
    const values = linesOf(seen).map((line) => JSON.parse(line));
    expect(new Set(values.map(([given]) => given)).size, stderr).toBeGreaterThan(2);
    expect(values.filter(([given, read]) => given !== read)).toEqual([]);
    expect(stderr).not.toContain("new process");
  });

  test("are what a search on the project's own rules plays against the clock", async () => {
    const cwd = scratchFolder();
    cpSync(join(repository, "template/saiblo"), cwd, { recursive: true });
    const { stderr, processes } = await arena(
      cwd,
      ".",
      "random",
      "--no-logic",
      "--games",
      "4",
      "--think-ms",
      "1",
    );
    expect(processes, stderr).toBe(1);
  });

  test.each([
    ["miracle", "rush"],
    ["behaviours", "rush"],
    ["tetris", "dellacherie"],
  ])("of the %s template equal its cold ones", async (name, opponent) => {
    const [warm, cold] = [scratchFolder(), scratchFolder()];
    const results = [];
    for (const cwd of [warm, cold]) {
      cpSync(join(repository, "template", name), cwd, { recursive: true });
      const main = join(cwd, "src/main.ts");
      if (cwd === cold) writeFileSync(main, `process.pid;${readFileSync(main, "utf8")}`);
      const flags = ["--games", "2", "--nodes", "2", "--seed", "1"];
      results.push(await arena(cwd, ".", opponent, ...flags));
    }
    expect(results.map(({ processes }) => processes)).toEqual([1, 3]);
    const [one, other] = results.map(({ games }) => games.map(({ fingerprint }) => fingerprint));
    expect(one).toEqual(other);
  });
});
