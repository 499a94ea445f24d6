/** Rates each turn of a game against the one that a bot would have played. */
import { InputError, type Seat } from "../../game.ts";
import type { Recording } from "../../games/view/game-view.ts";
import type { Budget, Opinion } from "../../runtime/advice.ts";
import type { Advice, Adviser } from "../advice/adviser.ts";
import type { Line, RatedTurn } from "../page/analysis.ts";
import { firstStepOf } from "../page/playback.ts";

/** By how much the default bot's turn must be better to be shown in place of the given bot's. */
const CLEARLY_BETTER = 0.02;

export type ReviewedRecording = Recording & Required<Pick<Recording, "positions" | "review">>;

export const canBeRated = (recording: Recording): recording is ReviewedRecording =>
  recording.positions !== undefined && recording.review !== undefined;

interface Turn {
  readonly round: number;
  readonly seat: Seat;
  readonly step: number;
  readonly position: string;
}

export interface RatingOptions {
  readonly adviser: Adviser;
  /** For each position. */
  readonly budget: Budget;
  /** Hears what share of the game is done. */
  readonly onProgress?: (share: number) => void;
}

function turnsOf(recording: ReviewedRecording): Turn[] {
  const { stepCount, positions, review } = recording;
  const turns: Turn[] = [];
  for (let step = 0; step < stepCount && positions.isOpen(step); ) {
    const round = recording.roundAt(step);
    turns.push({ round, seat: review.moverAt(step), step, position: positions.text(step) });
    step = firstStepOf(recording, round + 1);
  }
  return turns;
}

function chanceOf({ chance }: { readonly chance?: number }): number {
  if (chance !== undefined) return chance;
  throw new InputError("The bot did not get far enough to rate a position. Raise --nodes.");
}

class Rating {
  private readonly recording: ReviewedRecording;
  private readonly options: RatingOptions;
  private readonly turns: readonly Turn[];
  private readonly advice: Promise<Advice>[] = [];

  constructor(recording: ReviewedRecording, options: RatingOptions) {
    this.recording = recording;
    this.options = options;
    this.turns = turnsOf(recording);
  }

  async rateAll(): Promise<RatedTurn[]> {
    const { turns, recording, options } = this;
    const count = recording.ending ? turns.length : turns.length - 1;
    if (count <= 0) return [];
    // The adviser judges a bot by its first position, and a bot may play its opening by hand.
    const advised = [turns.length >> 1, ...turns.keys()].map((index) => this.adviceAt(index));
    const rated = Array.from({ length: count }, (_, index) => this.rate(index));
    let doneCount = 0;
    const jobs = [...advised, ...rated];
    await Promise.all(jobs.map((job) => job.then(() => options.onProgress?.(++doneCount / jobs.length))));
    return Promise.all(rated);
  }

  private adviceAt(index: number): Promise<Advice> {
    const { adviser, budget } = this.options;
    const { position, round } = this.turns[index];
    this.advice[index] ??= adviser.advise(position, budget).catch((error) => {
      throw error instanceof InputError ? new InputError(`In round ${round}, ${error.message}`) : error;
    });
    return this.advice[index];
  }

  /** The last turn is rated by the result, and any other by the opponent's chance after it. */
  private async playedAt(index: number): Promise<Line> {
    const { review, ending } = this.recording;
    const { step, seat } = this.turns[index];
    const steps = review.played(step);
    if (index === this.turns.length - 1) return { steps, chance: Number(ending?.winner === seat) };
    const next = await this.adviceAt(index + 1);
    return { steps, chance: 1 - chanceOf(next), reply: next.steps };
  }

  /** It gets the same test as the played turn, a search from the other side, since a search overrates its own choice. */
  private async lineOf(opinion: Opinion, winChance: number): Promise<Line> {
    const outlook = await this.options.adviser.foresee(opinion, this.options.budget);
    return { steps: opinion.steps, reply: outlook.reply, chance: Math.min(winChance, chanceOf(outlook)) };
  }

  private async rate(index: number): Promise<RatedTurn> {
    const { round, seat, step } = this.turns[index];
    const next: Turn | undefined = this.turns[index + 1];
    const [advice, played] = await Promise.all([this.adviceAt(index), this.playedAt(index)]);
    const winChance = chanceOf(advice);
    const isPlayed = ({ after }: Opinion): boolean =>
      "position" in after && after.position === next?.position;
    let preferred = isPlayed(advice) ? played : await this.lineOf(advice, winChance);

    // A bot cannot point out a mistake that it would make too.
    const toBeat = Math.max(played.chance, preferred.chance) + CLEARLY_BETTER;
    if (advice.second && winChance > toBeat && !isPlayed(advice.second)) {
      const second = await this.lineOf(advice.second, winChance);
      if (second.chance > toBeat) preferred = { ...second, isDefaultBots: true };
    }
    const loss = Math.max(0, preferred.chance - played.chance);
    const isForfeit = !next && played.chance === 0 && this.recording.ending?.isForfeit === true;
    return { round, seat, step, winChance, loss, played, preferred, isSame: preferred === played, isForfeit };
  }
}

/** Throws an InputError if the bot fails. */
export const rateTurns = (recording: ReviewedRecording, options: RatingOptions): Promise<RatedTurn[]> =>
  new Rating(recording, options).rateAll();
