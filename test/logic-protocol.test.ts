import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { freezeLogic } from "../src/bots/logic/freeze-logic.ts";
import { installLogic } from "../src/bots/logic/install-logic.ts";
import { loadGame } from "../src/games/index.ts";
import { playMatch } from "../src/judger/match.ts";
import { runningTime } from "../src/judger/running-time.ts";
import { repository } from "./support/commands.ts";
import { isRunning } from "./support/judge.ts";

const BOT = { command: process.execPath, args: [join(repository, "test/bots/lines.cjs")] };
const MISSING = { command: "no-such-program", args: [] };

const limits = (fields) => ["say", { state: 0, ...fields }];
/** Sends each seat a line of deeds. */
function round(state, listen, lines = {}) {
  const content = Object.values(lines).map((line) => `${line}\n`);
  return ["say", { state, listen, player: Object.keys(lines).map(Number), content }];
}
const hear = (count = 1) => ["hear", count];
const endMessage = (scores, more) => ["say", { state: -1, end_info: JSON.stringify({ ...scores }), ...more }];
const end = (scores = [0], more) => [["save"], endMessage(scores, more)];
/** Waits until seat 0 has started, however busy the machine. */
const READY = [limits({ time: 60 }), round(1, [0], { 0: "say=ready" }), hear()];

async function play(steps, { bots = [BOT], text = "test/logic", ...options } = {}) {
  const logic = await freezeLogic({ text, cwd: repository, config: { steps } }, true);
  const game = await installLogic(await loadGame("saiblo"), logic);
  const seatedBots = bots.map((launch) => ({ launch }));
  const outcome = await playMatch({ game, setup: { seed: 2 ** 40 }, seatedBots, ...options });
  const [init, ...heard] = JSON.parse(Buffer.from(outcome.replay).toString());
  const told = heard.map((each) => (each.player === -1 ? JSON.parse(each.content) : (each.content ?? each)));
  return { ...outcome, init, heard, told };
}

/** Moves the judger's time on. */
function skip(ms) {
  const { now } = runningTime;
  const clock = vi.spyOn(runningTime, "now").mockImplementation(() => now() + ms);
  restorations.push(() => clock.mockRestore());
}
const restorations = [];
afterEach(() => restorations.pop()?.());

