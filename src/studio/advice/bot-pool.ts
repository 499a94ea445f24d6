import pLimit, { type LimitFunction } from "p-limit";
import * as v from "valibot";
import type { ProcessLaunch } from "../../bots/launch.ts";
import { InputError } from "../../game.ts";
import { ProcessBot } from "../../judger/process-bot.ts";
import type { Answer, Opinion, Question } from "../../runtime/advice.ts";
import { settingsToEnvironment } from "../../runtime/settings.ts";

const MAX_ANSWER_BYTES = 2 ** 22;
const SHOWN_LOG_LENGTH = 2000;
/** A bot that hangs this often is asked no more, since each time costs the whole wait. */
const MOST_HANGS = 3;

/** A line of a stack that is not in the user's code. */
const KIT_FRAME = /\n +at .*(miracle-kit[/:]|bot\.cjs).*/g;

/** It names the function and the line by itself. */
const RULES_ERROR = /^RulesError.*?: (.*)/;

function faultOf(error = ""): string {
  const [, cause] = RULES_ERROR.exec(error) ?? [];
  return cause ? `stopped: ${cause}` : `threw ${error.replace(KIT_FRAME, "")}`;
}

/** A bot that does not know of questions may send anything. */
const ANSWER = v.pipe(
  v.string(),
  v.parseJson(),
  v.union([
    v.object({ error: v.string() }),
    v.object({ opinion: v.looseObject({ steps: v.array(v.unknown()), plans: v.array(v.object({})) }) }),
  ]),
);

/** A bot's answer, or what it did instead, in words that follow its name. */
export type Response =
  | { readonly opinion: Opinion; readonly fault?: undefined }
  | { readonly opinion?: undefined; readonly fault: string };

/** Hears what a bot prints, as it comes. */
export type LogListener = (text: string) => void;

/** One process of a kit bot, which takes one question at a time. */
class BotProcess {
  hasHung = false;
  isStopped = false;
  private readonly bot: ProcessBot;
  private respond?: (response: Response) => void;
  private log = "";

  constructor(launch: ProcessLaunch, onLog?: LogListener) {
    this.bot = new ProcessBot(launch, settingsToEnvironment({ advising: true }), MAX_ANSWER_BYTES, {
      message: (text) => this.hear(text),
      fault: ({ message }) => this.stop(message),
      stderr: (text) => {
        this.log = (this.log + text).slice(-SHOWN_LOG_LENGTH);
        onLog?.(text);
      },
    });
  }

  ask(question: Question, limitMs: number): Promise<Response> {
    this.log = "";
    const timer = setTimeout(() => {
      this.hasHung = true;
      void this.stop(`gave no answer in ${Math.round(limitMs / 1000)} s`);
    }, limitMs);
    const response = new Promise<Response>((resolve) => {
      this.respond = resolve;
    });
    this.bot.send(JSON.stringify(question));
    return response.finally(() => clearTimeout(timer));
  }

  async stop(cause = "was stopped"): Promise<void> {
    this.isStopped = true;
    await this.bot.stop();
    this.respond?.({ fault: `${cause}\n${this.log}`.trim() });
  }

  private hear(text: string): void {
    if (!v.safeParse(ANSWER, text).success)
      return void this.stop("does not answer questions about a position");
    const { opinion, error }: Answer = JSON.parse(text);
    this.respond?.(opinion ? { opinion } : { fault: faultOf(error) });
  }
}

/** Processes of one kit bot. They start when needed and then stay, since warm code thinks several times as fast. */
export class BotPool {
  readonly name: string;
  private readonly launch: ProcessLaunch;
  private readonly onLog?: LogListener;
  private readonly limit: LimitFunction;
  private readonly running = new Set<BotProcess>();
  private readonly idle: BotProcess[] = [];
  private hangs = 0;
  private isClosed = false;

  constructor(name: string, launch: ProcessLaunch, size: number, onLog?: LogListener) {
    this.onLog = onLog;
    this.name = name;
    this.launch = launch;
    this.limit = pLimit(size);
  }

  /** A process that ends or hangs is replaced. Throws an InputError once the pool is closed. */
  ask(question: Question, limitMs: number): Promise<Response> {
    return this.limit(async () => {
      this.checkOpen();
      if (this.hangs >= MOST_HANGS) return { fault: "was not asked, since it hung in other positions" };
      const bot = this.take();
      const response = await bot.ask(question, limitMs);
      this.checkOpen();
      if (bot.hasHung) this.hangs++;
      this.idle.push(bot);
      return response;
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.running].map((bot) => bot.stop()));
  }

  private checkOpen(): void {
    if (this.isClosed) throw new InputError(`${this.name} was stopped.`);
  }

  private take(): BotProcess {
    for (let bot = this.idle.pop(); bot; bot = this.idle.pop()) {
      if (!bot.isStopped) return bot;
      this.running.delete(bot);
    }
    const bot = new BotProcess(this.launch, this.onLog);
    this.running.add(bot);
    return bot;
  }
}
