import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { miracleCommand, scratchFolder } from "./support/commands.ts";
import { isRunning, judge, scripted } from "./support/judge.ts";

const lastEntry = (game) => game.record.at(-1)[0];
/** No clock is near, so only a prompt forfeit ends these games within the test's own limit. */
const PATIENT = ["--turn-ms", "600000"];

describe("a bot forfeits, and the cause is named, if it", () => {
  it.each([
    ["exits at once", "exit=3@start", "RE", "bot 0 exited with code 3 before its first message"],
    ["exits in its turn", "exit=0@4", "RE", "in round 4, bot 0 exited with code 0"],
    ["is killed", "kill@2", "RE", "was ended by SIGKILL"],
    ["closes its output", "close@2 hang@2", "RE", "closed its standard output"],
    ["sends a bad deck", "twins@-1", "OK", "sent a bad deck: a deck has three different creatures"],
    ["prints text", "print=debugging@2", "OLE", 'printed "debugging\\n" on standard output'],
    ["prints one letter", "print=x@2 hang@2", "OLE", 'printed "x\\n"'],
    ["prints Chinese", "print=调试@2", "OLE", 'printed "调试\\n"'],
    ["sends 1025 bytes", "padded=1025@0", "OLE", "a frame of 1025 bytes, over the limit of 1024"],
    ["sends a negative length", "hex=ffffffff@0", "OLE", "a negative length (-1)"],
    ["sends a little-endian length", "hex=020000007b7d@0", "OLE", "little-endian"],
    ["sends bad UTF-8", "hex=00000002c328@0", "RE", "not UTF-8"],
  ])("%s", async (_, deeds, status, cause) => {
    const game = await judge([scripted(deeds), "pass", ...PATIENT]);
    expect(game).toMatchObject({ scores: [0, 1], winner: 1, end_info: '{"0": 0, "1": 1}' });
    expect(game.reason).toContain(cause);
    expect(lastEntry(game)).toMatchObject({ position: 0, status });
  });

  it.each([
    ["hangs", "hang@2", "in round 2, bot 0 ran out of time (the limit is 1000 ms)"],
    [
      "is quick with each operation but slow over the turn",
      "slowly=100@2",
      "in round 2, bot 0 ran out of time",
    ],
    ["stops in mid-frame", "hex=000000107b@2 hang@2", "its last frame stops short after 5 bytes"],
    ["sends operations and never reads", "deaf=5000@2", "kept sending without reading"],
  ])("%s", async (_, deeds, cause) => {
    const game = await judge([scripted(deeds), "pass", "--turn-ms", "1000"]);
    expect(game.scores).toEqual([0, 1]);
    expect(game.reason).toContain(cause);
    expect(lastEntry(game)).toEqual({ position: 0, time: -1, status: "TLE" });
  });

  it("exits in the other's turn", async () => {
    const game = await judge([scripted("hang@2"), scripted("leave@1"), ...PATIENT]);
    expect(game.scores).toEqual([1, 0]);
    expect(game.reason).toContain("bot 1 exited with code 0");
  });

  it("is the first of two that fail to start, even if it fails later", async () => {
    const game = await judge(['sh -c "sleep 0.1; exit 4"', "sh -c false"]);
    expect(game.scores).toEqual([0, 1]);
    expect(game.reason).toMatch(/bot 1 exited with code 1.*bot 0 exited with code 4/);
  });

  it("surrenders, and the other keeps its score and gains 1", async () => {
    const game = await judge(["rush", scripted("surrender@21")]);
    expect(game.reason).toBe("bot 1 surrendered in round 21");
    expect(game.scores[0]).toBeGreaterThan(1000);
    expect([game.scores[0] % 1000, game.scores[1]]).toEqual([1, 0]);
  });
});

describe("the game goes on if a bot sends", () => {
  it.each([
    ["an empty frame", "hex=00000000", 0, 102],
    ["exactly 1024 bytes", "padded=1024@0", 0, 103],
    ["bad JSON", "badJson@0", 1, 103],
    ["an unknown type", "unknown@0", 1, 103],
    ["an illegal operation", "refuse=1@0", 1, 103],
    ["two operations without reading", "two@8", 0, 104],
    ["a surrender out of turn", "late@0", 0, 102],
  ])("%s", async (_, deeds, refused, messages) => {
    const game = await judge([scripted(deeds), "pass"]);
    expect(game).toMatchObject({ scores: [0, 1], refused: [refused, 0] });
    expect(game.reason).toContain("after 100 rounds");
    expect(game.record).toHaveLength(messages);
  });

  it("100,000 refused operations, which are all counted and briefly told", async () => {
    const cwd = scratchFolder();
    const env = { NODE_OPTIONS: "--max-old-space-size=64" };
    const game = await judge([scripted("refuse=2000"), "pass", "--replay", "game", ...PATIENT], { cwd, env });
    expect(game.refused).toEqual([100_000, 0]);
    expect(game.stderr).toContain("refused 50 times from round 0 on: no unit has the id 3");
    expect(game.stderr.split("\n").length).toBeLessThan(40);
    for (const file of readdirSync(cwd)) expect(readFileSync(join(cwd, file)).length).toBeLessThan(1e6);
  });

  it("50 MB to standard error, of which the start and the end are kept", async () => {
    const cwd = scratchFolder();
    const bot = scripted("log=first@0 flood=50@2 log=last@4 exit=1@4");
    const game = await judge([bot, "pass", "--replay", "game", ...PATIENT], { cwd });
    for (const text of [game.stderr, readFileSync(join(cwd, "game.bot0.log"), "utf8")]) {
      expect(text).toMatch(/first 0.*last 4/s);
      expect(text.length).toBeLessThan(1.2e6);
    }
  });
});

describe.skipIf(process.platform === "win32")("no bot outlives the judger", () => {
  const wrapped = (deeds, wrapper = "") =>
    `sh -c '${wrapper} ${scripted(`stubborn@start pid@-1 ${deeds}`)}; true'`;
  const pidsIn = (text) => [...text.matchAll(/pid (\d+)/g)].map(([, pid]) => pid);
  /** `timeout` moves its command to another process group. */
  const regrouping = process.platform === "linux" ? "timeout 600" : "";

  it("behind a wrapper, hung and deaf to SIGTERM", async () => {
    const game = await judge([wrapped("hang@0", regrouping), wrapped("hang@1"), "--turn-ms", "200"]);
    expect(pidsIn(game.stderr)).toHaveLength(2);
    expect(pidsIn(game.stderr).filter(isRunning)).toEqual([]);
  });

  it.each(["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])("after %s, nor does a scratch file", async (signal) => {
    const [cwd, TMPDIR] = [scratchFolder(), scratchFolder()];
    const args = [miracleCommand, "judge", wrapped("pid@0 hang@0", regrouping), wrapped(""), ...PATIENT];
    const judger = spawn(process.execPath, args, { cwd, env: { ...process.env, TMPDIR }, detached: true });
    let stderr = "";
    judger.stderr.on("data", (text) => {
      stderr += text;
    });
    await expect.poll(() => pidsIn(stderr), { timeout: 30_000 }).toHaveLength(3);
    expect(pidsIn(stderr).every(isRunning)).toBe(true);

    process.kill(-judger.pid, signal);
    expect(await once(judger, "exit")).toEqual([null, signal]);
    const leftOver = () => [...pidsIn(stderr).filter(isRunning), ...readdirSync(TMPDIR)];
    await expect.poll(leftOver, { timeout: 5000 }).toEqual([]);
  });
});
