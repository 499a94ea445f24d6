import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { zipSync } from "fflate";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { parseAddress } from "../src/arena/queue/address.ts";
import { checkLocked } from "../src/arena/queue/connection.ts";
import { postingOfBots, RunStore } from "../src/arena/queue/run-store.ts";
import { freeze } from "../src/bots/frozen.ts";
import {
  GATED,
  gamesIn,
  kitWithOtherRules,
  linesOf,
  miracleJson,
  RESIGNS,
  raceProject,
  SPY,
  startMiracle,
  until,
  writeBot,
} from "./support/arena.ts";
import { miracle, repository, scratchFolder } from "./support/commands.ts";
import { folderWith } from "./support/judge.ts";
import { hasRedis, startRedis } from "./support/redis.ts";

async function redisForTest(flags, port) {
  const redis = await startRedis(flags, port);
  onTestFinished(redis.stop);
  return redis;
}

function clientOf({ port }, password) {
  const client = new Redis({ host: "127.0.0.1", port, password, maxRetriesPerRequest: null });
  onTestFinished(() => client.disconnect());
  return client.on("error", () => {});
}

/** A worker in an empty folder. */
async function startWorker(url, env) {
  const worker = startMiracle(["worker", url, "--concurrency", "1"], { cwd: scratchFolder(), env });
  await until(() => worker.stderr.includes("Ready"));
  return worker;
}

function project() {
  const cwd = scratchFolder();
  writeBot(cwd, "bot", { top: GATED, turn: RESIGNS });
  return cwd;
}

const arenaArgs = (out, games) => [
  "arena",
  "bot",
  "random",
  "--nodes",
  "30",
  "--games",
  `${games}`,
  "--out",
  out,
];

async function expectSameAsLocal(cwd, games) {
  await miracleJson(cwd, arenaArgs("local.jsonl", games));
  expect(gamesIn(join(cwd, "queue.jsonl"))).toEqual(gamesIn(join(cwd, "local.jsonl")));
}

