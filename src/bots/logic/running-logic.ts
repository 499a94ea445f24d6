import type { ChildProcess } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError, type LogicEvents, type LogicProcess } from "../../game.ts";
import { look } from "../../system/files.ts";
import { assetOf } from "../../system/kit.ts";
import { killGuarded, removeFolder, scratchFolder, spawnGuarded } from "../../system/processes.ts";
import { printable } from "../../system/terminal.ts";
import { NODE_NAME } from "../command-files.ts";
import type { PlacedCommand } from "../command-line.ts";
import { logicEnvironment } from "../environment.ts";
import { copyProgram } from "../program-folder.ts";

const MAX_REPLAY_MEGABYTES = 500;
const KEPT_LOG_CHARACTERS = 2 ** 18;
/** How long an ending logic gets for its last output to arrive, if something else holds its pipes open. */
const LAST_WORDS_MS = 250;

function readReplay(file: string): Uint8Array {
  const found = look(file);
  if (!found?.isFile()) return new Uint8Array();
  if (found.size <= MAX_REPLAY_MEGABYTES * 2 ** 20) return readFileSync(file);
  throw new InputError(
    `The logic wrote a replay of over ${MAX_REPLAY_MEGABYTES} MB. Check what it writes there.`,
  );
}

/** Many logics draw their map before they read the seed, or never read it. Python's chance can be seeded from outside. */
const seeded = (seed: number): NodeJS.ProcessEnv => ({
  MIRACLE_LOGIC_SEED: String(seed),
  PYTHONPATH: assetOf("bots", "seed"),
  // The order of a set of strings is chance too.
  PYTHONHASHSEED: String(seed % 2 ** 32),
});

/** Node's `Math.random` can too. To V8 a seed of 0 means none. */
const seedFlags = (command: string, seed: number): string[] =>
  NODE_NAME.test(basename(command)) ? [`--random-seed=${(seed % (2 ** 31 - 1)) + 1}`] : [];

/** A logic's process in one match, in a copy of its folder. */
export class RunningLogic implements LogicProcess {
  readonly replayFile: string;
  private readonly folder = scratchFolder();
  private readonly child: ChildProcess;
  private readonly exited: Promise<unknown>;
  private readonly closed: Promise<unknown>;
  private stopped?: Promise<Uint8Array>;
  private stderr = "";

  constructor(program: PlacedCommand, events: LogicEvents, seed: number) {
    const { command, args, cwd } = copyProgram(program, this.folder);
    this.replayFile = join(this.folder, "replay.json");
    const temporary = scratchFolder(this.folder);
    const env = {
      ...logicEnvironment(),
      ...seeded(seed),
      TMPDIR: temporary,
      TEMP: temporary,
      TMP: temporary,
    };
    const child = spawnGuarded(command, [...seedFlags(command, seed), ...args], { cwd, env });
    this.child = child;
    // A broken pipe means that the logic is gone, which its exit reports better.
    child.stdin?.on("error", () => {});
    child.stdout?.on("data", events.output);
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.stderr = (this.stderr + text).slice(-KEPT_LOG_CHARACTERS);
    });
    this.exited = new Promise((resolve) => child.on("exit", resolve).on("error", resolve));
    this.closed = new Promise((resolve) => child.on("close", resolve));

    const end = (): void => events.ended(`${this.howItEnded()} before the game's end`);
    const endSoon = (): void => void setTimeout(() => setImmediate(end), LAST_WORDS_MS).unref();
    child.stdout?.on("end", endSoon);
    child.on("exit", endSoon).on("close", end);
    child.on("error", ({ code, message }: NodeJS.ErrnoException) =>
      events.ended(`could not start (${code === "ENOENT" ? `${command}: no such program` : message})`),
    );
  }

  get log(): string {
    return printable(this.stderr);
  }

  write(bytes: Uint8Array): void {
    this.child.stdin?.write(bytes);
  }

  stop(graceMs: number): Promise<Uint8Array> {
    this.stopped ??= this.end(graceMs);
    return this.stopped;
  }

  private async end(graceMs: number): Promise<Uint8Array> {
    const { child, replayFile } = this;
    const limit = setTimeout(() => killGuarded(child), graceMs);
    await this.exited;
    clearTimeout(limit);
    killGuarded(child);
    child.stdin?.destroy();
    child.stdout?.destroy();
    const giveUp = setTimeout(() => child.stderr?.destroy(), LAST_WORDS_MS);
    await this.closed;
    clearTimeout(giveUp);
    try {
      return readReplay(replayFile);
    } finally {
      removeFolder(this.folder);
    }
  }

  private howItEnded(): string {
    const { exitCode, signalCode } = this.child;
    if (signalCode !== null) return `was ended by ${signalCode}`;
    return exitCode === null ? "closed its standard output" : `exited with code ${exitCode}`;
  }
}
