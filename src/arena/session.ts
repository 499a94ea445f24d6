import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Cast, PairJob, PlayedGame, Runner } from "./jobs.ts";
import type { GameRecord, PairRecord } from "./records.ts";
import { ResultsFile } from "./results-file.ts";
import { headerLine, type Identity } from "./results-format.ts";
import type { Conditions } from "./schedule.ts";

const DEFAULT_FOLDER = "results";

export interface Progress {
  start(title: string, played: number, total: number): void;
  update(played: number, status: string): void;
  /** Shows a line beside the bar. */
  tell(line: string): void;
  stop(): void;
}

/** What the arena, the tuner and the deck ranking all need from their caller. */
export interface Venue {
  readonly cast: Cast;
  readonly conditions: Conditions;
  readonly runner: Runner;
  readonly progress: Progress;
  /** Ends the run early. What was played stays in the results file. */
  readonly signal: AbortSignal;
}

/** A series of pairs, numbered from 0, and what is made of their results. */
export interface Course {
  readonly identity: Pick<Identity, "mode" | "bots" | "games">;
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

export const shortHash = (text: string): string =>
  createHash("sha256").update(text).digest("hex").slice(0, 12);

/** Feeds a course its games in order, and hands out those that are still missing. */
class Ledger {
  played = 0;
  private weighed = 0;
  private planned = 0;
  private readonly course: Course;
  private readonly unweighed = new Map<number, GameRecord[]>();

  constructor(course: Course) {
    this.course = course;
  }

  enter(game: GameRecord): void {
    const { course, unweighed } = this;
    this.played++;
    course.count(game);
    const legs = unweighed.get(game.pair) ?? [];
    legs[game.leg] = game;
    unweighed.set(game.pair, legs);
    for (;;) {
      const next = unweighed.get(this.weighed);
      if (!next?.[0] || !next[1] || course.isSettled()) return;
      unweighed.delete(this.weighed++);
      course.weigh(next);
    }
  }

  isComplete(): boolean {
    return this.course.isSettled() || this.weighed >= this.course.pairs;
  }

  nextJob(): PairJob | undefined {
    this.planned = Math.max(this.planned, this.weighed);
    while (this.planned < this.course.pairs) {
      const missing = this.course
        .plan(this.planned)
        ?.filter(({ pair, leg }) => !this.unweighed.get(pair)?.[leg]);
      if (!missing) return undefined;
      this.planned++;
      if (missing.length > 0) return missing;
    }
    return undefined;
  }
}

/**
 * Plays what a results file still lacks of a course, and returns the file's path. By default the file is
 * named after the bots and settings, so the same command goes on with it and an edited bot starts afresh.
 */
export async function playCourse(venue: Venue, course: Course, out: string | undefined): Promise<string> {
  const { cast, conditions, runner, progress } = venue;
  const identity = {
    game: cast.game.name,
    data: cast.data && shortHash(cast.data),
    conditions,
    ...course.identity,
  };
  const path = out ?? join(DEFAULT_FOLDER, `${shortHash(headerLine(identity))}.jsonl`);
  const file = new ResultsFile(path, cast.game.replayExtension);
  const ledger = new Ledger(course);
  try {
    for (const game of await file.open(identity)) ledger.enter(game);

    const settled = new AbortController();
    const signal = AbortSignal.any([venue.signal, settled.signal]);
    const onGame = (played: PlayedGame): void => {
      file.add(played);
      ledger.enter(played.record);
      progress.update(ledger.played, course.status());
      if (course.isSettled()) settled.abort();
    };
    const isOver = (): boolean => signal.aborted || ledger.isComplete();
    if (!isOver()) progress.start(path, ledger.played, 2 * course.pairs);
    while (!isOver()) await runner.run({ next: () => ledger.nextJob(), onGame, signal });
    return path;
  } finally {
    progress.stop();
    if (ledger.played > 0 && !ledger.isComplete()) {
      progress.tell(`Stopped with ${ledger.played} games saved. The same command goes on from there.`);
    }
    await file.close();
  }
}