describe("a logic", () => {
  it("is told of the seats and the seed, hears four seats at once, and gives the scores and verdicts", async () => {
    const { init, heard, result, seats } = await play(
      [
        limits({ time: 60 }),
        ["say", { watch: "for spectators" }],
        round(1, [0, 1, 3], { 0: "say=a", 1: "say=b", 3: "say=d" }),
        hear(3),
        ...end([1, 2.5, -3, 2], { end_state: '["OK", "OK", "RE", "IA"]' }),
      ],
      { bots: [BOT, BOT, MISSING, BOT] },
    );
    expect(init).toMatchObject({
      player_list: [1, 1, 0, 1],
      player_num: 4,
      config: { random_seed: 2 ** 40 },
    });
    expect(heard.map(({ player, content }) => player + content).sort()).toEqual(["0a", "1b", "3d"]);
    expect(heard.every(({ time }) => Number.isInteger(time))).toBe(true);
    expect(result).toMatchObject({ scores: [1, 2.5, -3, 2], winner: 1, verdicts: ["OK", "OK", "RE", "IA"] });
    expect(result.reason).toMatch(/^bot 2 could not start.*; in round 1, bot 3 got the verdict IA.*"d"$/);
    expect(seats.map(({ fault }) => fault?.kind)).toEqual([undefined, undefined, "start", "illegal"]);
  });

  it("sends any bytes with no header, and gets an early reply once it listens, under the length limit of then", async () => {
    const { told } = await play([
      ...READY,
      round(2, []),
      ["send", [0, "68657820ff000a"]],
      round(2, [], { 0: "long=3000 long=0" }),
      ["sleep", 100],
      limits({ length: 3000 }),
      round(3, [0]),
      hear(3),
      ...end(),
    ]);
    expect(told).toEqual(["ready", "68657820ff00", "x".repeat(3000), ""]);
  });

  it("starts with 3 s and 2048 bytes, and may play on after a long frame, a time-out and a crash", async () => {
    const { told, result, seats } = await play([
      round(1, []),
      ["sleep", 300],
      round(2, [0], { 0: "long=2048 long=2049 say=on" }),
      hear(3),
      limits({ time: 0.05 }),
      round(3, [0], { 0: "" }),
      hear(),
      limits({ time: 60 }),
      round(4, [0], { 0: "exit=1" }),
      hear(),
      round(5, [0]),
      hear(),
      ...end(),
    ]);
    expect(seats[0].turns.map(({ limitMs }) => limitMs)).toEqual([3000, 50, 60_000, 60_000]);
    expect(told).toEqual([
      "x".repeat(2048),
      { player: 0, state: 2, error: 2, error_log: "outputLimitError" },
      "on",
      { player: 0, state: 3, error: 1, error_log: "timeOutError" },
      { player: 0, state: 4, error: 0, error_log: "runError" },
      { player: 0, state: 5, error: 0, error_log: "runError" },
    ]);
    expect(result).toMatchObject({
      verdicts: ["OLE"],
      reason: expect.stringContaining("in round 2, bot 0 sent"),
    });
  });

  it("restarts the clock with a higher state, and lets it run on with the same", async () => {
    const { heard } = await play([
      ...READY,
      round(2, [0], { 0: "sleep=500 say=a" }),
      hear(),
      round(2, [0], { 0: "say=b" }),
      hear(),
      round(3, [0], { 0: "say=c" }),
      hear(),
      ...end(),
    ]);
    const [, first, same, higher] = heard.map(({ time }) => time);
    expect(first).toBeGreaterThanOrEqual(499);
    expect(same).toBeGreaterThanOrEqual(first);
    expect(higher).toBeLessThan(first);
  });

  it("hears first of the seat that is late, and of one that has answered only if it still listens", async () => {
    const { told } = await play(
      [
        ...READY,
        limits({ time: 0.5 }),
        round(2, [0, 1], { 0: "say=a" }),
        hear(2),
        round(2, [0]),
        hear(),
        ...end([0, 0]),
      ],
      { bots: [BOT, BOT] },
    );
    expect(told.slice(1)).toMatchObject(["a", { player: 1, error: 1 }, { player: 0, error: 1, state: 2 }]);
  });

  it("costs a bot none of its time while it is busy, also in the middle of a turn", async () => {
    const busy = [hear(), ["sleep", 1300]];
    const turn = [round(2, [0], { 0: "say=a" }), ...busy, round(2, [0], { 0: "say=b" }), hear()];
    const { told, heard, result } = await play([...READY, limits({ time: 1 }), ...turn, ...end()]);
    expect(told).toEqual(["ready", "a", "b"]);
    expect(heard[2].time).toBeLessThan(1000);
    expect(result.verdicts).toEqual(["OK"]);
  });

  it("nor if it listens first, and works long before it prompts", async () => {
    const turn = [round(2, [0]), ["sleep", 1300], round(2, [0], { 0: "say=a" }), hear()];
    const { told, heard } = await play([...READY, limits({ time: 1 }), ...turn, ...end()]);
    expect(told).toEqual(["ready", "a"]);
    expect(heard[1].time).toBeLessThan(1000);
  });

  it("still hears that a bot which needs no prompt is late", async () => {
    const first = [limits({ time: 60 }), round(1, [0], { 0: "say=a sleep=600 say=b" }), hear()];
    const { told } = await play([...first, limits({ time: 0.05 }), round(2, [0]), hear(), ...end()]);
    expect(told).toMatchObject(["a", { error: 1, state: 2 }]);
  });

  it.each([
    ["never comes", "say=a", 60_001],
    ["comes late", "say=a sleep=1200 say=b", 0],
  ])("hears of a time-out if it waits in silence for a second message that %s", async (_, deeds, wait) => {
    const onMessage = (_seat, _way, text) => text === "a" && setTimeout(skip, 50, wait);
    const steps = [...READY, limits({ time: 1 }), round(2, [0], { 0: deeds }), hear(2), ...end()];
    const { told, result } = await play(steps, { onMessage });
    expect(told).toMatchObject(["ready", "a", { error: 1, state: 2 }]);
    expect(result.reason).toContain("it answered, but the logic waited for more");
  });

  it("may call all bots' moves illegal if they were made at once", async () => {
    const steps = [limits({ time: 60 }), round(1, [0, 1], { 0: "say=a", 1: "say=b" }), hear(2)];
    const { seats } = await play([...steps, ...end([0, 0], { end_state: '["IA","IA"]' })], {
      bots: [BOT, BOT],
    });
    expect(seats.map(({ fault }) => fault.kind)).toEqual(["illegal", "illegal"]);
  });

  it("does not get a late reply in the next state", async () => {
    const late = [limits({ time: 0.02 }), round(2, [0], { 0: "sleep=200 say=late" }), hear(), round(3, [])];
    const next = [["sleep", 700], limits({ time: 60 }), round(4, [0], { 0: "say=next" }), hear()];
    const { told } = await play([...READY, ...late, ...next, ...end()]);
    expect(told.at(-1)).toBe("next");
  });

  it("gets the end states, in which only a bad exit after the last message is a crash", async () => {
    const { told, result } = await play(
      [
        limits({ time: 60 }),
        round(1, [0, 1, 2], { 0: "say=a", 1: "say=b exit=0", 2: "say=c exit=1" }),
        hear(3),
        ["sleep", 400],
        ["say", { action: "request_end_state" }],
        hear(),
        ...end([1, 1, 0]),
      ],
      { bots: [BOT, BOT, BOT] },
    );
    expect(told.at(-1)).toEqual({ end_state: '["OK","OK","RE"]' });
    expect(result).toMatchObject({ winner: null, verdicts: ["OK", "OK", "RE"] });
  });

  it("may print and write its replay after its last message, and is not waited for", async () => {
    const steps = [
      ["log", "$$"],
      ...READY,
      endMessage([0]),
      ["print", "stray line\n"],
      ["sleep", 50],
      ["save"],
      ["sleep", 600_000],
    ];
    const { result, told } = await play(steps);
    expect(told).toEqual(["ready"]);
    expect(isRunning(Number(result.log))).toBe(false);
  });

  it("works in a folder of its own, without Python's variables", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    const names = ["PYTHONUNBUFFERED", "PYTHONPATH", "KEPT"];
    for (const name of names) vi.stubEnv(name, "1");
    const steps = [...names.map((name) => ["env", name]), ["claim", "mine"], ...end()];
    const options = { text: "test/logic/main.mjs", bots: [MISSING] };
    for (const _ of [0, 1])
      expect((await play(steps, options)).told).toEqual([
        "unset",
        expect.stringMatching(/seed$/),
        "1",
        false,
      ]);
    expect(existsSync(join(repository, "test/logic/mine"))).toBe(false);
  });

  it("may leave out lists, quote its scores and send them as an object", async () => {
    const steps = [
      ["say", { state: 1 }],
      ["save"],
      ["say", { state: -1, end_info: { 0: "7" }, end_state: ["IA"] }],
    ];
    expect((await play(steps, { bots: [MISSING] })).result).toMatchObject({ scores: [7], verdicts: ["IA"] });
  });
});

