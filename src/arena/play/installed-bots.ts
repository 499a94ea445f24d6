import { createHash } from "node:crypto";
import { changedFiles, checkUnchanged, differingFiles } from "../../bots/command-line.ts";
import type { ResolvedBots } from "../../bots/frozen.ts";
import { installBot } from "../../bots/install.ts";
import type { Launch } from "../../bots/launch.ts";
import { InputError, type Seat } from "../../game.ts";
import { mindText } from "../../judger/mind.ts";
import { illegalActions, illegalCount, type Outcome, type SeatReport } from "../../judger/outcome.ts";
import { seatLog } from "../../judger/summary.ts";
import { removeFolder, scratchFolder } from "../../system/processes.ts";
import { printable } from "../../system/terminal.ts";
import { OPTION_PLACEHOLDER, takesOption } from "./bots.ts";
import type { ArenaBot, GameJob, PlayedGame } from "./jobs.ts";
import { randomFor } from "./pairs.ts";
import type { GameRecord, Troubles } from "./records.ts";
import { type Checked, WarmGames } from "./warm-games.ts";

const MAX_REASON_CHARACTERS = 200;
const MAX_ILLEGAL_CHARACTERS = 500;
/** How hard a bot that has never answered is tried on other seeds, before it counts as broken. */
const START_TRIES = 12;
const START_TRIES_MS = 10_000;

function troublesOf(report: SeatReport): Partial<Troubles> {
  const { fault, notes, refused } = report;
  const counts: Troubles = {
    crashes: Number(fault !== undefined && fault.kind !== "timeout"),
    timeouts: Number(fault?.kind === "timeout"),
    rescues: notes.filter(({ kind }) => kind === "rescue").length,
    refused,
    illegal: illegalCount(report),
  };
  return Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));
}

function illegalExample(report: SeatReport): string | null {
  const [commonest] = illegalActions(report);
  if (!commonest) return null;
  const { action, reason, place } = commonest;
  return printable(`at ${place}, ${action}: ${reason}`.slice(0, MAX_ILLEGAL_CHARACTERS));
}

/** Undefined if neither seat has one. */
const unlessEmpty = ([first, second]: (string | null)[]): GameRecord["decks"] =>
  first || second ? [first, second] : undefined;

function summarise({ game, data, bots }: ResolvedBots, job: GameJob, outcome: Outcome): PlayedGame {
  const { pair, leg, setup, seats } = job;
  const { winner, scores, reason, digest = "" } = outcome.result;
  const names = seats.map(({ name }) => name);
  const troubles = outcome.seats.map(troublesOf);
  const isClean = troubles.every((counts) => Object.keys(counts).length === 0);
  const optionOf = ({ bot, settings }: ArenaBot): string | null =>
    bots.some((each) => each.hash === bot && takesOption(each)) ? (settings.deck ?? null) : null;
  const record: GameRecord = {
    pair,
    leg,
    bots: [names[0], names[1]],
    winner: winner as Seat | null,
    scores: [scores[0], scores[1]],
    reason: reason.slice(0, MAX_REASON_CHARACTERS),
    seed: setup.seed,
    decks: unlessEmpty(seats.map(optionOf)),
    troubles: isClean ? undefined : [troubles[0], troubles[1]],
    illegalExample: unlessEmpty(outcome.seats.map(illegalExample)),
    fingerprint: createHash("sha256").update(outcome.replay).update(digest).digest("hex").slice(0, 16),
  };
  if (isClean) return { record };
  const logs = outcome.seats.map((report, seat) => `=== bot ${seat}: ${names[seat]}\n${seatLog(report)}`);
  const kept = {
    replay: Buffer.from(outcome.replay).toString("base64"),
    mind: mindText({ game, setup: { ...setup, data }, names, outcome }),
    log: [reason, ...logs].join("\n\n"),
  };
  return { record, kept };
}

