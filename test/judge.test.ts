import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parseCards } from "../src/games/miracle/cards/cards.ts";
import { parseDeck } from "../src/games/miracle/cards/deck.ts";
import { newGame } from "../src/games/miracle/engine/turn.ts";
import { toMessage } from "../src/games/miracle/protocol/wire.ts";
import { formatPosition } from "../src/games/miracle/replay/position.ts";
import { miracle, miracleCommand, scratchFolder } from "./support/commands.ts";
import {
  folderWith,
  judge,
  PYTHON_BOT,
  STOCK,
  scripted,
  scriptedBot,
  withArcherHp,
  zip,
} from "./support/judge.ts";

const FULL_GAME = expect.stringContaining("after 100 rounds");

const readWire = (file) => readFileSync(file, "utf8").trim().split("\n").map(JSON.parse).slice(1);

const KIT_BOT = `
  import { openChannel, readDataFile } from "miracle-kit/runtime";
  console.log("hp " + JSON.parse(readDataFile("Data.json")!).UnitData.Archer.hp);
  console.log("token " + process.env.MY_TOKEN);
  for (const channel = openChannel(); ; ) {
    const { camp, round = 0, map } = JSON.parse(channel.receive());
    const operation_parameters = { artifacts: ["HolyLight"], creatures: ["Archer", "Priest", "BlackBat"] };
    channel.send(JSON.stringify({ player: camp, round, operation_type: map ? "endround" : "init", operation_parameters }));
  }`;

const project = (name, data) => ({
  [`${name}/package.json`]: '{"type": "module", "miracle": {"game": "miracle"}}',
  [`${name}/src/main.ts`]: KIT_BOT,
  [`${name}/Data.json`]: data,
});

const ASYNC_BOT = `
  process.stdin.on("data", (bytes) => {
    const { camp, round = 0, map } = JSON.parse(bytes.subarray(6));
    const operation_parameters = { artifacts: ["HolyLight"], creatures: ["Archer", "Priest", "BlackBat"] };
    const text = JSON.stringify({ player: camp, round, operation_type: map ? "endround" : "init", operation_parameters });
    process.stdout.write(Buffer.concat([Buffer.from([0, 0, 0, text.length]), Buffer.from(text)]));
  });`;

