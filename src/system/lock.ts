/**
 * A lock is the folder PATH.lock with one folder in it, its holder's. The holder counts up in a file there, and loses
 * the lock if another run sees the count stand still. File times play no part, since some disks round them.
 */
import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onExit } from "signal-exit";
import { InputError } from "../game.ts";
import { partName } from "./atomic.ts";
import { look, writing } from "./files.ts";
import { removeFile, removeTree } from "./trees.ts";

const BEAT_FILE = "beat";
const BEAT_MS = 250;
/** So many looks at a count that stands still show that its holder was killed or stopped. */
const STALE_LOOKS = 12;
/** A holder that is just ending gets this many beats to let go. */
const PATIENT_BEATS = 4;

export interface Lock {
  /** Fires soon after another run has taken the lock, with the error that `check` throws. */
  readonly lost: AbortSignal;
  /** Throws an InputError if another run has taken the lock. Call it just before a change, with no `await` between. */
  check(): void;
  /** Replaces a file whole, in a folder that exists, or throws as `check` does. */
  write(file: string, content: string | Uint8Array): void;
  release(): void;
}

/** For steps that another run may get in the way of at any moment. */
function attempt<Value>(step: () => Value): Value | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

const holdersOf = (folder: string): string[] => attempt(() => readdirSync(folder)) ?? [];

/** The folder stays if it has a new holder by now. */
function evict(folder: string, holders: readonly string[]): void {
  for (const holder of holders) attempt(() => removeTree(join(folder, holder)));
  attempt(() => rmdirSync(folder));
}

/** False if a living run holds the lock. */
async function acquire(folder: string, holder: string): Promise<boolean> {
  let last: string | undefined;
  for (let beats = 0, stillLooks = 0; beats <= PATIENT_BEATS && stillLooks <= STALE_LOOKS + 1; ) {
    try {
      mkdirSync(folder);
      mkdirSync(join(folder, holder));
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
    const holders = holdersOf(folder);
    const counts = holders.map((each) => attempt(() => readFileSync(join(folder, each, BEAT_FILE), "utf8")));
    const now = [...holders, ...counts].join();
    [beats, stillLooks] = now === last ? [beats, stillLooks + 1] : [beats + 1, 0];
    last = now;
    if (stillLooks === STALE_LOOKS) evict(folder, holders);
    else await sleep(BEAT_MS);
  }
  return false;
}

/** Keeps other runs from `path`, whose folder must exist. `fix` ends the error if it cannot. */
export async function lockFile(path: string, fix: string): Promise<Lock> {
  const [folder, holder] = [`${path}.lock`, randomUUID()];
  const own = join(folder, holder);
  const isTaken = await acquire(folder, holder).catch((error: Error) => {
    throw new InputError(`${path} cannot be locked (${error.message}). ${fix}`);
  });
  if (!isTaken) throw new InputError(`${path} is in use by another run. ${fix}`);

  const loss = new AbortController();
  function check(): void {
    if (holdersOf(folder).join() !== holder) {
      const cause = `This run has lost its lock on ${path} to another run, so it ends and saves nothing more.`;
      loss.abort(new InputError(cause));
    }
    loss.signal.throwIfAborted();
  }
  let count = 0;
  const beat = (): void => {
    check();
    writeFileSync(join(own, BEAT_FILE), String(++count));
  };
  const timer = setInterval(attempt, BEAT_MS, beat).unref();
  const forget = onExit(() => evict(folder, [holder]));
  return {
    lost: loss.signal,
    check,
    write(file, content) {
      // The holder's folder goes with the lock, so a run that is stopped even after its check has nothing to rename.
      const isSameDisk = look(dirname(file))?.dev === look(dirname(path))?.dev;
      const part = isSameDisk ? join(own, "part") : partName(file);
      try {
        writing(file, () => {
          writeFileSync(part, content);
          check();
          renameSync(part, file);
        });
      } catch (error) {
        removeFile(part);
        check();
        throw error;
      }
    },
    release() {
      clearInterval(timer);
      forget();
      evict(folder, [holder]);
    },
  };
}
