import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { parseCards } from "../src/games/miracle/cards/cards.ts";
import { parseDeck } from "../src/games/miracle/cards/deck.ts";
import { newGame } from "../src/games/miracle/engine/turn.ts";
import { formatPosition } from "../src/games/miracle/replay/position.ts";
import { miracle } from "./support/commands.ts";
import {
  folderWith,
  judge,
  kitBot,
  PYTHON_BOT,
  STOCK,
  scripted,
  withArcherHp,
  zip,
} from "./support/judge.ts";

const FULL_GAME = expect.stringContaining("after 100 rounds");
const onUnix = it.skipIf(process.platform === "win32");
const DEEP = "[".repeat(20_000) + "]".repeat(20_000);

describe("the user's environment", () => {
  const env = {
    MIRACLE_QUEUE_PASSWORD: "hunter2",
    MY_TOKEN: "t0ken",
    npm_lifecycle_script: "miracle arena --queue redis://:hunter2@localhost",
  };
  const snoop = `import os, sys\nprint(dict(os.environ), file=sys.stderr)\n${PYTHON_BOT}`;

  onUnix("reaches neither a zip nor its make", async () => {
    const cwd = folderWith({
      "py.zip": zip({ "main.py": snoop }),
      "made.zip": zip({
        makefile: "main:\n\tenv | sed 's/^/make /' > seen && cp main.sh main && chmod +x main\n",
        "main.sh": `#!/bin/sh\ncat seen >&2; env >&2; exec ${scripted()}\n`,
      }),
    });
    const game = await judge(["py.zip", "made.zip"], {
      cwd,
      env: { ...env, MIRACLE_CACHE: join(cwd, "cache") },
    });
    expect(game.reason).toEqual(FULL_GAME);
    for (const seen of ["'PATH':", "] make PATH=", "] PATH="]) expect(game.stderr).toContain(seen);
    expect(game.stderr).not.toMatch(/hunter2|t0ken/);
  });

  it("reaches the user's own bots, without the queue's password", async () => {
    const cwd = folderWith({
      "bot.py": snoop,
      "kit.ts": kitBot({
        start: "console.log(process.env.MY_TOKEN, JSON.stringify(process.env).includes('hunter2'))",
      }),
    });
    const { stderr } = await judge(["kit.ts", "bot.py"], { cwd, env });
    expect(stderr).toContain("[bot 0] t0ken false");
    expect(stderr).toContain("'MY_TOKEN': 't0ken'");
    expect(stderr).not.toContain("hunter2");
  });
});

describe("a bot finds its files", () => {
  onUnix("by a path that its makefile baked in, each time and with each Data.json", async () => {
    const cwd = folderWith({
      "baked.zip": zip({
        makefile: `main:\n\tprintf '#!/bin/sh\\ncd "$(CURDIR)" && exec python3 bot.py' > main && chmod +x main\n`,
        "bot.py": PYTHON_BOT,
      }),
      "patch.json": withArcherHp(6),
    });
    const play = (...flags) =>
      judge(["baked.zip", "pass", ...flags], { cwd, env: { MIRACLE_CACHE: join(cwd, "cache") } });
    const games = [await play(), await play(), await play("--data", "patch.json")];
    expect(games.map(({ reason }) => reason)).toEqual([FULL_GAME, FULL_GAME, FULL_GAME]);
    expect(games.map(({ stderr }) => stderr.includes("Compiling"))).toEqual([true, false, true]);
    expect(games[2].stderr).toContain("hp 6\n");
  });

  onUnix.each([
    ["no", {}],
    ["the match's", { "bot/Data.json": withArcherHp(6) }],
    ["another", { "bot/Data.json": STOCK }],
  ])("beside itself, where %s Data.json lies", async (_, own) => {
    const cwd = folderWith({
      "bot/main.py": `import sys\nprint(open("weights.txt").read(), file=sys.stderr)\n${PYTHON_BOT}`,
      "bot/main": "#!/bin/sh\nexec python3 main.py",
      "bot/weights.txt": "1 2 3",
      "Data.json": withArcherHp(6),
      ...own,
    });
    chmodSync(join(cwd, "bot/main"), 0o755);
    const game = await judge(["bot/main.py", "bot/main"], { cwd });
    expect(game.reason).toEqual(FULL_GAME);
    expect(game.stderr.match(/\] (1 2 3|hp 6)\n/g)).toHaveLength(4);
    for (const [name, text] of Object.entries(own)) expect(readFileSync(join(cwd, name), "utf8")).toBe(text);
    expect(existsSync(join(cwd, "bot/weights.txt"))).toBe(true);
  });

  onUnix("where its command line was typed, whatever the Data.json", async () => {
    const cwd = folderWith({ "bots/one.py": PYTHON_BOT });
    expect((await judge(['sh -c "python3 bots/one.py"', "pass"], { cwd })).reason).toEqual(FULL_GAME);
  });

  it.runIf(process.platform === "linux" && process.getuid() === 0)(
    "when it runs as another user",
    async () => {
      const cwd = mkdtempSync(join(tmpdir(), "other-user-"));
      onTestFinished(() => rmSync(cwd, { recursive: true }));
      chmodSync(cwd, 0o755);
      const { buildSync } = await import("esbuild");
      const source = kitBot({ turn: "if (round === 4) throw new Error('as ' + process.getuid())" });
      const runtime = join(import.meta.dirname, "../src/runtime/index.ts");
      buildSync({
        stdin: { contents: source, loader: "ts", resolveDir: cwd },
        alias: { "miracle-kit/runtime": runtime },
        bundle: true,
        platform: "node",
        outfile: join(cwd, "bot.cjs"),
      });
      const game = await judge(
        [`setpriv --reuid=65534 --regid=65534 --clear-groups "${process.execPath}" bot.cjs`, "pass"],
        { cwd },
      );
      expect(game.reason).toEqual(FULL_GAME);
      expect(game.stderr).toContain(
        "the kit had to end 1 turn for it, first in round 4: play() threw Error: as 65534",
      );
    },
  );
});

