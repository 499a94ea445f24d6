/** The one interface through which `train` knows a game. Each thread has a Trainee of its own. */

export interface TraineeSetup {
  /** The text of the project's data file. */
  readonly data?: string;
  /** Numbers the threads from 0. */
  readonly thread: number;
  readonly seed: number;
}

export interface Knowledge {
  readonly weights: Float64Array;
  /** How many games went into them. */
  readonly games: number;
}

export interface Lesson {
  /** How many to play. */
  readonly games: number;
  /** How many games the weights have learnt from so far: in all, and in this run. */
  readonly gamesInAll: number;
  readonly gamesInRun: number;
}

export interface Trainee {
  /** Throws an InputError if the bot could not play with this content of model.json. */
  checkModel(model: unknown): void;
  /** What a model knows about the features as they are now. Without a model, weights that know nothing. */
  readModel(model?: unknown): Knowledge;
  toModel(knowledge: Knowledge): unknown;
  /** Shared memory that begins with the weights, for all threads to learn into. */
  share(weights: Float64Array, threads: number): Float64Array;
  join(shared: Float64Array): void;
  /** Adds a replay to what it learns from. If it cannot be read, returns a message that names the file. */
  addReplay(file: string): string | undefined;
  /** Learns by self-play. */
  learn(lesson: Lesson): void;
  /** Plays both seats of one game, with `nodes` to search in a turn. Returns the wins of the first weights. */
  playPair(first: Float64Array, second: Float64Array, nodes: number): number;
}
