import type { ChildProcess } from "node:child_process";
import { writeFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { withoutQueuePassword } from "../bots/environment.ts";
import type { ProcessLaunch } from "../bots/launch.ts";
import type { Fault, Message } from "../game.ts";
import { FAULTS } from "../games/referee/sentences.ts";
import { fill } from "../games/view/language.ts";
import type { Note } from "../runtime/notes.ts";
import { settingsToEnvironment } from "../runtime/settings.ts";
import { killGuarded, spawnGuarded } from "../system/processes.ts";
import { FrameReader, frameForBot } from "./frames.ts";
import { newNotesFile, takeNotes } from "./notes-file.ts";
import type { BotEvents, RunningBot } from "./running-bot.ts";

/** How long an ending process gets for its last output to arrive, if something else holds its pipes open. */
const LAST_WORDS_MS = 250;

/** How long a bot with a stop file gets to save what it has. */
const EXIT_MS = 20_000;

/** Beyond this, output that cannot be delivered yet stays in the pipe. */
const MAX_WAITING_BYTES = 2 ** 16;

/** What Node holds for a waiting write, beside its bytes. */
const WRITE_BYTES = 256;

function explainStart(command: string, { code, message }: NodeJS.ErrnoException): string {
  if (code === "ENOENT") return fill(FAULTS.noProgram, { command }).en;
  if (code === "EACCES") return fill(FAULTS.notExecutable, { command }).en;
  return fill(FAULTS.cannotStart, { why: `${command}: ${message}` }).en;
}

/** A bot in another process, on the platform's framing. */
export class ProcessBot implements RunningBot {
  readonly isTimed = true;
  unheardCrash?: Fault;
  private readonly events: BotEvents;
  private readonly frames: FrameReader;
  private readonly notesFile = newNotesFile();
  private readonly stopFile?: string;
  private readonly child?: ChildProcess;
  private readonly closed?: Promise<unknown>;
  private waitingWrites = 0;
  private hasSpoken = false;
  private isOver = false;
  private isHeld = false;
  private hasEnded = false;
  private endTimer?: NodeJS.Timeout;

  constructor(launch: ProcessLaunch, variables: NodeJS.ProcessEnv, maxFrameBytes: number, events: BotEvents) {
    this.events = events;
    this.stopFile = launch.stopFile;
    this.frames = new FrameReader(maxFrameBytes);
    const env = {
      ...withoutQueuePassword(launch.env ?? process.env),
      ...variables,
      ...settingsToEnvironment({ notesFile: this.notesFile, dataFile: launch.dataFile }),
    };
    const cannotStart = (error: NodeJS.ErrnoException): void =>
      this.fail({ kind: "start", status: "RE", message: explainStart(launch.command, error) });
    try {
      const child = spawnGuarded(launch.command, launch.args, { cwd: launch.cwd, env });
      this.child = child.on("error", cannotStart);
      this.closed = new Promise((resolve) => child.on("close", resolve));
      this.listen(child);
    } catch (error) {
      // Node throws some failures to start and emits others.
      setImmediate(cannotStart, error as Error);
    }
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  get unreadBytes(): number {
    const bytes = this.child?.stdin?.writableLength ?? 0;
    return bytes + WRITE_BYTES * Math.min(this.waitingWrites, bytes);
  }

  send(message: Message): void {
    const stdin = this.child?.stdin;
    if (!stdin?.writable || (typeof message !== "string" && message.length === 0)) return;
    stdin.write(frameForBot(message));
    this.waitingWrites = Math.min(this.waitingWrites + 1, stdin.writableLength);
  }

  hold(isHeld: boolean): void {
    if (this.isHeld && !isHeld) queueMicrotask(() => this.resume());
    this.isHeld = isHeld;
  }

  limitLength(bytes: number): void {
    this.frames.maxBytes = bytes;
  }

  explainSilence(): string | undefined {
    if (this.isBehind() && this.hasSpoken) return FAULTS.notReading.en;
    const { unreadBytes } = this.frames;
    return unreadBytes > 0 ? fill(FAULTS.shortFrame, { n: unreadBytes }).en : undefined;
  }

  async stop(): Promise<Note[]> {
    const { child } = this;
    // A bot may well leave in good order once it has nothing more to say.
    if (!this.isOver && this.isHeld && (child?.exitCode || child?.signalCode))
      this.unheardCrash = this.howItEnded();
    this.isOver = true;
    clearTimeout(this.endTimer);
    if (!child) return [];
    if (this.stopFile) await this.letExit(this.stopFile);
    killGuarded(child);
    child.stdin?.destroy();
    child.stdout?.destroy();
    const giveUp = setTimeout(() => child.stderr?.destroy(), LAST_WORDS_MS);
    await this.closed;
    clearTimeout(giveUp);
    return takeNotes(this.notesFile);
  }

  private async letExit(stopFile: string): Promise<void> {
    writeFileSync(stopFile, "");
    this.child?.stdin?.end();
    await Promise.race([this.closed, delay(EXIT_MS, undefined, { ref: false })]);
  }

  private listen(child: ChildProcess): void {
    const endSoon = (): void => {
      if (!this.isOver) this.endTimer ??= setTimeout(() => setImmediate(() => this.ended()), LAST_WORDS_MS);
    };
    child.on("exit", endSoon).on("close", () => this.ended());
    child.stderr?.setEncoding("utf8").on("data", this.events.stderr);
    child.stdout?.on("end", endSoon).on("data", (chunk: Buffer) => {
      if (this.isOver) return;
      this.frames.push(chunk);
      this.deliver();
    });
    // A broken pipe means that the bot is gone, which its exit reports better.
    child.stdin?.on("error", () => {});
    child.stdin?.on("drain", () => this.resume());
  }

  private resume(): void {
    this.child?.stdout?.resume();
    this.deliver();
  }

  private isBehind(): boolean {
    return this.child?.stdin?.writableNeedDrain === true;
  }

  /** A bot that does not read is not listened to, so its unread answers cannot pile up. */
  private deliver(): void {
    while (!this.isOver) {
      if (this.isHeld || (this.isBehind() && !this.hasEnded)) {
        if (this.frames.unreadBytes > MAX_WAITING_BYTES) this.child?.stdout?.pause();
        return;
      }
      const frame = this.frames.next() ?? (this.hasEnded ? this.howItEnded() : undefined);
      if (frame === undefined) return;
      if (typeof frame === "string") {
        this.hasSpoken = true;
        this.events.message(frame);
      } else {
        this.fail(frame);
      }
    }
  }

  /** The end is reported after the last message. */
  private ended(): void {
    this.hasEnded = true;
    this.deliver();
  }

  private howItEnded(): Fault {
    const { exitCode = null, signalCode = null } = this.child ?? {};
    let how: string = FAULTS.closedOutput.en;
    if (exitCode !== null) how = fill(FAULTS.exited, { n: exitCode }).en;
    if (signalCode !== null) how = fill(FAULTS.killed, { signal: signalCode }).en;
    return this.hasSpoken
      ? { kind: "crash", status: "RE", message: how }
      : { kind: "start", status: "RE", message: fill(FAULTS.beforeFirstMessage, { how }).en };
  }

  private fail(fault: Fault): void {
    if (this.isOver) return;
    this.isOver = !fault.isSkipped;
    this.events.fault(fault);
  }
}