function withOption(launch: Launch, { settings: { deck } }: ArenaBot): Launch {
  if (!deck || !("args" in launch)) return launch;
  return { ...launch, args: launch.args.map((arg) => arg.replaceAll(OPTION_PLACEHOLDER, deck)) };
}

/** A run's bots, installed on this machine. The local runner and a worker both play through it. */
export class InstalledBots {
  private readonly resolved: ResolvedBots;
  private readonly launches: ReadonlyMap<string, Launch>;
  private readonly folder: string;
  private readonly games: WarmGames;
  /** The hashes of the bots that have answered in some game. */
  private readonly started = new Set<string>();
  private readonly startTries = new Map<string, Promise<void>>();

  private constructor(
    resolved: ResolvedBots,
    launches: ReadonlyMap<string, Launch>,
    folder: string,
    games: WarmGames,
  ) {
    this.games = games;
    this.resolved = resolved;
    this.launches = launches;
    this.folder = folder;
  }

  /** `tell` hears why a bot is not kept warm. */
  static async install(resolved: ResolvedBots, tell: (line: string) => void): Promise<InstalledBots> {
    checkUnchanged(resolved.bots.flatMap(differingFiles));
    const launches = new Map<string, Launch>();
    const parent = scratchFolder();
    try {
      for (const bot of resolved.bots) {
        if (!launches.has(bot.hash)) launches.set(bot.hash, await installBot(bot, { ...resolved, parent }));
      }
    } catch (error) {
      removeFolder(parent);
      throw error;
    }
    return new InstalledBots(resolved, launches, parent, new WarmGames(tell));
  }

  /** Ends the warm bots and frees the disk. */
  async uninstall(): Promise<void> {
    await this.games.close();
    removeFolder(this.folder);
  }

  async play(job: GameJob, signal: AbortSignal): Promise<PlayedGame> {
    const { outcome, spoilsEarlier } = await this.judgeStarted(job, signal);
    return { ...summarise(this.resolved, job, outcome), spoilsEarlier };
  }

  async outcome(job: GameJob, signal: AbortSignal): Promise<Outcome> {
    return (await this.judgeStarted(job, signal)).outcome;
  }

  /**
   * Throws an InputError if a bot never starts, since such games say nothing of its strength. One that starts
   * only on some seeds loses the others.
   */
  private async judgeStarted(job: GameJob, signal: AbortSignal): Promise<Checked> {
    const checked = await this.judge(job, signal);
    for (const [seat, each] of job.seats.entries()) {
      const { fault, stderrTail } = checked.outcome.seats[seat];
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
    return checked;
  }

  private async tryOtherSeeds(job: GameJob, bot: ArenaBot, signal: AbortSignal): Promise<void> {
    const end = Date.now() + START_TRIES_MS;
    const hurried = { ...bot, settings: { ...bot.settings, thinkMs: 1, nodes: 1 } };
    for (let seed = 0; seed < START_TRIES && Date.now() < end && !this.started.has(bot.bot); seed++) {
      const setup = { ...job.setup, seed: randomFor(job.setup.seed, seed).below(2 ** 31) };
      await this.judge({ ...job, setup, seats: [hurried, hurried] }, signal);
    }
  }

  private async judge({ setup, seats }: GameJob, signal: AbortSignal): Promise<Checked> {
    const { game, data, bots } = this.resolved;
    checkUnchanged(bots.flatMap(changedFiles));
    const seatedBots = seats.map((each) => ({
      launch: withOption(this.launches.get(each.bot) as Launch, each),
      settings: each.settings,
      name: each.name,
      hash: game.logic
        ? undefined
        : bots.find(({ hash, kind }) => hash === each.bot && kind === "node")?.hash,
    }));
    const checked = await this.games.play({ game, setup: { ...setup, data }, seatedBots, signal });
    for (const { position, time } of checked.outcome.record)
      if (time >= 0) this.started.add(seats[position].bot);
    return checked;
  }
}
