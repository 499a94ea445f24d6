import { randomBytes } from "node:crypto";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../src/system/files.ts";
import { zipFiles } from "../src/system/zip.ts";
import { miracle, repository, run, scratchFolder } from "./support/commands.ts";
import {
  build,
  ONE_SEAT,
  pretend,
  pythonBot,
  STOCK,
  smoke,
  smokeBot,
  smokeFiles,
  writeProject,
} from "./support/smoke.ts";

const PATCHED = STOCK.replace(/("Archer"[\s\S]*?"hp":\s*\[\s*)\d+/, (_, before) => `${before}9`);

describe("a sound zip", () => {
  test("passes every check, and is tested as it is when it is named", async () => {
    const { cwd, zip } = await build({ play: "console.log('hello'); this.endRound();" });
    const report = await smoke(cwd);
    expect(report).toMatchObject({ ok: true, warned: [], failed: [], skipped: [] });
    expect(report.passed).toEqual([
      ...["layout", "size", "data", "up to date", "make", "quick game, seat 0", "quick game, seat 1"],
      ...[
        "real clock, seat 1",
        "long game, seat 0",
        "long game, seat 1",
        "rounds",
        "errors",
        "illegal actions",
        "start-up",
        "slowest turn",
        "standard error",
        "refused operations",
      ],
      ...["threads", "memory", "files read", "files written", "dependencies"],
    ]);
    expect(report.detail["quick game, seat 1"]).toMatch(/^lost to rush in round \d+$/);

    // It is the zip that plays, not this.
    writeProject({ play: "throw new Error('new');" }, cwd);
    const { code, stdout } = await miracle(["smoke", zip, ...ONE_SEAT], { cwd });
    expect(stdout).toContain(`Fit to upload: ${zip}`);
    expect(code).toBe(0);
  });

  test("with no zip named, the present source is tested, whatever lies in submissions/", async () => {
    const { cwd, zip } = await build({});
    writeProject({ play: "throw new Error('new');" }, cwd);
    writeFileSync(join(cwd, "submissions/rival.zip"), zipFiles(pythonBot()));
    const report = await smoke(cwd, ONE_SEAT);
    expect([report.failed, report.detail.errors]).toEqual([["errors"], expect.stringContaining("new")]);
    expect(report.zip).toMatch(/submissions.miracle-\w+\.zip$/);
    expect(report.zip).not.toBe(zip);

    writeProject({ play: "(" }, cwd);
    expect(await miracle(["smoke"], { cwd })).toMatchObject({ code: 2, stdout: "" });
  });

  test("runs with no Node on PATH, even if Node shares a folder with the compiler, and none of our variables", async () => {
    const tools = scratchFolder();
    symlinkSync(process.execPath, join(tools, "node"));
    symlinkSync("/bin/true", join(tools, "neighbour"));
    const start = `assert shutil.which("neighbour") and not shutil.which("node") and "MINE" not in os.environ`;
    const files = Object.entries(pythonBot(start)).map(([name, text]) => [name, Buffer.from(text)]);
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "bot.zip"), zipSync(Object.fromEntries(files)));
    const report = await smoke(cwd, ["bot.zip"], { PATH: `${tools}:${process.env.PATH}`, MINE: "1" });
    expect(report).toMatchObject({ ok: true, failed: [] });
  });

  test("a slow bot's games are stopped early, and --full plays on", async () => {
    const bot = { play: "wait(this.settings.thinkMs ? 0 : 2000); this.endRound();" };
    const { detail } = await smokeBot(bot, ["--seat", "1"]);
    expect(detail["real clock, seat 1"]).toMatch(/no fault up to round \d,/);
    expect(Number.parseInt(detail["slowest turn"], 10)).toBeGreaterThanOrEqual(2000);

    const full = await smokeFiles(pythonBot(`assert "MIRACLE_THINK_MS" not in os.environ`), ["--full"]);
    expect(full.passed).toEqual(expect.arrayContaining(["real clock, seat 0", "real clock, seat 1"]));
  });

  test("off Linux the bundle is played, and the checks that were not made are named", async () => {
    const { cwd, zip } = await build({
      play: "if (this.round > 4) throw new Error('late'); this.endRound();",
    });
    const report = await smoke(cwd, [zip, ...ONE_SEAT], pretend("platform", "darwin"));
    expect(report).toMatchObject({ failed: ["errors"], skipped: ["make", "threads", "memory"] });

    const { code, stdout } = await miracle(["smoke", ...ONE_SEAT], {
      cwd: writeProject({}),
      env: { PATH: scratchFolder() },
    });
    expect(stdout).toContain("make is not installed");
    expect(stdout).toContain("Not checked on this machine: make; threads; memory.");
    expect(code).toBe(0);
  });
});

