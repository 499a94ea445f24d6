import { changedFiles, checkUnchanged, differingFiles } from "../../bots/command-line.ts";
import type { FrozenBot, ResolvedBots } from "../../bots/frozen.ts";
import { installBot, isCopiable } from "../../bots/install.ts";
import type { Launch } from "../../bots/launch.ts";
import { isKitBot, withOption } from "../../bots/seat-settings.ts";
import { InputError } from "../../game.ts";
import { seatsToWarmUp } from "../../judger/match-plan.ts";
import type { Outcome } from "../../judger/outcome.ts";
import { removeFolder, scratchFolder } from "../../system/processes.ts";
import { printable } from "../../system/terminal.ts";
import { BotPools } from "./bot-pools.ts";
import type { ArenaBot, GameJob, PlayedGame } from "./jobs.ts";
import { randomFor } from "./pairs.ts";
import { playedGame } from "./played-game.ts";

/** How hard a bot that has never answered is tried on other seeds, before it counts as broken. */
const START_TRIES = 12;
const START_TRIES_MS = 10_000;

const runsInPlace = (bot: FrozenBot): boolean => bot.kind === "command" && !isCopiable(bot);

/** A run's bots, installed on this machine. The local runner and a worker both play through it. */
export class InstalledBots {
  private readonly resolved: ResolvedBots;
  private readonly launches: ReadonlyMap<string, Launch>;
  private readonly inPlace: readonly FrozenBot[];
  private readonly folder: string;
  private readonly pools: BotPools;
  /** The hashes of the bots that have answered in some game. */
  private readonly started = new Set<string>();
  private readonly startTries = new Map<string, Promise<void>>();

  private constructor(
    resolved: ResolvedBots,
    launches: ReadonlyMap<string, Launch>,
    folder: string,
    pools: BotPools,
  ) {
    this.pools = pools;
    this.resolved = resolved;
    this.inPlace = resolved.bots.filter(runsInPlace);
    this.launches = launches;
    this.folder = folder;
  }

  /** `tell` hears why a bot is not kept warm. */
  static async install(resolved: ResolvedBots, tell: (line: string) => void): Promise<InstalledBots> {
    checkUnchanged(resolved.bots.flatMap(differingFiles));
    const launches = new Map<string, Launch>();
    for (const { name } of resolved.bots.filter(runsInPlace)) {
      tell(
        `${name} runs among your files, since it may need more than its folder. What it writes there stays for ` +
          "the next game, unlike on the server. A bot given as a folder or a zip starts clean.",
      );
    }
    const parent = scratchFolder();
    try {
      for (const bot of resolved.bots) {
        if (!launches.has(bot.hash))
          launches.set(bot.hash, await installBot(bot, { ...resolved, parent, prefersCopy: true }));
      }
    } catch (error) {
      removeFolder(parent);
      throw error;
    }
    return new InstalledBots(resolved, launches, parent, new BotPools(parent, tell));
  }

  /** Ends the warm bots and frees the disk. */
  async uninstall(): Promise<void> {
    await this.pools.close();
    removeFolder(this.folder);
  }

  async play(job: GameJob, signal: AbortSignal): Promise<PlayedGame> {
    return playedGame(this.resolved, job, await this.outcome(job, signal));
  }

  /**
   * Throws an InputError if a bot never starts, since such games say nothing of its strength. One that starts
   * only on some seeds loses the others.
   */
  async outcome(job: GameJob, signal: AbortSignal): Promise<Outcome> {
    const outcome = await this.judge(job, signal);
    for (const [seat, each] of job.seats.entries()) {
      const { fault, stderrTail } = outcome.seats[seat];
      if (!fault || this.started.has(each.bot)) continue;
      const tries = this.startTries.get(each.bot) ?? this.tryOtherSeeds(job, each, signal);
      this.startTries.set(each.bot, tries);
      await tries;
      if (!this.started.has(each.bot)) {
        throw new InputError(
          `${each.name} cannot start, so it is not rated: it ${fault.message}\n${printable(stderrTail)}`.trim(),
        );
      }
    }
    return outcome;
  }

  private async tryOtherSeeds(job: GameJob, bot: ArenaBot, signal: AbortSignal): Promise<void> {
    const end = Date.now() + START_TRIES_MS;
    const hurried = { ...bot, settings: { ...bot.settings, thinkMs: 1, nodes: 1 } };
    for (let seed = 0; seed < START_TRIES && Date.now() < end && !this.started.has(bot.bot); seed++) {
      const setup = { ...job.setup, seed: randomFor(job.setup.seed, seed).below(2 ** 31) };
      await this.judge({ ...job, setup, seats: job.seats.map(() => hurried) }, signal);
    }
  }

  private async judge({ setup, seats, position }: GameJob, signal: AbortSignal): Promise<Outcome> {
    const { game, data, bots } = this.resolved;
    checkUnchanged(this.inPlace.flatMap(changedFiles));
    const frozen = seats.flatMap((each) => bots.find(({ hash }) => hash === each.bot) ?? []);
    const seatedBots = seats.map((each, seat) => ({
      launch: withOption(this.launches.get(each.bot) as Launch, each.settings),
      settings: each.settings,
      options: position?.options?.[seat],
      name: each.name,
      hash: frozen[seat].kind === "built-in" || this.inPlace.includes(frozen[seat]) ? undefined : each.bot,
      mayBeWarm: !game.logic && isKitBot(frozen[seat]),
    }));
    const warmUp = position && seatsToWarmUp(frozen);
    const outcome = await this.pools.play({ game, setup: { ...setup, data, warmUp }, seatedBots, signal });
    for (const { position, time } of outcome.record) if (time >= 0) this.started.add(seats[position].bot);
    return outcome;
  }
}
