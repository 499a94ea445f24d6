import { appendFileSync, mkdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lock } from "proper-lockfile";
import { writing } from "../bundler/files.ts";
import { InputError } from "../game.ts";
import { prepareOutput } from "../judger/output-file.ts";
import type { PlayedGame } from "./jobs.ts";
import type { GameRecord } from "./records.ts";
import { headerLine, type Identity, parseResults, USE_ANOTHER_FILE } from "./results-format.ts";

const MAX_MEGABYTES = 128;
/** How long the lock of a killed run lasts. */
const STALE_LOCK_MS = 3000;

async function takeLock(path: string, onCompromised: () => void): Promise<() => Promise<void>> {
  const waitMs = 200;
  const retries = { retries: (1.5 * STALE_LOCK_MS) / waitMs, factor: 1, minTimeout: waitMs };
  try {
    return await lock(path, { realpath: false, stale: STALE_LOCK_MS, retries, onCompromised });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "ELOCKED" ? "is in use by another run" : `cannot be locked (${message})`;
    throw new InputError(`${path} ${cause}. ${USE_ANOTHER_FILE}`);
  }
}

function readBytes(path: string): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return Buffer.alloc(0);
  if (stats.size > MAX_MEGABYTES * 2 ** 20) {
    throw new InputError(
      `${path} is over a results file's limit of ${MAX_MEGABYTES} MB. ${USE_ANOTHER_FILE}`,
    );
  }
  return readFileSync(path);
}

/** Where the replays and logs of a results file's troubled games are kept. */
export const evidenceFolder = (path: string): string => `${path}.games`;

/** A results file that is open for adding games, by one run at a time. */
export class ResultsFile {
  readonly path: string;
  private readonly replayExtension: string;
  /** What must precede the next line. A new file gets its header only with its first game. */
  private prefix = "";
  private release?: () => Promise<void>;

  constructor(path: string, replayExtension: string) {
    this.path = path;
    this.replayExtension = replayExtension;
  }

  /** Returns the games that the file already holds. */
  async open(identity: Identity): Promise<GameRecord[]> {
    const { path } = this;
    prepareOutput(path, "results file", () => true);
    const isDevice = statSync(path, { throwIfNoEntry: false })?.isFile() === false;
    if (isDevice) throw new InputError(`${path} is not a file. ${USE_ANOTHER_FILE}`);
    this.release = await takeLock(path, () => {
      this.release = undefined;
    });
    const bytes = readBytes(path);
    const { games, soundBytes } = parseResults(bytes, identity, path);
    if (soundBytes < bytes.length) writing(path, () => truncateSync(path, soundBytes));
    if (soundBytes === 0) this.prefix = headerLine(identity);
    else if (bytes.toString("latin1", soundBytes - 1, soundBytes) !== "\n") this.prefix = "\n";
    return games;
  }

  add({ record, evidence }: PlayedGame): void {
    if (!this.release) throw new InputError(`The lock on ${this.path} was lost, perhaps to another run.`);
    if (evidence) {
      const folder = evidenceFolder(this.path);
      const stem = join(folder, `${record.pair}-${record.leg}`);
      writing(folder, () => {
        mkdirSync(folder, { recursive: true });
        writeFileSync(stem + this.replayExtension, evidence.replay, "base64");
        writeFileSync(`${stem}.log`, evidence.log);
      });
    }
    writing(this.path, () => appendFileSync(this.path, `${this.prefix}${JSON.stringify(record)}\n`));
    this.prefix = "";
  }

  async close(): Promise<void> {
    await this.release?.();
  }
}