describe("the logic is named as the culprit, with its standard error, if it", () => {
  it.each([
    ["crashes", ["exit", 3], "exited with code 3 before the game's end"],
    ["prints", ["print", "debugging\n"], 'wrote "debugging\\n" on standard output'],
    ["sends no JSON", ["send", [-1, "7b"]], 'sent a message that is not JSON: "{"'],
    ["names no state", ["say", { listen: [] }], 'sent a message with no "state"'],
    ["sends a bad list", ["say", { state: 1, listen: {} }], 'sent a message with a bad or missing "listen"'],
    ["needs more seats", round(1, [3]), "named seat 3, which has no bot"],
    ["gives no score", endMessage([]), "gave no score for seat 0"],
  ])("%s", async (_, step, deed) => {
    const steps = [["log", "last words"], ["sleep", 50], step, ["sleep", 600_000]];
    const { message } = await play(steps, { bots: [MISSING] }).catch((error) => error);
    expect(message).toContain(`The logic (logic) ${deed}`);
    expect(message).toMatch(/standard error:\nlast words$/);
  });

  it("hangs after a bot's answer", async () => {
    const steps = [...READY, ["sleep", 600_000]];
    const onMessage = (_, way) => way === "from" && setTimeout(skip, 50, 60_001);
    const { message } = await play(steps, { onMessage }).catch((error) => error);
    expect(message).toContain("The logic (logic) hangs");
    expect(message).not.toContain("ran out of time");
  });

  it("hangs, and is then gone", async () => {
    const steps = [["log", "pid $$"], round(1, [], { 0: "" }), ["sleep", 600_000]];
    const onMessage = () => queueMicrotask(() => skip(20_001));
    const { message } = await play(steps, { onMessage }).catch((error) => error);
    expect(message).toContain("The logic (logic) hangs");
    expect(isRunning(/pid (\d+)/.exec(message)[1])).toBe(false);
  });
});
