import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readRun } from "../src/arena/storage/stored-game.ts";
import {
  GATED,
  gamesIn,
  kitWithOtherRules,
  linesOf,
  miracleJson,
  RESIGNS,
  startMiracle,
  until,
  writeBot,
} from "./support/arena.ts";
import { miracle, miracleOnFullDisk, repository, run, scratchFolder } from "./support/commands.ts";

const scripted = (deeds) => `node "${join(repository, "test/bots/scripted.cjs")}" ${deeds}`;
const arena = (cwd, ...args) => miracleJson(cwd, ["arena", ...args]);
const lastLine = (text) => text.trimEnd().split("\n").at(-1);
/** An ended process that nobody has waited for yet does not count. */
const isRunning = (pid) => /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid]).stdout.toString());
const CRASHES = "if (Number(process.env.MIRACLE_SEED) % 10 < 7) process.exit(1);";
const onUnix = test.skipIf(process.platform === "win32");

describe("rating", () => {
  test("two bots play seat-swapped pairs, and the last line says who is stronger", async () => {
    const cwd = scratchFolder();
    const { stdout } = await miracle(["arena", "rush", "random", "--games", "11", "--out", "r.jsonl"], {
      cwd,
    });
    expect(lastLine(stdout)).toMatch(/^rush is stronger than random: \+\d+ Elo \(95%: \+\d+ to /);
    const games = gamesIn(join(cwd, "r.jsonl"));
    expect(games.map(({ bots }) => bots[0]).join()).toBe(Array(6).fill("rush,random").join());
    expect(games[0].seed).toBe(games[1].seed);
    expect(new Set(games.map(({ seed }) => seed)).size).toBe(6);
  });

  test("a round robin has every meeting, a gauntlet only the first bot's", async () => {
    const cwd = scratchFolder();
    const played = ({ bots }) => bots.map(({ wins, losses, draws }) => wins + losses + draws);
    const all = await arena(cwd, "rush", "random", "pass", "--games", "12");
    expect(played(all)).toEqual([8, 8, 8]);
    expect(all.bots[0]).toMatchObject({ name: "rush", wins: 8, points: [0, 4, 4] });
    expect(all.bots[0].elo).toBeGreaterThan(all.bots[1].elo);
    expect(played(await arena(cwd, "rush", "random", "pass", "--games", "12", "--gauntlet"))).toEqual([
      12, 6, 6,
    ]);
  });

  test("bots without chance play different games by default, and get no rating if they cannot", async () => {
    const cwd = scratchFolder();
    const same = await arena(cwd, "rush", "pass", "--games", "20", "--opening-turns", "0");
    expect(same).toMatchObject({ games: 20, ratedGames: 0, repeatedGames: 18 });
    expect(same.bots[0]).toMatchObject({ wins: 20, elo: null, low: null, high: null });
    expect(same.verdict).toMatch(/^No rating: .* 18 of the 20 repeat.*--opening-turns/);
    const varied = await arena(cwd, "rush", "pass", "--games", "20");
    expect(varied).toMatchObject({ ratedGames: 20, verdict: expect.stringMatching(/^rush is stronger/) });
    expect(new Set(gamesIn(join(cwd, varied.file)).map(({ fingerprint }) => fingerprint)).size).toBe(20);
  });

  test.each([
    ["on its first turn", { turn: `${CRASHES}; if (this.round > 8) this.resign()` }],
    ["before it answers", { top: CRASHES, turn: "if (this.round > 8) this.resign()" }],
  ])("a bot that often crashes %s is rated by its score", async (_, code) => {
    const cwd = scratchFolder();
    writeBot(cwd, "flaky", code);
    // The rival gives up sooner, so the bot wins every game in which it does not crash.
    const rival = scripted("surrender@6 surrender@7");
    const flags = ["--bounds", "0,300", "--concurrency", "1"];
    const { bots, games, ratedGames, sprt } = await arena(cwd, "flaky", rival, ...flags);
    expect(sprt.verdict).toBe("rejected");
    const [{ wins, losses, crashes, elo }] = bots;
    expect([ratedGames, crashes]).toEqual([games, losses]);
    expect(losses).toBeGreaterThan(wins);
    expect(elo).toBeCloseTo(400 * Math.log10(wins / losses));
  });

  test("the same bot twice is said before any game, unless its settings differ", async () => {
    const cwd = scratchFolder();
    writeBot(cwd, "bot", { turn: "this.resign()" });
    const stderrOf = async (...flags) =>
      (await miracle(["arena", "bot", "bot/src/main.ts", "--games", "2", ...flags], { cwd })).stderr;
    expect(await stderrOf()).toMatch(/bot and main are the same bot[\s\S]*Saving the games/);
    expect(await stderrOf("--nodes", "1,2")).not.toContain("same bot");
  });

  test("a deck for all bots is not recorded for one that cannot take it, and that is said", async () => {
    const cwd = scratchFolder();
    writeBot(cwd, "bot", { turn: "this.resign()" });
    const args = ["arena", "bot", "rush", "--deck", "random", "--games", "2", "--out", "r.jsonl"];
    expect((await miracle(args, { cwd })).stderr).toContain("rush cannot take a deck");
    expect(gamesIn(join(cwd, "r.jsonl"))[0].decks).toEqual([expect.stringContaining(":"), null]);
  });

  test("the SPRT stops as soon as it knows, and a second run plays nothing more", async () => {
    const cwd = scratchFolder();
    const flags = ["--bounds", "0,200"];
    const passed = await arena(cwd, "rush", "pass", ...flags);
    // Each swept pair adds ln(0.76 / 0.5) = 0.418, so the eighth crosses 2.944.
    expect(passed).toMatchObject({ ratedGames: 16, sprt: { verdict: "accepted" } });
    expect(await arena(cwd, "rush", "pass", ...flags)).toEqual(passed);
    expect((await arena(cwd, "pass", "rush", ...flags)).verdict).toMatch(/^The test failed/);
    expect((await arena(cwd, "rush", "pass", "--sprt", "--opening-turns", "0")).sprt.verdict).toBe(
      "undecided",
    );
  });

  test("each bot gets its own budget, and both the pair's random deck", async () => {
    const cwd = scratchFolder();
    writeBot(cwd, "kit", {
      turn: "console.error(this.settings.thinkMs, this.settings.nodes, this.myArtifacts[0]); throw 1",
    });
    const { bots, file, kept } = await arena(
      cwd,
      ...["kit", "kit", scripted("log={deck}@-1 exit=1@6 exit=1@7"), "--gauntlet", "--games", "4"],
      ...["--think-ms", "160,own,own", "--nodes", "own 500 own", "--deck", "random"],
    );
    expect(bots.map(({ name }) => name).slice(0, 2)).toEqual([
      "kit (160 ms, random deck)",
      "kit (500 nodes, random deck)",
    ]);
    const games = gamesIn(join(cwd, file));
    const [deck] = games[0].decks;
    expect(games.map(({ decks }) => decks)).toEqual(Array(4).fill([deck, deck]));
    const log = (game) => readFileSync(join(cwd, kept, `${game}.log`), "utf8");
    expect(log("0-0")).toContain(`160 undefined ${deck.split(":")[0]}`);
    expect(log("0-0")).toContain(`undefined 500 ${deck.split(":")[0]}`);
    expect(log("1-0")).toContain(deck);
  });

  test("the page has the table and a plot, and a bot's name stays text", async () => {
    const cwd = scratchFolder();
    writeBot(cwd, "a&b's", { turn: RESIGNS });
    await arena(cwd, "a&b's", "random", "--games", "6", "--html", "out/report.html");
    const page = readFileSync(join(cwd, "out/report.html"), "utf8");
    expect(page).toContain("<td>a&amp;b's</td>");
    expect(page).toMatch(/<polyline points="\d+,\d+ \d+,\d+ \d+,\d+"/);
    expect(page).not.toMatch(/a&b|NaN/);
  });
});

describe("bots in trouble", () => {
  test.each([
    ["exit=3@6 exit=3@7", { crashes: 2, losses: 2 }, "exited with code 3"],
    ["hang@6 hang@7", { timeouts: 2, losses: 2 }, "ran out of time"],
    ["refuse=3@6 refuse=2@7", { refused: 5, crashes: 0 }, "refused"],
  ])("%s is counted, with replay and log kept", async (deeds, counts, words) => {
    const cwd = scratchFolder();
    const { bots, kept } = await arena(cwd, scripted(deeds), "pass", "--games", "2", "--turn-ms", "1500");
    expect(bots[0]).toMatchObject(counts);
    expect(bots[1]).toMatchObject({ crashes: 0, timeouts: 0, refused: 0 });
    expect(readdirSync(join(cwd, kept)).sort()).toEqual(
      ["0-0", "0-1"].flatMap((game) => [".log", ".replay", ".replay.mind.json"].map((end) => game + end)),
    );
    const mind = JSON.parse(readFileSync(join(cwd, kept, "0-1.replay.mind.json"), "utf8"));
    expect(mind).toMatchObject({
      bots: [{ name: "pass" }, { name: bots[0].name }],
      setup: { data: expect.any(String) },
    });
    expect(readFileSync(join(cwd, kept, "0-1.log"), "utf8")).toContain(words);
  });

  test("a rescued throw is counted", async () => {
    const cwd = scratchFolder();
    writeBot(cwd, "thrower", { turn: 'if (this.round < 2) throw new Error("oops")' });
    const { bots, kept } = await arena(cwd, "thrower", "rush", "--games", "2");
    expect(bots.map(({ rescues }) => rescues)).toEqual([2, 0]);
    expect(readFileSync(join(cwd, kept, "0-0.log"), "utf8")).toContain("oops");
  });

  test("illegal actions are counted, and one is shown with its reason and source line", async () => {
    const cwd = scratchFolder();
    writeFileSync(
      writeBot(cwd, "bot"),
      `import { attackAction, listSummons, MAX_ACTIONS, otherCamp, runBot, SearchBot } from "miracle-kit";
      const options = new Int32Array(MAX_ACTIONS);
      function fillTurn(turn) {
        const { state } = turn;
        if (listSummons(state, options) > 0) turn.play(options[0]);
        if (state.armySize(state.mover) > 0) turn.play(attackAction(state.armyUnit(state.mover, 0), otherCamp(state.mover)));
      }
      runBot(new (class extends SearchBot { createStrategy() { return { fillTurn, evaluate: () => 0 }; } })());`,
    );
    const args = ["bot", "rush", "--games", "2", "--nodes", "2"];
    const { bots } = await arena(cwd, ...args);
    expect(bots.map(({ illegal }) => illegal > 2)).toEqual([true, false]);
    const { stdout } = await miracle(["arena", ...args], { cwd });
    expect(stdout).toMatch(
      /bot tried an illegal action at src\/main.ts:6, attack miracle \d with \w+ \d+: \w/,
    );
  });

  test.each([
    ["broken", /cannot start, so it is not rated[\s\S]*bad table/],
    [scripted("print=hello@start"), /cannot start.*hello/],
  ])("%s stops the run and is not rated", async (bot, message) => {
    const cwd = scratchFolder();
    writeBot(cwd, "broken", { top: 'throw new Error("bad table");' });
    const ended = await miracle(["arena", bot, "pass", "--out", "r.jsonl"], { cwd });
    expect(ended).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
    expect(readdirSync(cwd)).toEqual(["broken"]);
  });

  test("editing a project during a run changes nothing, and its file then refuses the new bot", async () => {
    const cwd = scratchFolder();
    const [GATE, STARTS] = [join(cwd, "gate"), join(cwd, "starts")];
    writeBot(cwd, "bot", { top: GATED, turn: RESIGNS });
    const args = ["arena", "bot", "pass", "--games", "4", "--concurrency", "1", "--out", "r.jsonl", "--json"];
    const running = startMiracle(args, { cwd, env: { GATE, STARTS } });
    await until(() => existsSync(STARTS));
    writeBot(cwd, "bot", { top: "process.exit(1);" });
    writeFileSync(GATE, "");
    expect(await running.code).toBe(0);
    expect(JSON.parse(running.stdout).bots[0]).toMatchObject({ losses: 4, crashes: 0 });
    expect((await miracle(args, { cwd })).stderr).toMatch(/the code of .* has changed/);
  });

  test("a script that reaches above its folder runs in place, and stops the run if it changes", async () => {
    const cwd = scratchFolder();
    const source = readFileSync(join(repository, "test/bots/scripted.cjs"), "utf8");
    writeFileSync(join(cwd, "bot.cjs"), `require("node:fs").appendFileSync(__filename, "//../");${source}`);
    const { code, stderr } = await miracle(["arena", "node bot.cjs", "pass", "--concurrency", "1"], { cwd });
    expect({ code, stderr }).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/runs among your files.*bot.cjs is missing, or is not/s),
    });
  });
});

