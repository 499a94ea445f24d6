/** Has a bot think about positions. What it cannot tell, the kit's default bot does. */
import { join } from "node:path";
import type { FrozenBot } from "../../bots/frozen.ts";
import { installBot } from "../../bots/install.ts";
import type { ProcessLaunch } from "../../bots/launch.ts";
import { freezeProject } from "../../bots/sources.ts";
import { type Game, InputError } from "../../game.ts";
import { readProject } from "../../project/project.ts";
import type { Budget, Opinion } from "../../runtime/advice.ts";
import { KIT_FOLDER } from "../../system/kit.ts";
import { BotPool } from "./bot-pool.ts";

/** Enough for a search to rate its first plans. */
const TRIAL_NODES = 200;

export interface AdviserOptions {
  readonly game: Game;
  /** The data file's text, which must be that of the positions. */
  readonly data?: string;
  /** How many positions a bot thinks about at a time. */
  readonly concurrency: number;
}

export interface Advice extends Opinion {
  /** The mover's chance of winning. Missing if the budget was too small to tell. */
  readonly chance?: number;
  /** The default bot's turn, where it gave the chance for another bot's. */
  readonly second?: Opinion;
}

/** The opponent's view of an advised turn. */
export interface Outlook {
  /** Missing if the turn ends the game. */
  readonly reply?: unknown[];
  /** The chance of winning of the side that was advised. */
  readonly chance?: number;
}

/** The given bot, for what it can do. */
interface Roles {
  readonly planner?: BotPool;
  readonly rater?: BotPool;
}

const chanceIn = ({ plans }: Opinion): number | undefined => plans[0]?.chance;

async function opinionOf(pool: BotPool, position: string, budget: Budget): Promise<Opinion> {
  const { opinion, error } = await pool.ask({ position, ...budget });
  if (!opinion) throw new InputError(`${pool.name} threw ${error}`);
  return opinion;
}

async function freezeDefaultBot(game: Game): Promise<FrozenBot> {
  const template = readProject(join(KIT_FOLDER, "template", game.name));
  return { ...(await freezeProject(template)), name: "the default bot" };
}

export class Adviser {
  /** In English, and in the page's phrases: what the default bot does in place of the one given, and why. */
  notice: string | undefined;
  private readonly bot: FrozenBot | undefined;
  private readonly options: AdviserOptions;
  private readonly pools = new Map<FrozenBot | undefined, Promise<BotPool>>();
  /** The first position decides them. */
  private roles?: Promise<Roles>;
  private isClosed = false;

  /** Without a bot, the default one advises. */
  constructor(bot: FrozenBot | undefined, options: AdviserOptions) {
    this.bot = bot;
    this.options = options;
  }

  /** What the bot would play. Throws an InputError if it fails. */
  async advise(position: string, budget: Budget): Promise<Advice> {
    const { planner, rater } = await this.rolesAt(position);
    if (!planner || planner === rater) return this.rate(position, budget);
    const [opinion, second] = await Promise.all([
      opinionOf(planner, position, budget),
      this.rate(position, budget),
    ]);
    return { ...opinion, chance: second.chance, second };
  }

  /** The given bot's own turn, whether or not it searches. It must be of the kind `node`. */
  async plan(position: string, budget: Budget): Promise<Opinion> {
    return opinionOf(await this.poolOf(this.bot), position, budget);
  }

  /** How the game is expected to go on after a turn that `advise` gave. */
  async foresee({ after }: Opinion, budget: Budget): Promise<Outlook> {
    if ("isWon" in after) return { chance: Number(after.isWon) };
    const { steps, chance } = await this.rate(after.position, budget);
    return { reply: steps, chance: chance === undefined ? undefined : 1 - chance };
  }

  /** Whose plans `advise` has given. Undefined for the default bot. */
  async plannerName(): Promise<string | undefined> {
    return (await this.roles)?.planner?.name;
  }

  /** Questions that are still open throw. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled([...this.pools.values()].map(async (pool) => (await pool).close()));
  }

  /** A bot that searches may still play some turns by hand, and has no chance for those. */
  private async rate(position: string, budget: Budget): Promise<Advice> {
    const { rater } = await this.rolesAt(position);
    const own = rater && (await opinionOf(rater, position, budget));
    if (own && chanceIn(own) !== undefined) return { ...own, chance: chanceIn(own) };
    const opinion = await opinionOf(await this.poolOf(undefined), position, budget);
    return { ...(own ?? opinion), chance: chanceIn(opinion) };
  }

  private rolesAt(position: string): Promise<Roles> {
    this.roles ??= this.tryBot(position);
    return this.roles;
  }

  private async tryBot(position: string): Promise<Roles> {
    const { bot } = this;
    if (!bot) return {};
    const pool = bot.kind === "node" ? await this.poolOf(bot) : undefined;
    const { opinion, error } = (await pool?.ask({ position, nodes: TRIAL_NODES })) ?? {};
    if (opinion && chanceIn(opinion) !== undefined) return { planner: pool, rater: pool };
    if (opinion?.plans.length) {
      this.notice = `${bot.name} gives no chance of winning, so the default bot rates the turns, and gives its own where that is better.`;
      return { planner: pool };
    }
    let cause = opinion ? "does not search" : "is not a project or a zip of this kit's version";
    if (error !== undefined) cause = `threw ${error.split("\n")[0]}`;
    this.notice = `${bot.name} ${cause}, so the default bot thinks in its place.`;
    return {};
  }

  /** Undefined stands for the default bot. */
  private poolOf(bot: FrozenBot | undefined): Promise<BotPool> {
    const pool = this.pools.get(bot) ?? this.open(bot);
    this.pools.set(bot, pool);
    return pool;
  }

  private async open(given: FrozenBot | undefined): Promise<BotPool> {
    const { game, data, concurrency } = this.options;
    const bot = given ?? (await freezeDefaultBot(game));
    const launch = (await installBot(bot, { game, data })) as ProcessLaunch;
    if (this.isClosed) throw new InputError(`${bot.name} was stopped.`);
    return new BotPool(bot.name, launch, concurrency);
  }
}
