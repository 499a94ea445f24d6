import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

export const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as { port: number };
  await once(server.close(), "close");
  return port;
}

export interface TestRedis {
  readonly port: number;
  readonly url: string;
  readonly pid?: number;
  /** Kills it, with all that it holds. */
  stop(): Promise<void>;
}

/** A Redis of our own on loopback, which saves nothing. */
export async function startRedis(flags: readonly string[] = [], wantedPort?: number): Promise<TestRedis> {
  const port = wantedPort ?? (await freePort());
  const server = spawn("redis-server", ["--bind", "127.0.0.1", "--port", `${port}`, "--save", "", ...flags]);
  const closed = once(server, "close");
  await new Promise((resolve, reject) => {
    server.stdout.on("data", (text) => /Ready to accept/.test(text) && resolve(undefined));
    closed.then(() => reject(new Error("redis-server did not start")), reject);
  });
  const stop = async (): Promise<void> => {
    server.kill("SIGKILL");
    await closed;
  };
  return { port, url: `redis://127.0.0.1:${port}`, pid: server.pid, stop };
}
