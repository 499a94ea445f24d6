import { expect, it, onTestFinished, vi } from "vitest";
import { isRunning, scriptedBot } from "../../test/support/judge.ts";
import { miracle } from "../games/miracle/referee/index.ts";
import { playMatch } from "./match.ts";
import { wholeLog } from "./outcome.ts";

import { runningTime } from "./running-time.ts";

const scripted = (...deeds) => ({ command: process.execPath, args: [scriptedBot, ...deeds] });
const play = (launch, options) =>
  playMatch({
    game: miracle,
    setup: { seed: 1, turnMs: 60_000 },
    seatedBots: [{ launch }, { launch: { builtIn: "pass" } }],
    ...options,
  });

it("tells a bot that cannot start from one that crashes later, with many matches at once", async () => {
  const launches = [
    { command: "no-such-program", args: [] },
    scripted("exit=1@-1"),
    scripted("exit=1@0"),
    scripted(),
  ];
  const outcomes = await Promise.all(launches.map((launch) => play(launch)));
  expect(outcomes.map(({ seats }) => seats[0].fault?.kind)).toEqual(["start", "start", "crash", undefined]);
});

it("gives a bot the caller's environment in place of its own", async () => {
  const { seats } = await play({ ...scripted("env=GIVEN@0", "env=PATH@0"), env: { GIVEN: "yes" } });
  expect(wholeLog(seats[0])).toBe("GIVEN=yes\nPATH=undefined\n");
});

it("does not blame a bot for the time that the judger was held up", async () => {
  const holdUp = (_, direction, text) => {
    if (direction !== "to" || JSON.parse(text).round !== 2) return;
    queueMicrotask(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600));
  };
  const { seats } = await play(scripted(), { setup: { seed: 1, turnMs: 500 }, onMessage: holdUp });
  expect(seats[0].fault).toBeUndefined();
});

it("gives a bot 10 s for its deck, whatever the limit for a turn", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  const clock = vi.spyOn(runningTime, "now").mockImplementation(() => Date.now());
  onTestFinished(() => {
    vi.useRealTimers();
    clock.mockRestore();
  });
  const { result } = await play(undefined, {
    setup: { seed: 1, turnMs: 1000 },
    seatedBots: [{ launch: scripted() }, { launch: scripted("hang@-1") }],
    onMessage: (seat, direction) => direction === "to" && vi.advanceTimersByTime(seat === 0 ? 9999 : 10_000),
  });
  expect(result).toMatchObject({ scores: [1, 0], reason: "bot 1 ran out of time (the limit is 10000 ms)" });
});

it.each(["an abort", "a throw in the caller's hook"])(
  "rejects after %s, with the bot gone",
  async (cause) => {
    const controller = new AbortController();
    let pid = 0;
    const playing = play(scripted("hang@2"), {
      signal: controller.signal,
      onSpawn: (_, spawned) => {
        pid = spawned;
      },
      onTurn(_, round) {
        if (round < 2) return;
        if (cause === "an abort") controller.abort(new Error(cause));
        else throw new Error(cause);
      },
    });
    expect(isRunning(pid)).toBe(true);
    await expect(playing).rejects.toThrow(cause);
    expect(isRunning(pid)).toBe(false);
  },
);
