import pLimit, { type LimitFunction } from "p-limit";
import type { ProcessLaunch } from "../../bots/launch.ts";
import { InputError } from "../../game.ts";
import { ProcessBot } from "../../judger/process-bot.ts";
import type { Answer, Question } from "../../runtime/advice.ts";
import { settingsToEnvironment } from "../../runtime/settings.ts";

const MAX_ANSWER_BYTES = 2 ** 22;
/** Beyond its thinking time. Only a bot in an endless loop gets near it. */
const PATIENCE_MS = 60_000;
const SHOWN_LOG_LENGTH = 2000;

/** One process of a kit bot, which takes one question at a time. */
class BotProcess {
  private readonly name: string;
  private readonly bot: ProcessBot;
  private waiting?: { resolve(text: string): void; reject(error: Error): void };
  private failure?: Error;
  private log = "";

  constructor(name: string, launch: ProcessLaunch) {
    this.name = name;
    this.bot = new ProcessBot(launch, settingsToEnvironment({ advising: true }), MAX_ANSWER_BYTES, {
      message: (text) => this.waiting?.resolve(text),
      fault: ({ message }) => this.stop(message),
      stderr: (text) => {
        this.log = (this.log + text).slice(-SHOWN_LOG_LENGTH);
      },
    });
  }

  async ask(question: Question): Promise<Answer> {
    if (this.failure) throw this.failure;
    const limitMs = PATIENCE_MS + (question.thinkMs ?? 0);
    const timer = setTimeout(() => this.stop(`gave no answer in ${Math.round(limitMs / 1000)} s`), limitMs);
    const answer = new Promise<string>((resolve, reject) => {
      this.waiting = { resolve, reject };
    });
    this.bot.send(JSON.stringify(question));
    return JSON.parse(await answer.finally(() => clearTimeout(timer)));
  }

  async stop(cause = "was stopped"): Promise<void> {
    await this.bot.stop();
    this.failure ??= new InputError(`${this.name} ${cause}.\n${this.log}`.trim());
    this.waiting?.reject(this.failure);
  }
}

/** Processes of one kit bot. They start when needed and then stay, since warm code thinks several times as fast. */
export class BotPool {
  readonly name: string;
  private readonly launch: ProcessLaunch;
  private readonly limit: LimitFunction;
  private readonly started: BotProcess[] = [];
  private readonly idle: BotProcess[] = [];
  private isClosed = false;

  constructor(name: string, launch: ProcessLaunch, size: number) {
    this.name = name;
    this.launch = launch;
    this.limit = pLimit(size);
  }

  /** Throws an InputError if the process ends or hangs. */
  ask(question: Question): Promise<Answer> {
    return this.limit(async () => {
      if (this.isClosed) throw new InputError(`${this.name} was stopped.`);
      const bot = this.idle.pop() ?? this.start();
      const answer = await bot.ask(question);
      this.idle.push(bot);
      return answer;
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.started.map((bot) => bot.stop()));
  }

  private start(): BotProcess {
    const bot = new BotProcess(this.name, this.launch);
    this.started.push(bot);
    return bot;
  }
}