describe("the zip itself", () => {
  test("one of the first release, whose main needs another product of make, plays with a warning", async () => {
    const { "main.py": program, ...files } = pythonBot();
    // Not a wrapper such as pyenv's, whose processes would count as threads.
    const { stdout: python } = await run("python3", ["-c", "import sys; print(sys.executable)"]);
    const report = await smokeFiles({
      ...files,
      "miracle.json": JSON.stringify({
        version: 1,
        game: "miracle",
        node: "20.19.0",
        kit: "0.1.0",
        files: [],
      }),
      makefile: "main:\n\tcp bot one-thread.so\n\tcp main.sh main\n\tchmod +x main\n",
      "main.sh": `#!/bin/sh\nexec ${python.trim()} one-thread.so\n`,
      bot: program,
    });
    expect(report).toMatchObject({
      ok: true,
      warned: ["make"],
      skipped: ["files read", "files written", "dependencies"],
    });
  });

  test("an outer folder", async () => {
    const report = await smokeFiles({ "bot/makefile": "", "bot/Data.json": STOCK });
    expect(report.failed).toEqual(["layout"]);
    expect(report.detail.layout).toContain("bot/makefile inside a folder");
  });

  test("names with backslashes", async () => {
    const report = await smokeFiles({ ...pythonBot("import lib.brain"), "lib\\brain.py": "" });
    expect([report.failed, report.detail.layout]).toEqual([
      ["layout"],
      expect.stringContaining("lib\\brain.py"),
    ]);
  });

  test.each([
    ["make", /named main \(not main\.exe\)/, { makefile: "all:\n\ttouch main.exe\n", "Data.json": STOCK }],
    ["layout", /python -m zipfile/, { "bot/main.py": "" }],
    ["layout", /makefile must be at the root/, { "bot/makefile": "", "bot/tool.py": "" }],
    ["data", /contest's own copy/, { ...pythonBot(), "Data.json": "{}" }],
  ])("advice on %s fits a zip that the kit did not build: %s", async (check, advice, files) => {
    const { failed, mend } = await smokeFiles(files);
    expect([failed, mend[check]]).toEqual([[check], expect.stringMatching(advice)]);
    expect(mend[check]).not.toMatch(/npm run build|build again/);
  });

  test("a main that needs another product of make", async () => {
    const makefile = "main:\n\techo true > part.sh\n\tcp start.sh main\n\tchmod +x main\n";
    const report = await smokeFiles({ makefile, "start.sh": "#!/bin/sh\n. ./part.sh\n", "Data.json": STOCK });
    expect(report.detail.make).toContain("without part.sh");
    expect(report.detail["quick game, seat 0"]).toMatch(/part\.sh: (No such file|not found)/);
  });

  test("too large", async () => {
    expect((await smokeFiles({ ...pythonBot(), table: randomBytes(64e6) })).failed).toEqual(["size"]);
  });

  test("cut short, or with a byte changed", async () => {
    const cwd = scratchFolder();
    const whole = Buffer.from(zipSync({ "main.py": Buffer.from("x".repeat(500)) }, { level: 0 }));
    for (const bytes of [whole.subarray(0, 300), Buffer.from(whole).fill("y", 200, 201), Buffer.alloc(0)]) {
      writeFileSync(join(cwd, "bot.zip"), bytes);
      expect((await smoke(cwd, ["bot.zip"])).failed).toEqual(["zip"]);
    }
  });

  test("a Data.json that is missing or broken fails; one with a BOM and CRLF passes", async () => {
    const { "Data.json": _, ...without } = pythonBot();
    expect((await smokeFiles(without)).failed).toEqual(["data"]);
    expect((await smokeFiles({ ...without, "Data.json": "{}" })).failed).toEqual(["data"]);
    const saved = `\ufeff${STOCK.replaceAll("\n", "\r\n")}`;
    expect((await smokeFiles({ ...without, "Data.json": saved })).failed).toEqual([]);
  });

  test("changed stats fail, unless --data has the same", async () => {
    const cwd = writeProject({ data: PATCHED });
    const patched = { ...pythonBot(), "Data.json": PATCHED };
    const report = await smokeFiles(patched);
    expect(report.failed).toEqual(["data"]);
    expect(report.detail.data).toContain("UnitData.Archer.hp");
    expect(await smoke(cwd, ["--data", "Data.json", ...ONE_SEAT])).toMatchObject({ ok: true, warned: [] });
    const other = await smokeFiles(patched, ["--data", join(repository, "Data.json"), ...ONE_SEAT]);
    expect(other.failed).toEqual(["data"]);
  });

  test("make fails, or counts on a file mode", async () => {
    const report = await smokeFiles({
      "Data.json": STOCK,
      makefile: "main:\n\t./prepare\n",
      prepare: "#!/bin/sh\n",
    });
    expect(report).toMatchObject({ failed: ["make"], skipped: ["games"] });
    expect(report.detail.make).toContain("Permission denied");
  });

  test("a wrong call exits 2", async () => {
    const cwd = scratchFolder();
    writeFiles(cwd, { "submissions/rival.zip": zipFiles(pythonBot()) });
    expect(await miracle(["smoke"], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("name the zip"),
    });
    expect(await miracle(["smoke", "no.zip"], { cwd })).toMatchObject({ code: 2, stdout: "" });
  });
});

describe("the bot's play", () => {
  test("a rescued throw fails, with its source line", async () => {
    const report = await smokeBot({
      play: "if (this.round === 6) throw new Error('oops'); this.endRound();",
    });
    expect(report.failed).toEqual(["errors"]);
    expect(report.detail.errors).toMatch(/^3 turns rescued; in round 6 .*oops\n.*src\/main\.js:5/);
  });

  test("a strategy's illegal actions are counted, with action, reason and source line", async () => {
    const report = await smokeBot({
      start: 'import { note } from "miracle-kit/runtime";',
      play: `const illegal = { action: "attack 3 -> 4", reason: "out of range", place: "src/plan.ts:12", count: 2 };
        if (this.round < 2) note({ kind: "illegal", round: this.round, ...illegal });
        this.endRound();`,
    });
    expect(report).toMatchObject({ ok: true, warned: ["illegal actions"] });
    expect(report.detail["illegal actions"]).toMatch(
      /^6 in 3 games\n.*src\/plan\.ts:12\n +attack 3 -> 4: out of range$/,
    );
  });

  test("an async play() fails, even if it ends its turn", async () => {
    const report = await smokeBot({ head: "async play()" });
    expect(report.failed).toEqual(["errors"]);
    expect(report.detail.errors).toContain("returned a promise");
  });

  test("what only weakens a bot is a warning", async () => {
    const report = await smokeBot({
      start: `import { existsSync, writeFileSync } from "node:fs"; writeFileSync("my.log", ""); existsSync("book"); wait(3400);`,
      play: "console.log('x'.repeat(30000)); this.move(999, [0, 0, 0]);",
    });
    expect(report.ok).toBe(true);
    expect(report.warned).toEqual([
      "errors",
      "start-up",
      "standard error",
      "refused operations",
      "files read",
      "files written",
    ]);
  });

  test("a crash fails, and is shown by its message first, however long its stack", async () => {
    const deep = await smokeBot({ start: "const f = (n) => n ? f(n - 1) + 1 : null.table; f(30);" });
    expect(deep.failed).toEqual(["quick game, seat 0"]);
    expect(deep.detail["quick game, seat 0"]).toMatch(
      /exited with code 1 before its first message\n.*TypeError.*table.*\n +at f .*main\.js:3/,
    );
    const python = await smokeFiles(pythonBot("import no_such_package"));
    expect(python.detail["quick game, seat 0"]).toMatch(
      /first message\nModuleNotFoundError.*\n.*main\.py", line 2/,
    );
  });

  test("a file that the zip does not hold fails, even if this machine has it or the error is caught", async () => {
    const books = scratchFolder();
    writeFiles(books, { "book.bin": "" });
    const cwd = writeProject({
      start: `import tryPlaces from "seeker"; import fs from "node:fs"; import { readFile } from "node:fs/promises"; import { join } from "node:path";
        fs.readFileSync(join(${JSON.stringify(books)}, "book.bin"));
        await readFile("src/Packed.txt").catch(() => {});
        fs.readFileSync(new URL("./packed.txt", import.meta.url)); fs.readdirSync("src"); tryPlaces();`,
    });
    writeFiles(cwd, {
      "src/packed.txt": "",
      "node_modules/seeker/index.js": `const fs = require("fs");
        module.exports = () => { fs.existsSync("a"); try { fs.readFileSync("b"); } catch {} };`,
    });
    const packaged = await smoke(cwd, ONE_SEAT);
    const bundled = await smoke(cwd, [packaged.zip, ...ONE_SEAT], pretend("platform", "darwin"));
    for (const { failed, detail } of [packaged, bundled]) {
      expect([failed, detail["files read"]]).toEqual([
        ["files read"],
        `the bot reads ${join(books, "book.bin")}, src/Packed.txt, which the zip does not hold`,
      ]);
    }
  });

  test("so does a Python bot's, but not its own files or Python's", async () => {
    const outside = join(repository, "LICENSE");
    const start = `import brain, decimal, tempfile; open("Data.json"); tempfile.TemporaryFile(); open(${JSON.stringify(outside)})`;
    const { failed, detail } = await smokeFiles({ ...pythonBot(start), "brain.py": "" });
    expect([failed, detail["files read"]]).toEqual([
      ["files read"],
      `the bot reads ${outside}, which the zip does not hold`,
    ]);
  });

  test("too slow a start", async () => {
    expect((await smokeFiles(pythonBot("time.sleep(60)"))).failed).toEqual([
      "quick game, seat 0",
      "start-up",
    ]);
  });

  test("too slow a turn, at the real clock only", async () => {
    const report = await smokeBot({ play: "wait(this.settings.thinkMs ?? 3500); this.endRound();" });
    expect(report.failed).toEqual(["real clock, seat 0", "slowest turn"]);
  });

  test("too much on standard error", async () => {
    expect((await smokeFiles(pythonBot(`os.write(2, b"x" * 64001)`))).failed).toEqual(["standard error"]);
  });

  test("too much memory, however briefly", async () => {
    const report = await smokeFiles(pythonBot(`len(b"x" * 1_010_000_000)`));
    expect(report.failed).toEqual(["memory"]);
  });

  test("a second process", async () => {
    expect((await smokeFiles(pythonBot(`subprocess.Popen(["sleep", "9"])`))).failed).toEqual([
      "threads",
      "dependencies",
    ]);
  });

  test("Node without the one-thread preload", async () => {
    const files = unzipSync(readFileSync((await build({})).zip));
    const report = await smokeFiles({ ...files, makefile: "main:\n\tcp bot main\n\tchmod +x main\n" });
    expect(report.failed).toContain("threads");
    expect(Number.parseInt(report.detail.threads, 10)).toBeGreaterThan(3);
  });
});