describe("what a bot says", () => {
  it("keeps its colours on the terminal and in the log, and loses other escapes", async () => {
    const cwd = folderWith({});
    const line = "\x1b]0;title\x07\x1b[2J\x1b[31mred\x1b[0m\r\x1b[1A\x9b2Kdone";
    const { stderr } = await judge([scripted(`"log=${line}@0"`), "pass", "--replay", "game"], { cwd });
    expect(stderr).toContain("[bot 0] \x1b[31mred\x1b[0mdone 0\n");
    expect(readFileSync(join(cwd, "game.bot0.log"), "utf8")).toContain("\n\x1b[31mred\x1b[0mdone 0\n");
  });

  it("of illegal actions is counted and shown, and its broken or deep notes do no harm", async () => {
    const turn = `
      const illegal = { kind: "illegal", round, action: "attack 3 -> 4", place: "src/plan.ts:12", count: 5 };
      if (round === 2 || round === 4) note({ ...illegal, reason: "unit " + round + " cannot attack" });
      if (round === 6) {
        note({ ...illegal, action: { toString: 1 } });
        const deep = "[".repeat(20000) + "]".repeat(20000);
        require("fs").appendFileSync(process.env.MIRACLE_NOTES_FILE, '{"kind":"plans","round":6,"depth":1,"nodes":1,"plans":[{"score":1,"steps":' + deep + "}]}\\n");
      }`;
    const game = await judge(["kit.ts", "pass"], { cwd: folderWith({ "kit.ts": kitBot({ turn }) }) });
    const first = {
      round: 2,
      action: "attack 3 -> 4",
      reason: "unit 2 cannot attack",
      place: "src/plan.ts:12",
    };
    expect(game).toMatchObject({ illegal: [10, 0], illegalActions: [[{ ...first, count: 10 }], []] });
    expect(game.stderr).toContain(
      "10 illegal actions in its strategy\n  illegal 10 times from round 2 on, at src/plan.ts:12\n    attack 3 -> 4: unit 2 cannot attack\n",
    );
  });

  it("after it has ended its turn stays with that turn", async () => {
    const turn = `end(); if (round === 2) { Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100); console.log("迟 " + round); } else if (round === 4) console.log("next")`;
    const cwd = folderWith({ "kit.ts": kitBot({ turn }) });
    await judge(["kit.ts", "pass", "--replay", "game"], { cwd });
    expect(readFileSync(join(cwd, "game.bot0.log"), "utf8")).toMatch(
      /--- round 2, .*\n迟 2\n--- round 4, .*\nnext\n/,
    );
  });
});

describe("--from", () => {
  const deck = parseDeck("HolyLight:Archer/Priest/BlackBat");
  const positionIn = (round) => formatPosition(Object.assign(newGame([deck, deck], parseCards()), { round }));
  const rounds = (stderr, seat) =>
    [...stderr.matchAll(new RegExp(`\\[bot ${seat}\\] in (\\d+)`, "g"))].map(([, round]) => +round);

  it.each([
    [96, [0, 96], [1, 97]],
    [1, [0, 2], [1, 3]],
    [0, [0, 2], [1, 3]],
  ])("round %i shows a bot without the kit its first round, once", async (round, first, second) => {
    const cwd = folderWith({ "saved.json": positionIn(round) });
    const bot = scripted("log=in refuse=1@0 two@1");
    const game = await judge([bot, bot, "--from", "saved.json"], { cwd });
    expect([0, 1].map((seat) => rounds(game.stderr, seat).slice(0, 2))).toEqual([first, second]);
    expect(game.refused[0]).toBe(round === 0 ? 1 : 0);
  });

  it("gives a kit bot the position, in UTF-8, and no earlier round", async () => {
    const start = `console.log("round " + JSON.parse(require("fs").readFileSync(process.env.MIRACLE_POSITION_FILE, "utf8")).game)`;
    const cwd = folderWith({
      "saved.json": Buffer.from(`\uFEFF${positionIn(96)}`, "utf16le"),
      "kit.ts": kitBot({ start, turn: `console.log("in " + round)` }),
    });
    const { stderr } = await judge(["kit.ts", "pass", "--from", "saved.json"], { cwd });
    expect(stderr).toContain("round miracle");
    expect(rounds(stderr, 0)[0]).toBe(96);
  });

  it.each(
    [
      ["--from", DEEP],
      ["--from", `{"game":"miracle","version":${DEEP}}`],
      ["--from", positionIn(4).replace(/"round": ?4/, `"round":${DEEP}`)],
      ["--data", DEEP],
      ["--data", STOCK.replace('"hp"', `"hp":${DEEP},"was"`)],
    ].map(([flag, text], index) => ({ flag, text, index })),
  )("$flag, nested 20,000 deep, is a message ($index)", async ({ flag, text }) => {
    const result = await miracle(["judge", "pass", "pass", flag, "deep.json"], {
      cwd: folderWith({ "deep.json": text }),
    });
    expect(result).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^error: deep\.json[^\n]{1,400}\n$/),
    });
  });
});

it("says before the game that two zips are the same bot", async () => {
  const bytes = zip({ "main.py": PYTHON_BOT });
  const cwd = folderWith({ "old.zip": bytes, "new.zip": bytes });
  expect((await judge(["old.zip", "new.zip"], { cwd })).stderr).toMatch(
    /^note: old and new are the same bot/,
  );
});
