import { createHash } from "node:crypto";
import { InputError } from "../game.ts";
import {
  changedFiles,
  installBot,
  type Launch,
  type Outcome,
  playMatch,
  removeFolder,
  type SeatReport,
  scratchFolder,
} from "../judger/index.ts";
import { seatLog } from "../judger/summary.ts";
import type { Cast, Contender, GameJob, PlayedGame } from "./jobs.ts";
import type { GameRecord, Troubles } from "./records.ts";

/** In a command line, stands for the deck that the bot is to play. */
const DECK_PLACEHOLDER = "{deck}";
const MAX_REASON_CHARACTERS = 200;

function troublesOf({ fault, notes, refused }: SeatReport): Partial<Troubles> {
  const counts: Troubles = {
    crashes: Number(fault !== undefined && fault.kind !== "timeout"),
    timeouts: Number(fault?.kind === "timeout"),
    rescues: notes.filter(({ kind }) => kind === "rescue").length,
    refused,
  };
  return Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));
}

function summarise({ pair, leg, setup, seats }: GameJob, outcome: Outcome): PlayedGame {
  const { winner, scores, reason } = outcome.result;
  const [first, second] = seats;
  const troubles = outcome.seats.map(troublesOf);
  const isClean = troubles.every((counts) => Object.keys(counts).length === 0);
  const hasDecks = seats.some(({ settings }) => settings.deck);
  const record: GameRecord = {
    pair,
    leg,
    bots: [first.name, second.name],
    winner,
    scores: [...scores],
    reason: reason.slice(0, MAX_REASON_CHARACTERS),
    seed: setup.seed,
    decks: hasDecks ? [first.settings.deck ?? null, second.settings.deck ?? null] : undefined,
    troubles: isClean ? undefined : [troubles[0], troubles[1]],
    fingerprint: createHash("sha256").update(outcome.replay).digest("hex").slice(0, 16),
  };
  if (isClean) return { record };
  const logs = outcome.seats.map(
    (report, seat) => `=== bot ${seat}: ${seats[seat].name}\n${seatLog(report)}`,
  );
  const replay = Buffer.from(outcome.replay).toString("base64");
  return { record, evidence: { replay, log: [reason, ...logs].join("\n\n") } };
}

function withDeck(launch: Launch, { name, settings: { deck } }: Contender): Launch {
  if (!("args" in launch) || !launch.args.some((arg) => arg.includes(DECK_PLACEHOLDER))) return launch;
  if (!deck) throw new InputError(`The command of ${name} has ${DECK_PLACEHOLDER}. Fill it with --deck.`);
  return { ...launch, args: launch.args.map((arg) => arg.replaceAll(DECK_PLACEHOLDER, deck)) };
}

/** A run's bots, installed on this machine. The local runner and a worker both play through it. */
export class Stage {
  private readonly cast: Cast;
  private readonly launches: ReadonlyMap<string, Launch>;
  private readonly folder: string;
  /** The hashes of the bots that have answered in some game. */
  private readonly started = new Set<string>();

  private constructor(cast: Cast, launches: ReadonlyMap<string, Launch>, folder: string) {
    this.cast = cast;
    this.launches = launches;
    this.folder = folder;
  }

  static async install(cast: Cast): Promise<Stage> {
    const launches = new Map<string, Launch>();
    const parent = scratchFolder();
    try {
      for (const bot of cast.bots) {
        if (!launches.has(bot.hash)) launches.set(bot.hash, await installBot(bot, { ...cast, parent }));
      }
    } catch (error) {
      removeFolder(parent);
      throw error;
    }
    return new Stage(cast, launches, parent);
  }

  /** Frees the disk, for a process that outlives the run. */
  uninstall(): void {
    removeFolder(this.folder);
  }

  async play(job: GameJob, signal: AbortSignal): Promise<PlayedGame> {
    return summarise(job, await this.outcome(job, signal));
  }

  /** Throws an InputError if a bot cannot start, since such a game says nothing of its strength. */
  async outcome({ setup, seats }: GameJob, signal: AbortSignal): Promise<Outcome> {
    const { game, data, bots } = this.cast;
    const [changed] = bots.flatMap(changedFiles);
    if (changed) {
      throw new InputError(
        `${changed} is missing, or is not what it was when the run began. A command line runs in place, ` +
          "so leave its files alone during a run, or give the bot as a zip.",
      );
    }
    const entrants = seats.map((contender) => ({
      launch: withDeck(this.launches.get(contender.bot) as Launch, contender),
      settings: contender.settings,
    }));
    const outcome = await playMatch({ game, setup: { ...setup, data }, entrants, signal });
    for (const [seat, { name, bot }] of seats.entries()) {
      const { fault, stderrTail } = outcome.seats[seat];
      if (outcome.record.some(({ position, time }) => position === seat && time >= 0)) this.started.add(bot);
      if (fault && (fault.kind === "start" || !this.started.has(bot))) {
        throw new InputError(
          `${name} cannot start, so it is not rated: it ${fault.message}\n${stderrTail}`.trim(),
        );
      }
    }
    return outcome;
  }
}