describe("the results file", () => {
  const args = (out, games = "12") => ["arena", "bot", "random", "--games", games, "--out", out];

  onUnix("after Ctrl-C, kill -9 and a full disk the same command ends with the same games", async () => {
    const cwd = scratchFolder();
    const [file, STARTS] = [join(cwd, "cut.jsonl"), join(cwd, "starts")];
    writeBot(cwd, "bot", { top: GATED, turn: RESIGNS });

    // A limit on the size of files cuts a line short, as a full disk does. The bundle has to fit under it.
    await miracle(args("cut.jsonl", "2"), { cwd });
    appendFileSync(file, `${" ".repeat(2 ** 19)}\n`.repeat(2).slice(readFileSync(file).length + 300));
    const full = await miracleOnFullDisk(2 ** 20, args("cut.jsonl"), { cwd });
    expect(full).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/3 games saved[\s\S]*the disk is full/),
    });
    writeFileSync(file, readFileSync(file, "utf8").replace(/^ +\n/gm, ""));
    expect(readFileSync(file, "utf8")).not.toMatch(/\n$/);

    for (const [signal, code] of [
      ["SIGINT", 130],
      ["SIGKILL", null],
    ]) {
      const before = linesOf(file).length;
      const running = startMiracle(args("cut.jsonl", "1000"), { cwd, env: { STARTS } });
      await until(() => linesOf(file).length > before);
      running.child.kill(signal);
      expect(await running.code).toBe(code);
      await until(() => !linesOf(STARTS).some(isRunning));
    }

    const games = String(linesOf(file).length + 6);
    const [resumed, whole] = await Promise.all(
      ["cut.jsonl", "whole.jsonl"].map((out) => miracleJson(cwd, args(out, games))),
    );
    expect(gamesIn(file)).toEqual(gamesIn(join(cwd, "whole.jsonl")));
    expect(resumed.bots).toEqual(whole.bots);
  });

  test("other settings and other files are refused and left alone", async () => {
    const cwd = scratchFolder();
    await arena(cwd, "rush", "pass", "--games", "2", "--out", "r.jsonl");
    writeFileSync(join(cwd, "notes.txt"), "my notes");
    const contents = () => readdirSync(cwd).map((name) => readFileSync(join(cwd, name), "utf8"));
    const before = contents();
    for (const [flags, message] of [
      [["--out", "r.jsonl", "--seed", "2"], "conditions.seed is 1 there, and 2 now"],
      [["--out", "notes.txt"], "is not a results file"],
      [["--html", "notes.txt"], "is not a report"],
      [["--out", "."], "is a folder"],
    ]) {
      const ended = await miracle(["arena", "rush", "pass", ...flags], { cwd });
      expect(ended).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    }
    expect(contents()).toEqual(before);
  });
});

