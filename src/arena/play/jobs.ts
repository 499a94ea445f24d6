/** The work that an arena or a tuning run hands out. All of it survives JSON. */
import type { MatchSetup, PositionTerms } from "../../game.ts";
import type { Settings } from "../../runtime/settings.ts";
import type { GameRecord } from "./records.ts";

/** A bot with its settings. The same bot can enter twice, under two names. */
export interface ArenaBot {
  readonly name: string;
  /** The frozen bot's hash. */
  readonly bot: string;
  readonly settings: Settings;
}

export interface GameJob {
  readonly pair: number;
  readonly leg: 0 | 1;
  readonly setup: Omit<MatchSetup, "data">;
  readonly seats: readonly ArenaBot[];
  /** The saved position whose text is in `setup`. */
  readonly position?: { readonly file: string } & Pick<PositionTerms, "options">;
}

/** The two seat-swapped games of a pair, or the one that an interrupted run still lacks. */
export type PairJob = readonly GameJob[];

export interface PlayedGame {
  readonly record: GameRecord;
  /** The replay and the mind file have been through `pack`. Only a game in which a bot had trouble has a log. */
  readonly kept?: { readonly replay: string; readonly mind: string; readonly log?: string };
}

export interface Work {
  /** Asked as late as possible, so that a tuner's job has its newest values. Undefined after the last. */
  next(): PairJob | undefined;
  /** Called once for each game. If it throws, the work ends. */
  onGame(game: PlayedGame): void;
  /** Drops the games in progress. */
  readonly signal: AbortSignal;
}

/** A way of playing jobs: on this machine, or on a queue's workers. */
export interface Runner {
  /** Resolves once every job has been played or the signal has fired. */
  run(work: Work): Promise<void>;
  close(): Promise<void>;
}

/** Where a run shows how far it is. */
export interface Progress {
  start(played: number, total: number): void;
  update(played: number, status: string): void;
  /** Shows a line beside the bar. */
  tell(line: string): void;
  stop(): void;
}
