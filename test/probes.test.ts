import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, realpathSync } from "node:fs";
import { SourceMap } from "node:module";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { miracle, miracleCommand } from "./support/commands.ts";
import { folderWith, judge, kitBot } from "./support/judge.ts";

const WORK = `export function grind(ms: number): number {
  let sum = 0;
  for (const end = Date.now() + ms; Date.now() < end; ) {
    for (let step = 0; step < 1e6; step++) sum += Math.sqrt(step);
  }
  return sum;
}

export function timeIt(): void {
  const clocks = () => [performance.now(), Date.now(), +new Date(), Number(process.hrtime.bigint()) / 1e6];
  const before: number[] = clocks();
  const after: number[] = clocks();
  console.error("passed", Math.max(...after.map((time, at) => time - before[at])));
}
`;

const projectWith = (turn: string) =>
  folderWith({
    "src/work.ts": WORK,
    "src/main.ts": `import { grind, timeIt } from "./work.ts";${kitBot({ turn })}`,
  });

test("--profile names the hottest function and line of a bot that hangs, and of one that waits for it", async () => {
  const cwd = projectWith("grind(round === 0 ? 1e9 : 0)");
  const { stderr, replay, winner } = await judge(["hung=.", "idle=.", "--profile", "--turn-ms", "1500"], {
    cwd,
  });
  expect(winner).toBe(1);
  expect(stderr).toMatch(/hottest line\n.*% +grind +src\/work\.ts:1 +src\/work\.ts:4\n/);

  const shareOf = (seat: number, name: string) => {
    const { nodes, samples } = JSON.parse(readFileSync(join(cwd, `${replay}.bot${seat}.cpuprofile`), "utf8"));
    const ids = nodes.filter(({ callFrame }) => callFrame.functionName === name).map(({ id }) => id);
    return samples.filter((id) => ids.includes(id)).length / samples.length;
  };
  expect(shareOf(0, "grind")).toBeGreaterThan(0.1);
  expect(shareOf(1, "(idle)")).toBeGreaterThan(0.1);
  expect(shareOf(1, "read")).toBe(0);
});

/** Starts `judge --inspect`, and speaks the inspector's protocol with its bot. */
async function attach(cwd: string, flags: string[]) {
  const child = spawn(process.execPath, [miracleCommand, "judge", ...flags, "--inspect-port", "0"], { cwd });
  onTestFinished(() => void child.kill());
  const closed = once(child, "close");
  let output = "";
  const address = await new Promise<string>((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
        const [, found] = /(ws:\S+)\n/.exec(output) ?? [];
        if (found) resolve(found);
      });
    }
  });
  const socket = new WebSocket(address);
  await once(socket, "open");
  const scripts: { scriptId: string; url: string; sourceMapURL: string }[] = [];
  socket.on("message", (text) => {
    const { id, method, params, result } = JSON.parse(String(text));
    if (method === "Debugger.scriptParsed") scripts.push(params);
    socket.emit(method ?? `answer ${id}`, params ?? result);
  });
  let id = 0;
  const ask = (method: string, params = {}) => {
    socket.send(JSON.stringify({ id: ++id, method, params }));
    return once(socket, `answer ${id}`);
  };
  const untilPaused = async (method: string) =>
    (await Promise.all([once(socket, "Debugger.paused"), ask(method)]))[0][0];
  const leave = async () => {
    socket.close();
    await closed;
    return output;
  };
  return { address, scripts, ask, untilPaused, leave };
}

test("--inspect stops at a breakpoint in the user's TypeScript, and no clock runs meanwhile", async () => {
  const cwd = realpathSync(projectWith("if (round === 1) timeIt(); if (round === 3) debugger"));
  const { address, scripts, ask, untilPaused, leave } = await attach(cwd, ["pass", ".", "--turn-ms", "300"]);
  expect(address).toMatch(/^ws:\/\/127\.0\.0\.1:/);
  await ask("Debugger.enable");
  await untilPaused("Runtime.runIfWaitingForDebugger");

  const [{ scriptId, sourceMapURL }] = scripts.filter(({ url }) => url.endsWith("bot.cjs"));
  const payload = await (await fetch(sourceMapURL)).json();
  const source = pathToFileURL(join(cwd, "src/work.ts")).href;
  expect(payload.sourcesContent[payload.sources.indexOf(source)]).toBe(WORK);
  const map = new SourceMap(payload);
  const lineNumber = payload.mappings.split(";").findIndex((_, line) => {
    const { originalSource, originalLine } = map.findEntry(line, 1000);
    return originalSource === source && originalLine === 11;
  });
  await ask("Debugger.setBreakpoint", { location: { scriptId, lineNumber } });
  const [{ functionName, callFrameId }] = (await untilPaused("Debugger.resume")).callFrames;
  expect(functionName).toBe("timeIt");

  const pauseMs = 1500;
  await delay(pauseMs);
  await ask("Debugger.evaluateOnCallFrame", { callFrameId, expression: "clocks()" });
  // The game goes on when the debugger leaves, also past a `debugger` statement.
  const output = await leave();
  expect(Number(/passed (\S+)/.exec(output)?.[1])).toBeLessThan(pauseMs / 2);
  expect(output).toContain("50 turns");
  expect(output).not.toContain("ran out of time");
});

test("says why it cannot profile or debug", async () => {
  const cwd = projectWith("");
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  for (const [args, message] of [
    [["pass", "pass", "--profile"], "needs a kit bot"],
    [["pass", "pass", "--inspect"], "needs a bot with its source"],
    [[".", "pass", "--inspect-port", String(server.address().port)], "cannot use port"],
  ]) {
    const { code, stderr } = await miracle(["judge", ...args], { cwd });
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  }
});