describe("a game", () => {
  it("ends with who won and why, and is saved", async () => {
    const cwd = scratchFolder();
    const { code, stdout, stderr } = await miracle(["judge", "rush", "pass"], { cwd });
    expect(code).toBe(0);
    expect(stdout).toMatch(/Bot 0 \(rush\) wins, 30000:0: bot 1's miracle was destroyed in round \d+\n$/);
    const [, replay] = /Saved (.*)/.exec(stderr);
    expect(readFileSync(join(cwd, replay)).readInt32BE(28 + 4)).toBe(11);
    expect(JSON.parse(readFileSync(join(cwd, `${replay}.mind.json`))).bots[0].name).toBe("rush");
  });

  it("has the official closing line, with a record entry for each message in the wire log", async () => {
    const cwd = scratchFolder();
    const game = await judge([scripted("badJson@0"), "rush", "--wire-log", "wire.jsonl"], { cwd });
    expect(game).toMatchObject({ end_info: '{"0": 0, "1": 30000}', winner: 1, refused: [1, 0] });
    const wire = readWire(join(cwd, "wire.jsonl"));
    expect(wire[0]).toMatchObject({ to: 0, message: { camp: 0 } });
    expect(wire[5]).toMatchObject({ from: 0, text: "{oops" });
    expect(game.record).toEqual(
      wire
        .filter((line) => "to" in line)
        .map(({ to }) => [{ position: to, time: expect.any(Number), status: "OK" }]),
    );
  });

  it("is repeated by its seed", async () => {
    const cwd = scratchFolder();
    const { seed } = await judge(["random", "random", "--replay", "first"], { cwd });
    await judge(["random", "random", "--replay", "again", "--seed", String(seed)], { cwd });
    expect(readFileSync(join(cwd, "again")).equals(readFileSync(join(cwd, "first")))).toBe(true);
  });

  it("files each line of a bot's log under its round", async () => {
    const cwd = scratchFolder();
    await judge([scripted("log=now"), "pass", "--replay", "game"], { cwd });
    const turns = [
      ...readFileSync(join(cwd, "game.bot0.log"), "utf8").matchAll(/--- round (\d+), .*\nnow (\d+)\n/g),
    ];
    expect(turns.filter(([, filed, logged]) => filed === logged)).toHaveLength(50);
  });

  it("tells the bots its flags", async () => {
    const bot = scripted(
      ["THINK_MS", "TURN_MS", "NODES", "SEED"].map((name) => `env=MIRACLE_${name}@0`).join(" "),
    );
    const { stderr } = await judge([
      bot,
      "pass",
      "--think-ms",
      "7",
      "--turn-ms",
      "9000",
      "--nodes",
      "11",
      "--seed",
      "0",
    ]);
    expect(
      stderr
        .match(/\w+=\d+$/gm)
        .slice(0, 4)
        .join(" "),
    ).toBe("MIRACLE_THINK_MS=7 MIRACLE_TURN_MS=9000 MIRACLE_NODES=11 MIRACLE_SEED=0");
  });

  it("goes on from a position, with its decks and cards", async () => {
    const deck = "WindBlessing:BlackBat/Priest/FrostDragon";
    const state = newGame([deck, deck].map(parseDeck), parseCards(withArcherHp(9)));
    state.round = 97;
    state.setMiracleHp(1, 25);
    const cwd = folderWith({ "saved.json": formatPosition(state), "stock.json": STOCK });
    const args = ["pass", scripted("env=MIRACLE_DECK@97 archerHp@97"), "--from", "saved.json"];
    const game = await judge([...args, "--wire-log", "wire"], { cwd });
    expect(game).toMatchObject({ scores: [5000, 0], data: "saved.json" });
    expect(game.stderr).toContain(`MIRACLE_DECK=${deck}\n[bot 1] hp 9,9,9`);
    const states = readWire(join(cwd, "wire")).filter(({ message }) => message.map);
    expect(states.slice(0, 2)).toMatchObject([
      { to: 1, message: { round: 1 } },
      { to: 1, message: toMessage(state) },
    ]);

    const mismatch = await miracle(["judge", ...args, "--data", "stock.json"], { cwd });
    expect(mismatch).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("differ in UnitData.Archer.hp"),
    });
  });
});