describe("stored games", () => {
  const play = async (cwd, ...args) => {
    const ended = await miracle(["arena", ...args], { cwd });
    expect(ended.code, ended.stderr).toBe(0);
    return ended;
  };

  test("are reused, and that is said, until any file of a Python bot changes", async () => {
    const cwd = scratchFolder();
    cpSync(join(repository, "test/bots/python-bot"), join(cwd, "python-bot"), { recursive: true });
    const args = ["python-bot/main.py", "pass", "--games", "2"];
    expect((await play(cwd, ...args)).stdout).not.toContain("reused");
    const again = await play(cwd, ...args);
    expect([again.stdout, again.stderr]).toEqual([
      expect.stringContaining("2 of them were reused"),
      expect.stringContaining("Reusing the 2 games"),
    ]);
    writeFileSync(join(cwd, "python-bot/brain.py"), 'def move(r): return "surrender"');
    const { file } = await arena(cwd, ...args);
    expect(gamesIn(join(cwd, file))[0].reason).toBe("bot 0 surrendered in round 0");
  });

  test("are played again, and kept aside, if a bot's files cannot be known", async () => {
    const cwd = scratchFolder();
    writeFileSync(
      join(cwd, "bot.cjs"),
      `require(${JSON.stringify(join(repository, "test/bots/scripted.cjs"))});`,
    );
    const args = ["node bot.cjs surrender@0 surrender@1", "pass", "--games", "2", "--out", "r.jsonl"];
    expect((await play(cwd, ...args)).stderr).toContain("No games are reused");
    const before = readFileSync(join(cwd, "r.jsonl"));
    expect((await play(cwd, ...args)).stderr).toContain("Playing the 2 stored games again");
    expect(readFileSync(join(cwd, "r.old-1.jsonl"))).toEqual(before);
    expect(gamesIn(join(cwd, "r.jsonl"))).toHaveLength(2);
  });

  test.each(["5bae963b9d44.jsonl", "project.jsonl"])(
    "of 0.1.0 open whole, and are left alone: %s",
    async (name) => {
      const cwd = scratchFolder();
      const [stored, file] = [join(repository, "test/stored/0.1.0", name), join(cwd, "results", name)];
      cpSync(stored, file);
      expect((await play(cwd, "rush", "random", "--games", "2")).stderr).toContain("Saving the games");
      const refused = await miracle(["arena", "rush", "random", "--out", file], { cwd });
      expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("is from an older kit") });
      expect(readFileSync(file)).toEqual(readFileSync(stored));
      expect(readRun(file).games).toHaveLength(gamesIn(stored).length);
    },
  );

  test("are not reused by a kit with other rules and the same version", async () => {
    const cwd = scratchFolder();
    const command = kitWithOtherRules();
    const other = async (...args) =>
      (await run(process.execPath, [command, "arena", ...args], { cwd })).stderr;
    const args = ["rush", "pass", "--games", "2"];
    const { file } = await arena(cwd, ...args);
    expect(await other(...args)).toContain("Saving the games");
    expect(await other(...args, "--out", file)).toContain("the kit has changed");
  });
});

test.each([
  [["rush"], "Name from 2 to 64 bots"],
  [["rush", "pass", "random", "--sprt"], "--sprt compares two bots"],
  [["rush", "pass", "--think-ms", "1,2,3"], "3 values for 2 bots"],
  [["rush", "pass", "--bounds", "5,0"], "the lower first"],
  [["rush", "pass", "--deck", "Excalibur"], 'no deck "Excalibur"'],
  [["rush", "pass", "--games", "200001"], "from 1 to 200000"],
  [[scripted(""), "rush", "--deck", "random"], "and rush cannot take a deck"],
  [["rush", "pass", "--deck", "own,random"], "error: pass cannot take a deck"],
  [["node -e {deck}", "pass"], "Fill it with --deck"],
])("arena %j is a wrong call", async (args, message) => {
  const ended = await miracle(["arena", ...args], { cwd: scratchFolder() });
  expect(ended).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
