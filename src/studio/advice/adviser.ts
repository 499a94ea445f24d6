import type { FrozenBot } from "../../bots/frozen.ts";
import { installBot } from "../../bots/install.ts";
import type { ProcessLaunch } from "../../bots/launch.ts";
import { type Game, InputError } from "../../game.ts";
import type { Budget, Opinion, Question } from "../../runtime/advice.ts";
import { BotPool, type LogListener, type Response } from "./bot-pool.ts";
import { installReference, REFERENCE_NAME } from "./reference.ts";

/** Beyond its thinking time. Only a bot in an endless loop gets near it. */
const PATIENCE_MS = 30_000;
const PATIENCE_MS_A_NODE = 2;
const MOST_PATIENCE_MS = 600_000;

export interface AdviserOptions {
  readonly game: Game;
  /** The data file's text, which must be that of the positions. */
  readonly data?: string;
  /** How many positions it thinks about at a time. */
  readonly concurrency: number;
  readonly onLog?: LogListener;
}

/** Has one bot think about positions. */
export class Adviser {
  private readonly bot: FrozenBot | undefined;
  private readonly options: AdviserOptions;
  private pool?: Promise<BotPool>;
  private isClosed = false;

  /** The bot must be of the kind `node`. Without one, the kit's own search advises. */
  constructor(bot: FrozenBot | undefined, options: AdviserOptions) {
    this.bot = bot;
    this.options = options;
  }

  /** A bot that throws, exits or hangs can be asked again. */
  async ask(question: Question): Promise<Response> {
    const { thinkMs = 0, nodes = 0 } = question;
    // The kit's search first plays some games, and only slow rules can hold it up.
    const patienceMs = this.bot ? PATIENCE_MS + PATIENCE_MS_A_NODE * nodes : Infinity;
    const limitMs = thinkMs + Math.min(patienceMs, MOST_PATIENCE_MS);
    return (await this.opened()).ask(question, limitMs);
  }

  /** Throws an InputError if the bot fails. */
  async insist(question: Question): Promise<Opinion> {
    const { opinion, fault } = await this.ask(question);
    if (opinion) return opinion;
    throw new InputError(`${(await this.opened()).name} ${fault}`);
  }

  plan(position: string, budget: Budget, seat?: number): Promise<Opinion> {
    return this.insist({ position, seat, ...budget });
  }

  /** Questions that are still open throw. */
  async close(): Promise<void> {
    this.isClosed = true;
    const pool = await this.pool?.catch(() => undefined);
    await pool?.close();
  }

  private opened(): Promise<BotPool> {
    this.pool ??= this.open();
    return this.pool;
  }

  private async open(): Promise<BotPool> {
    const { game, data, concurrency, onLog } = this.options;
    const { bot } = this;
    const name = bot?.name ?? REFERENCE_NAME;
    const launch = (await (bot
      ? installBot(bot, { game, data })
      : installReference(game, data))) as ProcessLaunch;
    if (this.isClosed) throw new InputError(`${name} was stopped.`);
    return new BotPool(name, launch, concurrency, onLog);
  }
}
