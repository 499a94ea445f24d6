import { withUnknownFiles } from "../bots/frozen.ts";
import type { PairJob, PlayedGame } from "./play/jobs.ts";
import type { GameRecord, PairRecord } from "./play/records.ts";
import { type Run, SpoiledGames } from "./run.ts";
import { rulesHash, shortHash } from "./storage/hashes.ts";
import { findResults, ResultsFile, type ResultsPlace } from "./storage/results-file.ts";
import type { Identity } from "./storage/results-format.ts";

/** A series of pairs, numbered from 0, and what is made of their results. */
export interface Schedule {
  readonly pairs: number;
  /** Undefined if the pair cannot be planned until all those before it have been weighed. */
  plan(pair: number): PairJob | undefined;
  /** Hears of every game, stored or new. */
  count(game: GameRecord): void;
  /** Hears of whole pairs in the order of their numbers, so that short games do not count first. */
  weigh(pair: PairRecord): void;
  /** Whether the rest of the pairs can be spared. */
  isSettled(): boolean;
  /** A few words for the progress bar. */
  status(): string;
}

export function placeResults(
  { resolved: { game, data, logic }, conditions }: Run,
  series: Pick<Identity, "mode" | "bots" | "games">,
  out: string | undefined,
): ResultsPlace {
  const identity = {
    game: game.name,
    data: data && shortHash(data),
    logic: logic && shortHash(logic.hash, JSON.stringify(logic.config ?? {})),
    conditions,
    ...series,
  };
  return findResults({ ...identity, rules: rulesHash() }, out);
}

/** Feeds a schedule its games in order, and hands out those that are still missing. */
export class GameOrder {
  played = 0;
  private weighed = 0;
  private planned = 0;
  private readonly schedule: Schedule;
  private readonly unweighed = new Map<number, GameRecord[]>();

  constructor(schedule: Schedule) {
    this.schedule = schedule;
  }

  enter(game: GameRecord): void {
    const { schedule, unweighed } = this;
    this.played++;
    schedule.count(game);
    const legs = unweighed.get(game.pair) ?? [];
    legs[game.leg] = game;
    unweighed.set(game.pair, legs);
    for (;;) {
      const next = unweighed.get(this.weighed);
      if (!next?.[0] || !next[1] || schedule.isSettled()) return;
      unweighed.delete(this.weighed++);
      schedule.weigh(next);
    }
  }

  isComplete(): boolean {
    return this.schedule.isSettled() || this.weighed >= this.schedule.pairs;
  }

  nextJob(): PairJob | undefined {
    this.planned = Math.max(this.planned, this.weighed);
    while (this.planned < this.schedule.pairs) {
      const missing = this.schedule
        .plan(this.planned)
        ?.filter(({ pair, leg }) => !this.unweighed.get(pair)?.[leg]);
      if (!missing) return undefined;
      this.planned++;
      if (missing.length > 0) return missing;
    }
    return undefined;
  }
}

/** Plays what a results file still lacks of a schedule. Returns how many games it already had. */
export async function playSchedule(run: Run, schedule: Schedule, place: ResultsPlace): Promise<number> {
  const { runner, progress } = run;
  const { path, identity } = place;
  const file = new ResultsFile(place, run.resolved, progress.tell);
  const order = new GameOrder(schedule);
  try {
    for (const game of await file.open(identity)) order.enter(game);
    const reused = order.played;
    progress.tell(reused > 0 ? `Reusing the ${reused} games in ${path}` : `Saving the games in ${path}`);

    const settled = new AbortController();
    const signal = AbortSignal.any([run.signal, settled.signal]);
    const onGame = (played: PlayedGame): void => {
      if (played.spoilsEarlier) {
        file.takeBack();
        progress.tell(`A warm game failed its check. Playing the last ${order.played - reused} games again.`);
        order.played = 0;
        throw new SpoiledGames();
      }
      file.add(played);
      order.enter(played.record);
      progress.update(order.played, schedule.status());
      if (schedule.isSettled()) settled.abort();
    };
    const isOver = (): boolean => signal.aborted || order.isComplete();
    if (!isOver()) progress.start(order.played, 2 * schedule.pairs);
    while (!isOver()) await runner.run({ next: () => order.nextJob(), onGame, signal });
    return reused;
  } finally {
    progress.stop();
    if (order.played > 0 && !order.isComplete()) {
      const canGoOn = withUnknownFiles(run.resolved).length === 0;
      const advice = canGoOn ? " The same command goes on from there." : "";
      progress.tell(`Stopped with ${order.played} games saved.${advice}`);
    }
    await file.close();
  }
}