describe("a BOT", () => {
  it.each(["utf8", "utf16le"])(
    "can be a project, whose Data.json in %s reaches every bot",
    async (encoding) => {
      const saved = Buffer.from(`\uFEFF${withArcherHp(7).replaceAll("\n", "\r\n")}`, encoding);
      const cwd = folderWith(project("mine", saved));
      const game = await judge(["mine", scripted("archerHp@1")], { cwd });
      expect(game).toMatchObject({ reason: FULL_GAME, bots: ["mine", "scripted archerHp@1"] });
      expect(game.data).toMatch(/mine.Data\.json$/);
      expect(game.stderr).toMatch(/\[bot 0\] hp 7,7,7.*\[bot 1\] hp 7,7,7/s);
    },
  );

  it("brings its project's data.json in any letter case, but a stray one is no Data.json", async () => {
    const cwd = folderWith({
      "data.json": "[]",
      "mine/src/main.ts": KIT_BOT,
      "mine/data.json": withArcherHp(7),
    });
    expect((await judge(["mine", "pass"], { cwd })).stderr).toContain("hp 7,7,7");
    expect((await judge(["pass", "pass"], { cwd })).data).toBe("stock");
  });

  it("can be a TypeScript file, or a script with no kit that reads asynchronously", async () => {
    const cwd = folderWith({ "kit.ts": KIT_BOT, "plain.cjs": ASYNC_BOT });
    expect(await judge(["kit.ts", "plain.cjs"], { cwd })).toMatchObject({ reason: FULL_GAME, data: "stock" });
  });

  it("can be our own zip, whose Data.json gives way to the match's", async () => {
    const cwd = join(folderWith({ ...project("mine", STOCK), "patch.json": withArcherHp(8) }), "mine");
    const built = await miracle(["build", "--json"], { cwd });
    expect(built.code, built.stderr).toBe(0);
    const game = await judge([JSON.parse(built.stdout).zip, "pass", "--data", "../patch.json"], { cwd });
    expect(game).toMatchObject({ reason: FULL_GAME, stderr: expect.stringContaining("hp 8,8,8") });

    const { stderr } = await judge([JSON.parse(built.stdout).zip, "."], { cwd, env: { MY_TOKEN: "t0ken" } });
    expect(stderr).toMatch(/^note: .* and mine are the same bot/);
    expect(stderr.match(/\[bot \d\] token .*/g).sort()).toEqual([
      "[bot 0] token undefined",
      "[bot 1] token t0ken",
    ]);
  });

  it.skipIf(process.platform === "win32")("can be a Python zip, or a zip that is made once", async () => {
    const tally = join(scratchFolder(), "tally");
    const cwd = folderWith({
      "py.zip": zip({ "main.py": PYTHON_BOT, "Data.json": STOCK }),
      "made.ZIP": zip({
        Makefile: `main:\n\tcp main.sh main && chmod +x main && echo made >> "${tally}"\n`,
        "main.sh": `#!/bin/sh\nexec ${scripted("archerHp@1")}\n`,
      }),
      "patch.json": withArcherHp(6),
    });
    const env = { MIRACLE_CACHE: join(cwd, "cache") };
    for (let run = 0; run < 2; run++) {
      const game = await judge(["py.zip", "made.ZIP", "--data", "patch.json"], { cwd, env });
      expect(game.reason).toEqual(FULL_GAME);
      expect(game.stderr).toMatch(/\[bot 0\] hp 6\n.*\[bot 1\] hp 6,6,6/s);
    }
    expect(readFileSync(tally, "utf8")).toBe("made\n");
  });

  it("can be a command line, where + is a space except in a path that exists", async () => {
    const source = readFileSync(scriptedBot);
    const cwd = folderWith({ "c++/bot.cjs": source, "my bots/a+b.cjs": source, "random/notes.txt": "" });
    const game = await judge(["node+c++/bot.cjs+log=plus@0", 'node "my bots/a+b.cjs" log=quoted@1'], { cwd });
    expect(game.stderr).toMatch(/plus 0.*quoted 1/s);
    const unquoted = await judge(["node+my bots/a+b.cjs", "random"], { cwd });
    expect(unquoted.record.length).toBeGreaterThan(100);
  });

  it("can be a Python file, also where Python is a program of the system", async () => {
    const env = process.platform === "linux" ? { PATH: `/usr/bin:${process.env.PATH}` } : {};
    const game = await judge(["bot.py", "pass"], { cwd: folderWith({ "bot.py": PYTHON_BOT }), env });
    expect(game.reason).toEqual(FULL_GAME);
  });

  it("runs where it was typed, if the Data.json there is the match's", async () => {
    const cwd = folderWith({ "Data.json": withArcherHp(5) });
    const { stderr } = await judge([scripted("pid@0 archerHp@0"), "pass"], { cwd });
    expect(stderr).toMatch(/in .*神迹 a\+b.*\n\[bot 0\] hp 5,5,5/);
  });
});

