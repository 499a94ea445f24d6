/** Sees to it that no bot and no scratch file outlives this process, however it ends. */
import { type ChildProcess, type SpawnOptions, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chmodSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import crossSpawn from "cross-spawn";
import { onExit } from "signal-exit";
import { writing } from "./files.ts";
import { removeTree } from "./trees.ts";

const IS_WINDOWS = process.platform === "win32";
/** A bot that runs as another user can reach what it is told of, but can list nothing. */
const OTHERS_MAY_PASS = 0o711;

/**
 * Nothing in this process runs after `kill -9`, so a shell stands by. Each line it reads lists the live
 * bots, and its input ends when we do. Windows needs none: Node puts its children in a job
 * that closes with it.
 */
const WATCHDOG = `
kill_tree() {
  for child in $(cat "/proc/$1/task/$1/children"); do kill_tree "$child"; done
  kill -s KILL -- "-$1"
}
while read -r line; do bots=$line; done
for bot in $bots; do kill_tree "$bot"; done
rm -rf -- "$1"`;

const running = new Set<number>();
let guard: { readonly folder: string; readonly watchdog?: ChildProcess } | undefined;

function standGuard(): NonNullable<typeof guard> {
  if (guard) return guard;
  // First, so that Ctrl-C cannot come between making the folder and watching it.
  onExit(() => {
    for (const pid of running) killTree(pid);
    if (guard) removeFolder(guard.folder);
  });
  const folder = writing(tmpdir(), () => mkdtempSync(resolve(tmpdir(), "miracle-")));
  chmodSync(folder, OTHERS_MAY_PASS);
  guard = { folder, watchdog: IS_WINDOWS ? undefined : startWatchdog(folder) };
  return guard;
}

function startWatchdog(folder: string): ChildProcess {
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, "miracle-watchdog", folder], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // Matches go on if somebody kills it.
  watchdog.stdin.on("error", () => {});
  watchdog.unref();
  return watchdog;
}

function tellWatchdog(): void {
  standGuard().watchdog?.stdin?.write(`${[...running].join(" ")}\n`);
}

export function removeFolder(folder: string): void {
  try {
    removeTree(folder, 5);
  } catch {
    // Windows may still hold a killed bot's files. That is no reason to fail a finished command.
  }
}

/** A new, empty, private folder that is removed when this process ends. `parent` is an earlier one of these. */
export function scratchFolder(parent?: string): string {
  if (parent) chmodSync(parent, OTHERS_MAY_PASS);
  return mkdtempSync(join(parent ?? standGuard().folder, "bot-"));
}

/** A new file that is removed when this process ends. Its name cannot be guessed, so `mode` may let others in. */
export function scratchFile(content: string, mode: number): string {
  const file = join(standGuard().folder, randomUUID());
  writing(file, () => writeFileSync(file, content));
  chmodSync(file, mode);
  return file;
}

/**
 * Starts a process in a group of its own, out of Ctrl-C's reach, so that an interruption is not taken for a crash.
 * On Windows it can be a `.cmd` file, as `npx` is.
 */
export function spawnGuarded(command: string, args: readonly string[], options: SpawnOptions): ChildProcess {
  standGuard();
  const child = crossSpawn(command, args, { ...options, detached: !IS_WINDOWS, windowsHide: true });
  if (child.pid !== undefined) {
    running.add(child.pid);
    tellWatchdog();
  }
  return child;
}

/** Kills a guarded process and all that it started. */
export function killGuarded(child: ChildProcess): void {
  if (child.pid === undefined || !running.delete(child.pid)) return;
  // Windows may give an ended process's id to another at once. Elsewhere its group can live on.
  const hasEnded = child.exitCode !== null || child.signalCode !== null;
  if (!(IS_WINDOWS && hasEnded)) killTree(child.pid);
  tellWatchdog();
}

function killTree(pid: number): void {
  if (!IS_WINDOWS) {
    for (const leader of [pid, ...descendants(pid)]) kill(-leader);
    return;
  }
  // By its full path, since PATH may lack it. Without it, the bot itself can still be ended.
  const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  const { status } = spawnSync(taskkill, ["/pid", String(pid), "/t", "/f"], {
    stdio: "ignore",
    windowsHide: true,
  });
  if (status !== 0) kill(pid);
}

function kill(target: number): void {
  try {
    process.kill(target, "SIGKILL");
  } catch {
    // It is gone, or leads no group.
  }
}

/** Wrappers such as `timeout` and `setsid` move a bot to another group. Only Linux lists children cheaply. */
export function descendants(pid: number): number[] {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "latin1").match(/\d+/g) ?? [];
    return children.map(Number).flatMap((child) => [child, ...descendants(child)]);
  } catch {
    return [];
  }
}
