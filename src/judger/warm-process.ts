import type { ProcessLaunch } from "../bots/launch.ts";
import type { Message } from "../game.ts";
import type { Note } from "../runtime/notes.ts";
import { settingsToEnvironment } from "../runtime/settings.ts";
import { AHEAD, BEGIN, END, LOG_END, NOT_READY, READY } from "../runtime/warm/signals.ts";
import { newNotesFile, takeNotes } from "./notes-file.ts";
import { ProcessBot } from "./process-bot.ts";
import { type BotEvents, type RunningBot, textOf } from "./running-bot.ts";

/** A process that takes longer is ended, which costs no game. */
const LOAD_LIMIT_MS = 20_000;
const RESET_LIMIT_MS = 3000;
const MAX_LOAD_LOG_CHARACTERS = 2 ** 16;
/** More inlining makes a search 7% faster, and its longer compiling is paid back after about 40 games. */
const V8_FLAGS = ["--max-inlined-bytecode-size-cumulative=3000", "--max-inlined-bytecode-size-small=60"];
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
  objection?: string;
  private readonly bot: ProcessBot;
  private readonly maxFrameBytes: number;
  private isAlive = true;
  /** What it logged as its files loaded, with which a new process would begin each game's log. */
  private loadLog = "";
  private game?: BotEvents;
  private owesAnswer = false;
  private isAheadNext = false;
  /** The messages that the bot sent ahead, each followed by the answer that it expects. */
  private ahead?: { readonly lines: readonly string[]; played: number };
  private pause?: Pause;

  constructor(launch: ProcessLaunch, variables: NodeJS.ProcessEnv, maxFrameBytes: number) {
    this.maxFrameBytes = maxFrameBytes;
    const told = { ...variables, ...settingsToEnvironment({ warm: true }) };
    this.bot = new ProcessBot({ ...launch, args: [...V8_FLAGS, ...launch.args] }, told, maxFrameBytes, {
      message: (text) => this.hear(text),
      stderr: (text) => this.log(text),
      fault: (fault) => {
        this.isAlive = false;
        if (this.pause) this.pause.end();
        else this.game?.fault(fault);
      },
    });
  }

  /** Whether it can play a game now. */
  get isReady(): boolean {
    return this.isAlive && !this.game;
  }

  /** Call it at once, and before the first game. */
  load(): Promise<void> {
    return this.awaitReady(LOAD_LIMIT_MS);
  }

  /** Stopping the bot that this returns ends only the game, if the process is still sound. */
  begin(variables: NodeJS.ProcessEnv, events: BotEvents): RunningBot {
    const { bot, loadLog } = this;
    const notesFile = newNotesFile();
    this.game = events;
    this.owesAnswer = false;
    this.ahead = undefined;
    bot.send(BEGIN + JSON.stringify({ ...variables, ...settingsToEnvironment({ notesFile }) }));
    if (loadLog) queueMicrotask(() => events.stderr(loadLog));
    return {
      isTimed: true,
      pid: bot.pid,
      send: (message) => this.send(message),
      explainSilence: () => bot.explainSilence(),
      stop: () => this.endGame(notesFile),
    };
  }

  async kill(): Promise<void> {
    this.isAlive = false;
    await this.bot.stop();
  }

  private async endGame(notesFile: string): Promise<Note[]> {
    if (this.isAlive && !this.owesAnswer) {
      this.bot.send(END);
      await this.awaitReady(RESET_LIMIT_MS);
    } else {
      await this.kill();
    }
    this.game = undefined;
    return takeNotes(notesFile);
  }

  private async awaitReady(limitMs: number): Promise<void> {
    const { hasAnswered, hasClosedLog } = await new Promise<Pause>((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        resolve(pause);
      };
      const timer = setTimeout(end, limitMs);
      const pause = { hasAnswered: false, hasClosedLog: false, end };
      this.pause = pause;
    });
    if (!(this.isAlive && hasAnswered && hasClosedLog) || this.objection) await this.kill();
    this.pause = undefined;
  }

  private hear(text: string): void {
    const { pause } = this;
    if (!pause) {
      this.hearInGame(text);
      return;
    }
    if (text.startsWith(NOT_READY)) this.objection = text.slice(NOT_READY.length);
    else if (text !== READY) return;
    pause.hasAnswered = true;
    if (pause.hasClosedLog) pause.end();
  }

  private hearInGame(text: string): void {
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
    if (this.game && logged) this.game.stderr(logged);
    else this.loadLog = (this.loadLog + logged).slice(0, MAX_LOAD_LOG_CHARACTERS);
    if (!isLast) return;
    pause.hasClosedLog = true;
    if (pause.hasAnswered) pause.end();
  }
}
