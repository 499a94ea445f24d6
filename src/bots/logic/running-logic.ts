import type { ChildProcess } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, type LogicEvents, type LogicProcess } from "../../game.ts";
import { look } from "../../system/files.ts";
import { killGuarded, removeFolder, scratchFolder, spawnGuarded } from "../../system/processes.ts";
import { printable } from "../../system/terminal.ts";
import type { PlacedCommand } from "../command-line.ts";
import { logicEnvironment } from "../environment.ts";
import { copyFolder } from "../work-folder.ts";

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

/** A logic's process in one match. It works in a copy of its folder, since logics write files there. */
export class RunningLogic implements LogicProcess {
  readonly replayFile: string;
  private readonly folder = scratchFolder();
  private readonly child: ChildProcess;
  private readonly exited: Promise<unknown>;
  private stderr = "";

  constructor({ command, args, cwd: source }: PlacedCommand, events: LogicEvents) {
    const cwd = join(this.folder, "work");
    mkdirSync(cwd);
    copyFolder(source, cwd);
    this.replayFile = join(this.folder, "replay.json");
    const child = spawnGuarded(command, args, { cwd, env: logicEnvironment() });
    this.child = child;
    // A broken pipe means that the logic is gone, which its exit reports better.
    child.stdin?.on("error", () => {});
    child.stdout?.on("data", events.output);
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.stderr = (this.stderr + text).slice(-KEPT_LOG_CHARACTERS);
    });
    this.exited = new Promise((resolve) => child.on("exit", resolve).on("error", resolve));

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

  async stop(graceMs: number): Promise<Uint8Array> {
    const { child, replayFile } = this;
    const limit = setTimeout(() => killGuarded(child), graceMs);
    await this.exited;
    clearTimeout(limit);
    killGuarded(child);
    for (const stream of child.stdio) stream?.destroy();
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