describe.skipIf(!hasRedis && !process.env.CI)("with a real Redis", () => {
  test("a training learns from a worker's games, and goes on when that worker is killed", async () => {
    const [cwd, redis] = [scratchFolder(), await redisForTest()];
    cpSync(join(repository, "template/saiblo"), cwd, { recursive: true });
    const [worker, client] = [await startWorker(redis.url), clientOf(redis)];
    const flags = ["--minutes=3", "--concurrency=1", "--json", "--queue", redis.url];
    const training = startMiracle(["train", ...flags], { cwd });
    // The queue begins with two jobs, and a fifth is made only after a result has come back.
    const lastJob = async () =>
      Math.max(0, ...(await client.keys("*:job-*")).map((key) => Number(/job-(\d+)/.exec(key)[1])));
    await until(async () => (await lastJob()) >= 4);
    worker.child.kill("SIGKILL");
    const before = await lastJob();
    await startWorker(redis.url);
    await until(async () => (await lastJob()) >= before + 3);
    training.child.kill("SIGINT");
    await training.code;
    const { games, gamesOnWorkers } = JSON.parse(training.stdout);
    expect(gamesOnWorkers).toBeGreaterThan(0);
    expect(JSON.parse(readFileSync(join(cwd, "results/training.json"), "utf8")).model.games).toBe(games);
    expect(await client.keys("*:cast:*")).toEqual([]);
  });

  test("two workers give a local run's results, fetch a bot once, and leave Redis and their disk empty", async () => {
    const [cwd, redis] = [project(), await redisForTest()];
    const TMPDIR = scratchFolder();
    const workers = await Promise.all([0, 1].map(() => startWorker(redis.url, { TMPDIR })));
    for (const games of [4, 12])
      await miracleJson(cwd, [...arenaArgs("queue.jsonl", games), "--queue", redis.url]);
    await expectSameAsLocal(cwd, 12);
    for (const worker of workers) {
      await until(() => /Left the run after \d+ games.\n$/.test(worker.stderr));
      expect(worker.stderr.match(/Fetched bot/g)).toHaveLength(1);
      expect(worker.stderr).toMatch(/after [1-9]\d* games/);
      expect(worker.stderr).not.toMatch(/after \d*[13579] games/);
    }
    expect(await clientOf(redis).keys("*")).toEqual([]);
    expect(readdirSync(TMPDIR).map((root) => readdirSync(join(TMPDIR, root)))).toEqual([[], []]);
  });

  test("a project's own rules travel, and a worker plays only with the variables that the bot would get here", async () => {
    const cwd = folderWith(raceProject({ think: "({ move: Number(process.env.TAKE) })" }));
    const { url } = await redisForTest();
    const args = (out) => ["arena", ".", "random", "--games", "4", "--max-rounds", "9", "--out", out];
    await startWorker(url, { TAKE: "1" });
    const arena = startMiracle([...args("queue"), "--queue", url], { cwd, env: { TAKE: "3" } });
    await until(() => /refused the run: .*same environment variables.*TAKE/.test(arena.stderr));
    await startWorker(url, { TAKE: "3" });
    await miracleJson(cwd, args("local"), { TAKE: "3" });
    expect(await arena.code).toBe(0);
    expect(gamesIn(join(cwd, "queue"))).toEqual(gamesIn(join(cwd, "local")));
  });

  test("no game is lost or doubled when workers, Redis and the arena die in mid-game", async () => {
    const [cwd, redis] = [project(), await redisForTest()];
    const args = [...arenaArgs("queue.jsonl", 12), "--queue", redis.url];
    const saved = () => gamesIn(join(cwd, "queue.jsonl")).length;
    const GATE = join(cwd, "gate");
    const workerInMidGame = async (name) => {
      const STARTS = join(cwd, name);
      const worker = await startWorker(redis.url, { GATE, STARTS });
      await until(() => existsSync(STARTS));
      return worker;
    };

    const arena = startMiracle(args, { cwd });
    const leaver = await workerInMidGame("leaver");
    leaver.child.kill("SIGINT");
    expect(await leaver.code).toBe(130);
    const survivor = await workerInMidGame("survivor");
    await redis.stop();
    await until(() => arena.stderr.includes("Lost Redis"));
    await redisForTest([], redis.port);
    writeFileSync(GATE, "");
    await until(() => saved() >= 2);
    arena.child.kill("SIGKILL");
    survivor.child.kill("SIGKILL");
    await arena.code;
    expect(saved()).toBeLessThan(12);

    const resumed = startMiracle(args, { cwd });
    const STARTS = join(cwd, "victim");
    const victim = await startWorker(redis.url, { GATE: join(cwd, "never"), STARTS });
    await until(() => existsSync(STARTS));
    victim.child.kill("SIGKILL");
    await startWorker(redis.url);
    expect(await resumed.code).toBe(0);
    await expectSameAsLocal(cwd, 12);
    const client = clientOf(redis);
    await until(async () => (await client.keys("*")).length === 0);
  });

  test("tune runs on workers, kept games come home, and the password shows nowhere", async () => {
    const password = "s3cret/word";
    const [cwd, redis] = [scratchFolder(), await redisForTest(["--requirepass", password])];
    const url = redis.url.replace("//", `//:${encodeURIComponent(password)}@`);
    const env = { MIRACLE_QUEUE_PASSWORD: password, REDIS_URL: url, MARK: "on the worker" };
    const worker = await startWorker(redis.url, env);
    writeBot(cwd, "bot", {
      top: "defineParameters({ x: { value: 0, min: 0, max: 1 } }, tuned); console.error(JSON.stringify(process.env));",
      turn: "if (this.round < 2) throw 1; this.resign()",
    });
    const ended = await miracle(
      ["tune", "bot", "--games", "2", "--check-games", "2", "--queue", url, "--out", "t"],
      { cwd },
    );
    expect(ended.code, ended.stderr).toBe(0);
    expect(readdirSync(join(cwd, "t.games"))).toHaveLength(6);
    const [results, log] = ["t", "t.games/0-0.log"].map((file) => readFileSync(join(cwd, file), "utf8"));
    expect(log).toContain("on the worker");

    const wrong = await miracle(["worker", url.replace("word", "wort")]);
    expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining("WRONGPASS") });
    expect([ended.stdout, ended.stderr, worker.stderr, wrong.stderr, results, log].join()).not.toContain(
      "s3cret",
    );
    await checkLocked(parseAddress(url, {}));
  });

  test("a password that the server does not demand counts as none", async () => {
    const { url } = await redisForTest();
    await expect(checkLocked(parseAddress(url, { MIRACLE_QUEUE_PASSWORD: "x" }))).rejects.toThrow(
      "has no password",
    );
  });

  test("a worker declines another kit's run and an unsafe zip, and unpacks nothing of it", async () => {
    const [home, redis] = [scratchFolder(), await redisForTest()];
    const client = clientOf(redis);
    const store = new RunStore(client);
    const game = { name: "miracle" };
    await store.renew("other-kit", postingOfBots({ game, bots: [] }, []));
    await client.hset("miracle-queue:cast:other-kit", "kit", "0.0.1");
    const zip = zipSync({ "../../escaped": new Uint8Array(1) });
    await store.renew("unsafe", postingOfBots({ game, bots: [freeze("stray", "node", zip)] }, []));

    mkdirSync(join(home, "tmp"));
    const worker = await startWorker(redis.url, { TMPDIR: join(home, "tmp") });
    await until(() => worker.stderr.match(/Refused a run/g)?.length === 2);
    expect(worker.stderr).toContain("The run is from kit 0.0.1");
    expect((await until(() => store.takeDecline("unsafe"))).reason).toContain("escaped");
    expect(readdirSync(home, { recursive: true }).join()).not.toContain("escaped");
  });

  test("a worker with other rules and the same version declines, and plays nothing", async () => {
    const [cwd, redis] = [scratchFolder(), await redisForTest()];
    startMiracle(["worker", redis.url], { cwd, command: kitWithOtherRules() });
    const arena = startMiracle(["arena", "rush", "pass", "--queue", redis.url, "--out", "r.jsonl"], { cwd });
    await until(() => /refused the run: .*rules may differ/.test(arena.stderr));
    expect(gamesIn(join(cwd, "r.jsonl"))).toEqual([]);
  });

  test.each([
    ["is full", ["config", "set", "maxmemory", "1"], /OOM.*raise its maxmemory/],
    ["denies scripts", ["acl", "setuser", "default", "-@scripting"], /NOPERM.*run scripts/],
  ])("a Redis that %s gives one message, in mid-run and at the start", async (_, command, message) => {
    const [cwd, redis] = [scratchFolder(), await redisForTest()];
    const args = ["arena", "rush", "pass", "--games", "100000", "--queue", redis.url, "--out", "r.jsonl"];
    const running = [await startWorker(redis.url), startMiracle(args, { cwd })];
    await until(() => linesOf(join(cwd, "r.jsonl")).length > 1);
    await clientOf(redis).call(...command);
    await running[1].code;
    for (const each of [...running, startMiracle(args, { cwd }), startMiracle(["worker", redis.url])]) {
      expect(await each.code, each.stderr).toBe(2);
      expect(each.stderr.match(/error.*/gi)).toEqual([expect.stringMatching(message)]);
    }
  });

  test("a worker that cannot start a bot leaves it to others, and a broken bot stops the run", async () => {
    const [cwd, redis] = [scratchFolder(), await redisForTest()];
    writeBot(cwd, "bot", {
      top: `${SPY} if (spy.UNFIT) throw new Error("no such library");`,
      turn: RESIGNS,
    });
    await startWorker(redis.url, { UNFIT: "1" });
    const args = (out) => [...arenaArgs(out, 2), "--queue", redis.url];

    const broken = await miracle(args("broken.jsonl"), { cwd, env: { UNFIT: "1" } });
    expect(broken).toMatchObject({ code: 2, stderr: expect.stringContaining("error: bot cannot start") });

    const arena = startMiracle(args("queue.jsonl"), { cwd });
    await until(() => /refused the run: bot cannot start[\s\S]*no such library/.test(arena.stderr));
    await startWorker(redis.url);
    expect(await arena.code).toBe(0);
    expect(linesOf(join(cwd, "queue.jsonl"))).toHaveLength(3);
  });

  test("a Redis that has stopped, or that never answers, gives a clear error", async () => {
    const stopped = await redisForTest();
    await stopped.stop();
    const silent = createServer(() => {}).listen(0, "127.0.0.1");
    await once(silent, "listening");
    onTestFinished(() => void silent.close());
    const [refused, unanswered] = await Promise.all([
      miracle(["arena", "rush", "pass", "--queue", stopped.url], { cwd: scratchFolder() }),
      miracle(["worker", `redis://127.0.0.1:${silent.address().port}`]),
    ]);
    expect(refused).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/Cannot use Redis.*ECONNREFUSED/),
    });
    expect(unanswered).toMatchObject({ code: 2, stderr: expect.stringContaining("it does not answer") });
  });
});
