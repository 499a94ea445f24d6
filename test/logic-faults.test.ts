import { cpSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { parseWireLog } from "../src/games/wire-log/wire-log.ts";
import { writeFiles } from "../src/system/files.ts";
import { miracleJson, startMiracle, until } from "./support/arena.ts";
import { miracle, repository } from "./support/commands.ts";
import { folderWith, judge } from "./support/judge.ts";

const SAMPLES = join(repository, "test/faults/logics");
const echo = (seconds = 0) => `python3 "${join(SAMPLES, "echo-bot.py")}" ${seconds}`;
const BOTS = [echo(), echo()];

/** A folder with `logic/main.py`, which has the calls of wire.py. */
function withLogic(code, files = {}) {
  const cwd = folderWith({ "logic/main.py": `from wire import *\n${code}\n`, ...files });
  cpSync(join(SAMPLES, "wire.py"), join(cwd, "logic/wire.py"));
  return cwd;
}

async function failure(logic, cwd = folderWith({}), bots = BOTS) {
  const { code, stdout, stderr } = await miracle(["judge", ...bots, "--logic", logic, "--replay", "game"], {
    cwd,
  });
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  return stderr;
}

describe("each game has a whole copy of the logic", () => {
  const WRITER = `import os
here = os.path.dirname(os.path.abspath(__file__))
get(); found = [os.path.getsize("big.bin") + os.path.getsize("many/99") + os.path.getsize("linked"), int(os.path.exists(here + "/left"))]
for name in ["big.bin", "many/99", "linked", here + "/left", "logs/game.log", "replays/last", "maps/results/1.log"]: open(name, "w").write("mine")
end(found)`;

  test.each(["logic", "logic/main.py"])("as %s", async (logic) => {
    const many = Array.from({ length: 501 }, (_, at) => [`logic/many/${at}`, "x"]);
    const cwd = withLogic(WRITER, {
      ...Object.fromEntries(many),
      "logic/big.bin": Buffer.alloc(2_000_000),
      "logic/target": "xx",
      "logic/logs/.gitkeep": "",
      "logic/replays/old": "",
      "logic/maps/results/1.log": "",
    });
    symlinkSync(join(cwd, "logic/target"), join(cwd, "logic/linked"));
    const sizes = () =>
      readdirSync(join(cwd, "logic"), { recursive: true }).map((name) => [
        name,
        statSync(join(cwd, "logic", name)).size,
      ]);
    const before = sizes();
    const { stdout, stderr } = await miracle(
      ["arena", `a=${echo()}`, `b=${echo(0.1)}`, "--logic", logic, "--games", "2", "--keep-seats", "--json"],
      { cwd },
    );
    expect(stdout, stderr).not.toBe("");
    expect(JSON.parse(stdout).bots).toMatchObject([{ meanScore: 2_000_003 }, { meanScore: 0 }]);
    expect(sizes()).toEqual(before);
  });

  test("as it was when the run began", async () => {
    const cwd = withLogic(
      'get(); score = int(open("map.txt").read()); open(open("home").read(), "w").write("9"); end([score, 0])',
      { "logic/map.txt": "1" },
    );
    writeFiles(cwd, { "logic/home": join(cwd, "logic/map.txt") });
    const flags = ["--logic", "logic/main.py", "--games", "4", "--concurrency", "1", "--keep-seats"];
    expect(
      (await miracleJson(cwd, ["arena", `a=${echo()}`, `b=${echo(0.01)}`, ...flags])).bots[0].meanScore,
    ).toBe(1);
  });

  test("in which a Node logic still finds its project's packages", async () => {
    const cwd = folderWith({
      "package.json": '{"type":"module"}',
      "node_modules/score/index.js": "module.exports = 5;",
      "logic/main.js": `import score from "score";
        const body = JSON.stringify({ state: -1, end_info: { 0: score } });
        process.stdout.write(Buffer.concat([Buffer.from([0, 0, 0, body.length, 255, 255, 255, 255]), Buffer.from(body)]));`,
    });
    expect((await judge([echo(), "--logic", "logic/main.js"], { cwd })).scores).toEqual([5]);
  });

  test("which is the current folder for an interpreter with no script", async () => {
    const cwd = join(withLogic("get(); end([4])"), "logic");
    expect((await judge([echo(), "--logic", "/usr/bin/python3 -m main"], { cwd })).scores).toEqual([4]);
  });

  test("and a missing file is not put down to the number of seats", async () => {
    const stderr = await failure("logic", withLogic('open("../map.txt")'));
    expect(stderr).toContain("It runs in a copy of its own folder");
    expect(stderr).not.toContain("seats");
  });
});

test("one seed gives a Python logic one map, however it draws", async () => {
  const cwd = withLogic(`import random, numpy
drawn = [random.random(), random.Random().random(), numpy.random.rand(), numpy.random.default_rng().random(), hash("a") % 99991]
random.seed(); drawn.append(random.random()); random.seed(1); own = random.random()
get(); end(drawn + [own])`);
  const seats = Array(7).fill("sh -c true");
  const draw = async (seed) =>
    (await judge([...seats, "--logic", "/usr/bin/python3 logic/main.py", "--seed", seed], { cwd })).scores;
  const [first, again, other] = await Promise.all(["7", "7", "8"].map(draw));
  expect(again).toEqual(first);
  expect(first.map((value, at) => value === other[at])).toEqual([...Array(6).fill(false), true]);
  expect(first[6]).toBe(0.13436424411240122);
});

test("so it does a Node logic, which also has a temporary folder of its own", async () => {
  const cwd = folderWith({
    "logic/main.mjs": `import { existsSync, writeFileSync } from "node:fs"; import { tmpdir } from "node:os";
      const left = tmpdir() + "/left";
      const body = JSON.stringify({ state: -1, end_info: { 0: Math.random() + existsSync(left) } });
      writeFileSync(left, "");
      process.stdout.write(Buffer.concat([Buffer.from([0, 0, 0, body.length, 255, 255, 255, 255]), Buffer.from(body)]));`,
  });
  const draw = async (seed) =>
    (await judge([echo(), "--logic", "logic", "--seed", seed], { cwd, env: { TMPDIR: cwd } })).scores[0];
  const first = await draw("0");
  expect([await draw("0"), (await draw("1")) === first]).toEqual([first, false]);
});

test.each([
  ["random.random()", false],
  ["os.urandom(8)", true],
])("arena and judge --again say whether a map that comes from %s is another", async (draw, isAnother) => {
  const cwd = withLogic(`import os, random
get(); ask(1, 0); put({"state": 2, "player": [1], "content": [str(${draw})]}); end([0, 0])`);
  const arena = await miracle(
    [
      "arena",
      `a=${echo()}`,
      `b=${echo(0.01)}`,
      "--logic",
      "logic",
      "--games",
      "2",
      "--out",
      "out.jsonl",
      "--json",
    ],
    { cwd },
  );
  expect(arena.code, arena.stderr).toBe(0);
  expect(JSON.parse(arena.stdout).unequalStarts).toBe(Number(isAnother));
  const { stderr } = await judge(["--again", "out.jsonl:1"], { cwd });
  expect(stderr.includes("This is another game")).toBe(isAnother);
});

test("--seats shares a bare logic's seats between two bots", async () => {
  const cwd = withLogic('end([len(ask(1 + seat, seat)["content"]) for seat in range(get()["player_num"])])', {
    "long/bot.py": String.raw`import sys; sys.stdin.readline(); sys.stdout.buffer.write(b"\0\0\0\3abc")`,
  });
  const flags = ["--logic", "logic", "--seats", "4", "--games", "2", "--margin"];
  expect(await miracleJson(cwd, ["arena", "long/bot.py", echo(), ...flags])).toMatchObject({
    seats: 4,
    bots: [{ meanScore: 3 }, { meanScore: 2 }],
  });
});

describe("no bot is blamed", () => {
  test("by a logic that blames both at its start", async () => {
    const stderr = await failure(join(SAMPLES, "blames-both.py"));
    expect(stderr).toMatch(/gave the verdicts RE, RE, but the judger saw no bot fail.*cannot read the map/s);
  });

  test("by a logic that catches its own error, and its messages are saved", async () => {
    const cwd = withLogic(`import traceback
get(); ask(1, 0); ask(2, 1)
try: 1 / 0
except Exception: traceback.print_exc()
put({"state": -1, "end_info": '{"0": 0, "1": 0}', "end_state": '["IA", "IA"]'})`);
    expect(await failure("logic", cwd)).toMatch(/verdicts IA, IA.*ZeroDivisionError/s);
    const log = parseWireLog(readFileSync(join(cwd, "game.unfinished.wire.jsonl")), "it");
    expect([log.entries.length, log.result]).toEqual([4, undefined]);
    expect(existsSync(join(cwd, "game"))).toBe(false);
  });

  test("for the time that the logic takes after its answer, though it has left", async () => {
    const leaves = String.raw`import sys; sys.stdin.readline(); sys.stdout.buffer.write(b"\0\0\0\1a")`;
    const cwd = withLogic(
      'import time\nget(); put({"state": 0, "time": 60}); ask(1, 0); put({"state": 0, "time": 1}); ask(2, 0); time.sleep(2.1); put({"state": 0, "time": 60}); ask(3, 1); time.sleep(1.1); end([1, 0])',
      { "leaves.py": leaves },
    );
    expect(await judge([echo(), "leaves.py", "--logic", "logic"], { cwd })).toMatchObject({
      verdicts: ["OK", "OK"],
    });
  });

  test("for the time that the arena was stopped", async () => {
    const cwd = withLogic(`get(); put({"state": 0, "time": 60}); ask(1, 0); put({"state": 0, "time": 1})
for _ in range(4): ask(2, 0)
end([1, 0])`);
    const bot = String.raw`import os, signal, struct, sys
for count, line in enumerate(sys.stdin):
    if count == 2 and sys.argv[1:]: os.kill(os.getppid(), signal.SIGSTOP); open("${join(cwd, "stopped")}", "w")
    sys.stdout.buffer.write(b"\0\0\0\1a"); sys.stdout.flush()`;
    const script = join(folderWith({ "bot.py": bot }), "bot.py");
    const run = startMiracle(
      ["arena", `python3 "${script}" stops`, script, "--logic", "logic", "--games", "2", "--json"],
      { cwd },
    );
    await until(() => existsSync(join(cwd, "stopped")));
    await delay(1200);
    run.child.kill("SIGCONT");
    await run.code;
    expect(JSON.parse(run.stdout).bots).toMatchObject([{ timeouts: 0 }, { timeouts: 0 }]);
  });
});

test("an unchanged state restarts no clock", async () => {
  const args = [echo(0.8), echo(0.8), "--logic", join(SAMPLES, "same-state.py"), "--turn-ms", "1500"];
  const { verdicts, reason } = await judge(args);
  expect(verdicts[1]).toBe("TLE");
  expect(reason).toMatch(
    /bot 1 ran out of time \(the limit is 1500 ms\): \d+ ms had gone before it was asked/,
  );
});

test("a logic that never ends, or floods a seat, is stopped at a stated limit", async () => {
  const endless = withLogic(
    'import itertools\nget()\nfor state in itertools.count(1): put({"state": state})',
  );
  expect(await failure("logic", endless)).toContain("has not ended the game in 50000 rounds");
  const flood = withLogic('get()\nwhile True: put({"state": 1, "player": [0], "content": ["x" * 1000000]})');
  expect(await failure("logic", flood, ["sleep 60"])).toContain(
    "floods bot 0, which has over 32 MB still to read",
  );
});

test("a logic that speaks in lines of JSON is named as such", async () => {
  expect(await failure(join(SAMPLES, "json-lines.py"))).toContain(
    'lines of JSON with no length in front, as in Saiblo\'s "uniform"',
  );
});

test("an illegal action is shown with its round, and counted", async () => {
  const cwd =
    withLogic(`get(); ask(1, 0); ask(2, 1); put({"state": 3}); print("no such move", file=sys.stderr, flush=True)
put({"state": -1, "end_info": '{"0": 1, "1": 0}', "end_state": '["OK", "IA"]'})`);
  const game = await judge([...BOTS, "--logic", "logic"], { cwd });
  expect(game).toMatchObject({
    reason: 'in round 2, bot 1 got the verdict IA (an illegal action) from the logic, after it sent "ok"',
    illegal: [0, 1],
    stderr: expect.stringContaining("The logic's standard error:\nno such move"),
    illegalActions: [[], [{ round: 2, action: "ok" }]],
  });
  const { entries } = parseWireLog(readFileSync(join(cwd, `${game.replay}.wire.jsonl`)), "it");
  expect(entries.at(-1)).toMatchObject({ kind: "fault", seat: 1, round: 2, verdict: "IA" });
});

test("a port that Node would refuse is a wrong call", async () => {
  const { code, stderr } = await miracle(["judge", "pass", "pass", "--inspect-port", "1000"]);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("from 1024 to 65535") });
});
