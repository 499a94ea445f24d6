import type { PairJob, PlayedGame } from "./play/jobs.ts";
import type { GameRecord, PairRecord } from "./play/records.ts";
import type { Run } from "./run.ts";
import { kitHash, shortHash } from "./storage/hashes.ts";
import { defaultPath, ResultsFile, type ResultsPlace } from "./storage/results-file.ts";
import type { Identity } from "./storage/results-format.ts";

/** A series of pairs, numbered from 0, and what is made of their results. */
export interface Schedule {
  readonly pairs: number;
  /** Undefined if the pair cannot be planned until all those before it have been added. */
  plan(pair: number): PairJob | undefined;
  /** Hears of every game, stored or new. */
  addGame(game: GameRecord): void;
  /** Hears of whole pairs in the order of their numbers, so that short games do not count first. */
  addPair(pair: PairRecord): void;
  /** Whether the rest of the pairs can be spared. */
  isSettled(): boolean;
  /** A few words for the progress bar. */
  status(): string;
}

export function placeResults(
  { resolved: { game, data, logic }, conditions, environment }: Run,
  series: Pick<Identity, "mode" | "bots" | "games" | "margin">,
  out: string | undefined,
): ResultsPlace {
  const identity = {
    game: game.name,
    data: data && shortHash(data),
    logic: logic && shortHash(logic.hash, JSON.stringify(logic.config ?? {})),
    definition: game.definition && shortHash(game.definition.code),
    conditions,
    ...series,
    environment: environment.hash,
    kit: kitHash(),
  };
  return { path: out ?? defaultPath(identity), identity, doubt: environment.doubt };
}

/** Feeds a schedule its games in order, and hands out those that are still missing. */
export class GameOrder {
  played = 0;
  private added = 0;
  private planned = 0;
  private readonly schedule: Schedule;
  private readonly waiting = new Map<number, GameRecord[]>();

  constructor(schedule: Schedule) {
    this.schedule = schedule;
  }

  enter(game: GameRecord): void {
    const { schedule, waiting } = this;
    this.played++;
    schedule.addGame(game);
    const legs = waiting.get(game.pair) ?? [];
    legs[game.leg] = game;
    waiting.set(game.pair, legs);
    for (;;) {
      const next = waiting.get(this.added);
      if (!next?.[0] || !next[1] || schedule.isSettled()) return;
      waiting.delete(this.added++);
      schedule.addPair(next);
    }
  }

  isComplete(): boolean {
    return this.schedule.isSettled() || this.added >= this.schedule.pairs;
  }

  nextJob(): PairJob | undefined {
    this.planned = Math.max(this.planned, this.added);
    while (this.planned < this.schedule.pairs) {
      const missing = this.schedule
        .plan(this.planned)
        ?.filter(({ pair, leg }) => !this.waiting.get(pair)?.[leg]);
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
      const advice = place.doubt ? "" : " The same command goes on from there.";
      progress.tell(`Stopped with ${order.played} games saved.${advice}`);
    }
    file.close();
  }
}
