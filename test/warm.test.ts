import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gamesIn, linesOf, writeBot } from "./support/arena.ts";
import { miracle, repository, scratchFolder } from "./support/commands.ts";

/** A bot of the new form, which adds a line to NAME.starts for each process. */
function warmBot(cwd, name, { top = "", turn }) {
  const started = `appendFileSync(${JSON.stringify(join(cwd, `${name}.starts`))}, "\\n");
    const giveUp = (bot) => bot.perform({ operation_type: "surrender", operation_parameters: {} });`;
  const main = writeBot(cwd, name, { top: started + top, turn });
  writeFileSync(main, readFileSync(main, "utf8").replace("runBot(new Bot())", "runBot(() => new Bot())"));
  return name;
}

async function arena(cwd, ...args) {
  const flags = ["--concurrency", "1", "--opening-turns", "0", "--out", "out.jsonl"];
  const { code, stderr } = await miracle(["arena", ...args, ...flags], { cwd });
  expect(code, stderr).toBe(0);
  return { stderr, games: gamesIn(join(cwd, "out.jsonl")) };
}

const startsOf = (cwd, name) => linesOf(join(cwd, `${name}.starts`)).length;
/** The bot's own turn, from 0, in which each game was given up. */
const lastTurns = (games) => [...new Set(games.map(({ reason }) => reason.match(/\d+$/)[0] >> 1))];

describe("warm games", () => {
  test("start from the same objects under a time budget too, however late a change would show", async () => {
    const cwd = scratchFolder();
    const bot = warmBot(cwd, "bot", {
      top: `const [seen, cache, table, weak, list] = [{ n: 0 }, new Map(), new Int32Array(1), new WeakSet(), []];
        class Counter { static n = 0; }`,
      turn: `const left = [seen.n++, cache.size, table[0]++, +weak.has(seen), list.length, Counter.n++, globalThis.n ?? 0];
        cache.set(this.settings.seed, 1); weak.add(seen); list.push(1); globalThis.n = 1;
        if (left.every((n) => n === 0) === this.round < 2) giveUp(this);`,
    });
    const { games } = await arena(cwd, bot, "pass", "--games", "12");
    expect([games.length, lastTurns(games), startsOf(cwd, bot)]).toEqual([12, [0], 2]);
  });

  test.each([
    ["played", "let played = 0; const next = () => played++;"],
    ["count", "const next = ((count) => () => count++)(0);"],
    [
      "#n",
      "const one = new (class { #n = 0; next() { return this.#n++; } })(); const next = () => one.next();",
    ],
  ])("end before a changed %s can reach another game", async (name, top) => {
    const cwd = scratchFolder();
    const bot = warmBot(cwd, "bot", { top, turn: "if (next() === 0 || this.round > 1) giveUp(this);" });
    const { games, stderr } = await arena(cwd, bot, "pass", "--games", "4");
    expect(stderr).toContain(`bot changes "${name}" in a game`);
    expect([lastTurns(games), startsOf(cwd, bot)]).toEqual([[0], 4]);
  });

  test("are not for a bot that draws a number as its files load", async () => {
    const cwd = scratchFolder();
    const bot = warmBot(cwd, "bot", {
      top: "const mood = Math.random();",
      turn: "if (mood < 1) giveUp(this);",
    });
    const { stderr } = await arena(cwd, bot, "pass", "--games", "2");
    expect(stderr).toContain("bot calls Math.random() as its files load");
  });

  test("are all played again if state that the kit cannot see fails a check", async () => {
    const cwd = scratchFolder();
    const bot = warmBot(cwd, "bot", {
      top: `import { statSync } from "node:fs"; const file = ${JSON.stringify(join(cwd, "pid"))} + process.pid;`,
      turn: `appendFileSync(file, "x"); if (statSync(file).size < 3 || this.round > 1) giveUp(this);`,
    });
    const { games, stderr } = await arena(cwd, bot, "pass", "--games", "6", "--nodes", "1");
    expect(stderr).toContain("A warm game failed its check");
    expect([games.length, lastTurns(games)]).toEqual([6, [0]]);
  });

  test("lose one game to a crash or a hang, and have a whole log each", async () => {
    const cwd = scratchFolder();
    const tally = JSON.stringify(join(cwd, "tally"));
    const bot = warmBot(cwd, "bot", {
      top: `import { statSync } from "node:fs"; console.log("loaded");`,
      turn: `if (this.round > 1) { try { giveUp(this); this.perform({}); } finally { return; } }
        appendFileSync(${tally}, "x");
        const game = statSync(${tally}).size;
        if (game === 3) process.exit(1);
        while (game === 5);
        console.log("game " + game, "x".repeat(40_000), "end");
        throw new Error("kept");`,
    });
    const { games } = await arena(cwd, bot, "pass", "--games", "8", "--turn-ms", "1500");
    const [rescued, crashed, late] = [{ rescues: 1 }, { crashes: 1 }, { timeouts: 1 }];
    const troubles = [rescued, rescued, crashed, rescued, late, rescued, rescued, rescued];
    expect(games.map((game) => game.troubles[game.leg])).toEqual(troubles);
    expect(startsOf(cwd, bot)).toBe(4);
    const log = readFileSync(join(cwd, "out.jsonl.games/3-1.log"), "utf8");
    expect(log.match(/loaded|game \d+|x end|log is full/g)).toEqual(["loaded", "game 8", "x end"]);
  });

  test.each([
    ["in a game", "const read = () => p.x;", false],
    ["as its files load", "const { x } = p; const read = () => x;", true],
  ])("give a tuned bot each game's values, if it reads them %s", async (_, reader, isCold) => {
    const cwd = scratchFolder();
    const seen = join(cwd, "seen");
    const bot = warmBot(cwd, "bot", {
      top: `const p = defineParameters({ x: { value: 5, min: 0, max: 10 } }, tuned); ${reader}`,
      turn: `const { x } = this.settings.parameters ?? { x: 5 };
        appendFileSync(${JSON.stringify(seen)}, JSON.stringify([x, read()]) + "\\n"); giveUp(this);`,
    });
    const flags = ["--games", "8", "--check-games", "2", "--concurrency", "1", "--think-ms", "5"];
    const { stderr } = await miracle(["tune", ...flags], { cwd: join(cwd, bot) });
    const values = linesOf(seen).map((line) => JSON.parse(line));
    expect(new Set(values.map(([given]) => given)).size, stderr).toBeGreaterThan(2);
    expect(values.filter(([given, read]) => given !== read)).toEqual([]);
    expect(stderr.includes('reads the parameter "x" as its files load')).toBe(isCold);
  });

  test.each([
    ["miracle", "rush"],
    ["tetris", "dellacherie"],
  ])("of the %s template equal its cold one", async (name, opponent) => {
    const bot = join(repository, "template", name);
    // The fifth game is followed by a check.
    const { stderr } = await arena(scratchFolder(), bot, opponent, "--games", "6", "--nodes", "2");
    expect(stderr).not.toMatch(/new process|failed its check/);
  });
});
