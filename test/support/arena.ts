import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { miracle, miracleCommand, repository, scratchFolder } from "./commands.ts";

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 25 });

/** Starts a command that the test will watch or interrupt. */
export function startMiracle(args, { command = miracleCommand, ...options } = {}) {
  const child = spawn(process.execPath, [command, ...args], {
    ...options,
    env: { ...process.env, ...options.env },
  });
  const started = { child, stdout: "", stderr: "", code: once(child, "close").then(([code]) => code) };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      started[stream] += text;
    });
  }
  onTestFinished(() => void child.kill("SIGKILL"));
  return started;
}

/** Runs a command that must succeed, and returns its JSON line. */
export async function miracleJson(cwd, args, env) {
  const { code, stdout, stderr } = await miracle([...args, "--json"], { cwd, env });
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

export const linesOf = (file) =>
  existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];

/** A results file's games, in the order of the schedule. */
export function gamesIn(file) {
  const games = linesOf(file)
    .slice(1)
    .map((line) => JSON.parse(line));
  return games.sort((a, b) => a.pair - b.pair || a.leg - b.leg);
}

/** Writes a project whose bot passes after running `turn`, and returns its entry file. */
export function writeBot(parent, name, { top = "", turn = "" } = {}) {
  const source = join(parent, name, "src");
  mkdirSync(source, { recursive: true });
  writeFileSync(join(source, "../package.json"), '{"type":"module","miracle":{"game":"miracle"}}');
  writeFileSync(join(source, "tuned.json"), '{"version":1,"values":{}}');
  writeFileSync(
    join(source, "main.ts"),
    `import { appendFileSync, existsSync } from "node:fs";
    import { AiClient, defineParameters, runBot } from "miracle-kit";
    import tuned from "./tuned.json" with { type: "json" };
    ${top}
    class Bot extends AiClient {
      resign() { this.perform({ operation_type: "surrender", operation_parameters: {} }); process.exit(0); }
      play() { ${turn}; this.endRound(); }
    }
    runBot(new Bot());`,
  );
  return join(source, "main.ts");
}

/** For `top`: a test's own line to a bot, hidden from the arena, which would take other variables for another bot. */
export const SPY = 'const spy = process[["e", "nv"].join("")];';

/** For `top`: notes the bot's process id in the file $STARTS, then waits for the file $GATE if it is named. */
export const GATED = `${SPY}
  if (spy.STARTS) appendFileSync(spy.STARTS, process.pid + "\\n");
  while (spy.GATE && !existsSync(spy.GATE)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);`;

/** For `turn`: a short game whose length follows the seed and the node budget. */
export const RESIGNS = "if (this.round > 6 + this.random.below(this.settings.nodes ?? 20)) this.resign()";

/** The command of a copy of the kit, in which a miracle's hit points give another score. */
export function kitWithOtherRules() {
  const kit = scratchFolder();
  for (const name of ["dist", "package.json"])
    cpSync(join(repository, name), join(kit, name), { recursive: true });
  symlinkSync(join(repository, "node_modules"), join(kit, "node_modules"), "junction");
  for (const name of readdirSync(join(kit, "dist/cli")).filter((each) => each.endsWith(".js"))) {
    const file = join(kit, "dist/cli", name);
    writeFileSync(
      file,
      readFileSync(file, "utf8").replace(/(POINTS_PER_MIRACLE_HP = )\w+/, (_, start) => `${start}500`),
    );
  }
  return join(kit, "dist/cli/miracle.js");
}

/** A run without bots or referee: `play` makes up each game's record from its job. */
export function simulatedRun(play, conditions, botOptions = {}) {
  const recordOf = (job) => {
    const { pair, leg, setup, seats } = job;
    const bots = seats.map(({ name }) => name);
    return {
      pair,
      leg,
      bots,
      scores: [0, 0],
      reason: "",
      seed: setup.seed,
      fingerprint: `${pair}`,
      ...play(job),
    };
  };
  const runner = {
    async run({ next, onGame, signal }) {
      for (let job = next(); job && !signal.aborted; job = next()) {
        for (const game of job) onGame({ record: recordOf(game) });
      }
    },
  };
  return {
    resolved: { game: { name: "simulated", botOptions }, bots: [] },
    conditions,
    environment: { hash: "" },
    progress: { start() {}, update() {}, tell() {}, stop() {} },
    signal: new AbortController().signal,
    runner,
  };
}

/** A project with its own rules: in each of its turns a seat takes 1 to 3 points, and the first also rolls a die. */
export const raceProject = ({ seats = 3, turns = 6, think = "({ move: 3 })", top = "", die = 6 } = {}) => ({
  "package.json": '{"type":"module","miracle":{"game":"saiblo"}}',
  "src/tuned.json": '{"version":1,"values":{}}',
  "src/game.ts": `import { defineGame } from "miracle-kit/game";
    const leader = (points) => points.indexOf(Math.max(...points));
    export default defineGame({
      seats: ${seats},
      start: (random) => ({ turn: 0, points: Array.from({ length: ${seats} }, (_, seat) => (seat ? 0 : random.below(${die}))) }),
      player: ({ turn }) => turn % ${seats},
      moves: () => [1, 2, 3],
      play: ({ turn, points }, move) => ({ turn: turn + 1, points: points.with(turn % ${seats}, points[turn % ${seats}] + move) }),
      winner: ({ turn, points }) => (turn < ${seats * turns} ? undefined : leader(points)),
      scores: ({ points }) => points,
    });`,
  "src/main.ts": `import { runBot } from "miracle-kit/game";
    import game from "./game.ts";
    ${top}
    runBot(game, (state, turn) => ${think});`,
});
