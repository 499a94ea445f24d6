import { join } from "node:path";
import type { ProcessLaunch } from "../bots/launch.ts";
import type { Fault, Message } from "../game.ts";
import { FAULTS } from "../games/referee/sentences.ts";
import { fill } from "../games/view/language.ts";
import type { Note } from "../runtime/notes.ts";
import { settingsToEnvironment } from "../runtime/settings.ts";
import { AHEAD, BEGIN, END, LOG_END, NEEDS_COLD, READY, READY_AFTER_LOG } from "../runtime/warm/signals.ts";
import { KIT_FOLDER } from "../system/kit.ts";
import { newNotesFile, takeNotes } from "./notes-file.ts";
import { ProcessBot } from "./process-bot.ts";
import { type BotEvents, type RunningBot, textOf } from "./running-bot.ts";

/** A bot whose process takes longer plays cold. */
const LOAD_LIMIT_MS = 20_000;
const RESET_LIMIT_MS = 3000;
const HOST = join(KIT_FOLDER, "dist/runtime/warm/host.js");
const HOST_FLAGS = [
  // Without it, the host could not hear of an `import()`.
  "--experimental-vm-modules",
  // As on the server, a bot collects its garbage in its own time, and not in its opponent's.
  "--single-threaded-gc",
];
/** A whole turn of the longest state messages. */
const MAX_AHEAD_BYTES = 2 ** 24 - 1;

/** Between two games: the bot has to answer, and to close its log, which comes by another pipe. */
interface Pause {
  hasAnswered: boolean;
  hasClosedLog: boolean;
  end(): void;
}

/** A kit bot's process that plays one game after another. */
export class WarmProcess {
  /** Why the bot needs a new process for each game, in words that follow its name. */
  coldReason?: string;
  private readonly bot: ProcessBot;
  private readonly maxFrameBytes: number;
  /** Taking the notes removes it, and a bot that has something to note makes it again. */
  private readonly notesFile = newNotesFile();
  private isAlive = true;
  private game?: BotEvents;
  private hasSpoken = false;
  private owesAnswer = false;
  private isAheadNext = false;
  /** The messages that the bot sent ahead, each followed by the answer that it expects. */
  private ahead?: { readonly lines: readonly string[]; played: number };
  private pause?: Pause;

  private constructor(launch: ProcessLaunch, maxFrameBytes: number) {
    this.maxFrameBytes = maxFrameBytes;
    const args = [...HOST_FLAGS, HOST, ...launch.args];
    this.bot = new ProcessBot({ ...launch, args }, {}, maxFrameBytes, {
      message: (text) => this.hear(text),
      stderr: (text) => this.log(text),
      fault: (fault) => {
        this.isAlive = false;
        if (this.pause) this.pause.end();
        else this.game?.fault(this.asIfCold(fault));
      },
    });
  }

  /** The result is ready for a game, or has a `coldReason`. */
  static async start(launch: ProcessLaunch, maxFrameBytes: number): Promise<WarmProcess> {
    const started = new WarmProcess(launch, maxFrameBytes);
    await started.awaitReady(LOAD_LIMIT_MS);
    if (!started.isReady) started.coldReason ??= "did not start in a process for many games";
    return started;
  }

  /** Whether it can play a game now. */
  get isReady(): boolean {
    return this.isAlive && !this.game;
  }

  /** Stopping the bot that this returns ends only the game, if the process is still sound. */
  begin(variables: NodeJS.ProcessEnv, events: BotEvents): RunningBot {
    const { bot, notesFile } = this;
    this.game = events;
    this.hasSpoken = false;
    this.owesAnswer = false;
    this.ahead = undefined;
    bot.send(BEGIN + JSON.stringify({ ...variables, ...settingsToEnvironment({ notesFile }) }));
    return {
      isTimed: true,
      pid: bot.pid,
      send: (message) => this.send(message),
      explainSilence: () => bot.explainSilence(),
      stop: () => this.endGame(),
    };
  }

  async kill(): Promise<void> {
    this.isAlive = false;
    await this.bot.stop();
  }

  private async endGame(): Promise<Note[]> {
    if (this.isAlive && !this.owesAnswer) {
      this.bot.send(END);
      await this.awaitReady(RESET_LIMIT_MS);
      if (!this.isAlive) this.coldReason ??= "does not stop when its game is over";
    } else {
      await this.kill();
    }
    this.game = undefined;
    return takeNotes(this.notesFile);
  }

  private async awaitReady(limitMs: number): Promise<void> {
    const { hasAnswered, hasClosedLog } = await new Promise<Pause>((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        resolve(pause);
      };
      // If the judger itself was held up, the answer may be waiting.
      const timer = setTimeout(() => setImmediate(end), limitMs);
      const pause = { hasAnswered: false, hasClosedLog: false, end };
      this.pause = pause;
    });
    if (!(this.isAlive && hasAnswered && hasClosedLog) || this.coldReason) await this.kill();
    this.pause = undefined;
  }

  private hear(text: string): void {
    const { pause } = this;
    if (text.startsWith(NEEDS_COLD)) {
      // The process now exits, which ends its game or its pause.
      this.coldReason = text.slice(NEEDS_COLD.length);
    } else if (!pause) {
      this.hearInGame(text);
    } else if (text === READY || text === READY_AFTER_LOG) {
      pause.hasAnswered = true;
      pause.hasClosedLog ||= text === READY;
      if (pause.hasClosedLog) pause.end();
    }
  }

  /** The host has spoken, but what counts is whether the bot has in this game. */
  private asIfCold(fault: Fault): Fault {
    if (fault.kind !== "crash" || this.hasSpoken) return fault;
    return { ...fault, kind: "start", message: fill(FAULTS.beforeFirstMessage, { how: fault.message }).en };
  }

  private hearInGame(text: string): void {
    this.hasSpoken = true;
    this.owesAnswer = false;
    if (this.isAheadNext) {
      this.ahead = { lines: text.split("\n"), played: 0 };
      this.game?.message(this.ahead.lines[0]);
    } else if (text !== AHEAD) {
      this.game?.message(text);
    }
    this.isAheadNext = text === AHEAD;
    this.bot.limitLength(this.isAheadNext ? MAX_AHEAD_BYTES : this.maxFrameBytes);
  }

  private send(message: Message): void {
    const { ahead, game } = this;
    if (ahead) {
      const at = 2 * ++ahead.played;
      if (at < ahead.lines.length && message === ahead.lines[at - 1]) {
        queueMicrotask(() => game?.message(ahead.lines[at]));
        return;
      }
    }
    this.ahead = undefined;
    this.owesAnswer = true;
    this.bot.send(ahead ? `${ahead.played} ${textOf(message)}` : message);
  }

  private log(text: string): void {
    const { pause } = this;
    const isLast = pause !== undefined && text.endsWith(LOG_END);
    const logged = isLast ? text.slice(0, -LOG_END.length) : text;
    if (logged) this.game?.stderr(logged);
    if (!isLast) return;
    pause.hasClosedLog = true;
    if (pause.hasAnswered) pause.end();
  }
}