describe("a game whose bots move at once", () => {
  const tetris = ["--game", "tetris", "--seed", "1"];

  it("is drawn if both fail in one round", async () => {
    const silent = 'node -e "setInterval(() => {}, 1000)"';
    expect(await judge([silent, "sh -c false", ...tetris, "--turn-ms", "50"])).toMatchObject({
      winner: null,
    });
    expect(await judge(["sh -c false", "bcts", ...tetris])).toMatchObject({ winner: 1 });
  });

  it("can be played alone, up to a score", async () => {
    const game = await judge(["bcts", "--solo", "--until", "40", "--variant", "one-hole", ...tetris]);
    expect(game.scores[0]).toBeGreaterThanOrEqual(40);
    expect(game.scores[0]).toBeLessThan(44);
  });

  it.skipIf(process.platform === "win32")("keeps the score of a solo game that Ctrl-C ends", async () => {
    const cwd = scratchFolder();
    const judger = spawn(
      process.execPath,
      [miracleCommand, "judge", "bcts", "--solo", "--wire-log", "wire", ...tetris],
      { cwd },
    );
    const wire = join(cwd, "wire");
    await expect
      .poll(() => existsSync(wire) && readFileSync(wire).length > 1e5, { timeout: 30_000 })
      .toBe(true);
    judger.kill("SIGINT");
    const [output, ending] = await Promise.all([judger.stdout.toArray(), once(judger, "exit")]);
    expect(ending).toEqual([0, null]);
    expect(output.join("")).toMatch(/bcts scores [1-9]\d*: .*was stopped/);
  });
});

describe("a wrong call exits 2 with a message, and changes no file", () => {
  const files = {
    ...project("a", withArcherHp(3)),
    ...project("b", withArcherHp(4)),
    "notes.txt": "precious",
    "broken.json": STOCK.replace('"hp"', '"hq"'),
    "book.bin": Buffer.concat([Buffer.alloc(40), Buffer.from("precious, and longer than a row")]),
    "folder.zip": zip({ "main.py": "", "Data.json/cards": "" }),
    "typo.ts": "const = 1;",
    "text.zip": "not a zip",
    "outer.zip": zip({ "bot/main.py": "" }),
    "escape.zip": zip({ "main.py": "", "../evil.py": "" }),
    "fails.zip": zip({ makefile: "main:\n\t@echo no semicolon >&2; false\n" }),
  };

  it.each([
    ["pass", "Name a second bot, such as: pass, random, rush"],
    ["pass --solo", "miracle has no solo play"],
    ["pass pass --variant x", 'no variant "x"'],
    ["pass pass --game chess", 'no game "chess"'],
    ["a pass --game tetris", "a plays miracle, but this match is of tetris"],
    ["pass pass --turn-ms 1.5", "whole number"],
    ["gone.ts pass", "gone.ts does not exist"],
    ["typo.ts pass", "typo.ts:1:6"],
    ["text.zip pass", "text.zip cannot be unzipped"],
    ["outer.zip pass", "bot/main.py inside a folder"],
    ["escape.zip pass", "../evil.py"],
    ["fails.zip pass", "no semicolon"],
    ["a b", "differ. Choose one with --data"],
    ["pass pass --data broken.json", "broken.json: UnitData.Archer.hp is missing"],
    ["pass pass --from notes.txt", "notes.txt is not a saved position"],
    ["pass pass --replay notes.txt", "notes.txt exists and is not a replay"],
    ["pass pass --replay book.bin", "book.bin exists and is not a replay"],
    ["folder.zip pass", "Data.json in folder is a folder"],
    ["pass pass --wire-log notes.txt", "notes.txt exists and is not a wire log"],
    ["pass pass --replay x --wire-log ./x", "name the same file"],
    ["pass pass --replay notes.txt/game", "Cannot write notes.txt/game"],
  ])("judge %s", async (args, message) => {
    const cwd = folderWith(files);
    const before = readdirSync(cwd);
    const result = await miracle(["judge", ...args.split(" ")], { cwd });
    expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
    expect(readdirSync(cwd).filter((name) => name !== "replays")).toEqual(before);
    expect(readFileSync(join(cwd, "notes.txt"), "utf8")).toBe("precious");
  });
});
