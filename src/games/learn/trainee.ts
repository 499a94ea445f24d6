/**
 * How `train` knows a game. Trainees play in threads or on workers, keep nothing from one call to the next that could
 * change a result, and hand back examples. One learner then learns from them all. Every argument is plain data.
 */
import type { Forecast } from "../../network/calibration.ts";
import type { Spreads } from "../../network/first-weights.ts";
import type { Shape, Weights } from "../../network/layout.ts";
import type { Example, Schedule } from "../../network/learner.ts";

/** What the project's file with the features exports. */
export type Source = Readonly<Record<string, unknown>>;

export interface TraineeSetup {
  readonly source: Source;
  /** The source whose features the opponent of a pair uses. */
  readonly opponentSource: Source;
  /** The text of the project's data file. */
  readonly data?: string;
  /** A call that may take long adds to this now and then, or it counts as stuck. */
  readonly beats?: Int32Array;
}

/** The exports of the module that a game's `training` names. */
export interface TraineeModule {
  /** Undefined if the source does not learn. */
  shapeOfSource(source: Source): Shape | undefined;
  createTrainee(setup: TraineeSetup): Trainee;
}

/** How a game is best learnt. */
export interface Profile {
  readonly shape: Shape;
  /** For a new model. */
  readonly width: number;
  readonly spreads: Spreads;
  readonly scales: Weights["scales"];
  readonly schedule: Schedule;
  /** Enough for about a quarter of a second. */
  readonly gamesPerLesson: number;
}

/** One game to learn from: self-play from the start, unless it names a replay. */
export interface GameOrder {
  /** The recorded game itself. */
  readonly follow?: string;
  /** Self-play from one of its positions. */
  readonly startFrom?: string;
}

export interface Lesson {
  readonly weights: Weights;
  readonly games: readonly GameOrder[];
  /** How many games the weights have learnt from. */
  readonly gamesInAll: number;
  readonly seed: number;
  /** A game whose moves take long is cut short after this time. */
  readonly ms: number;
  /** The share of games with the bot's own deck, if the user has set it. */
  readonly ownDeck?: number;
}

export interface Experience {
  readonly examples: readonly Example[];
  /** Only from a game whose chance of winning is fitted. */
  readonly forecasts: readonly Forecast[];
}

/** One opening, played from both seats. */
export interface Pairing {
  readonly weights: Weights;
  /** Undefined for the bot that has no model. */
  readonly opponent: Weights | undefined;
  /** For the plot, which needs many games more than good ones. */
  readonly isQuick: boolean;
  readonly seed: number;
}

export interface Trainee {
  profile(): Profile;
  /** Why a file cannot be learnt from, in a sentence that names it. */
  faultOfReplay(file: string): string | undefined;
  play(lesson: Lesson): Experience;
  /** The points of `weights`, from 0 to 2 in halves. */
  playPair(pairing: Pairing): number;
}
