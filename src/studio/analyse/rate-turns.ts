/** Rates each turn of a game against the one that a bot would have played. */
import { InputError, type Seat } from "../../game.ts";
import type { Recording } from "../../games/view/game-view.ts";
import type { Budget, Opinion } from "../../runtime/advice.ts";
import type { Advice, Adviser } from "../advice/adviser.ts";
import type { Line, RatedTurn } from "../page/analysis.ts";
import { firstStepOf } from "../page/playback.ts";

/** By how much the default bot's turn must be better to be shown in place of the given bot's. */
const CLEARLY_BETTER = 0.02;
/** How many of each side's worst turns get a second look, and with how many times the nodes. */
const SUSPECTS = 6;
const SECOND_LOOK = 5;

export type ReviewedRecording = Recording & Required<Pick<Recording, "positions" | "review">>;

export const canBeRated = (recording: Recording): recording is ReviewedRecording =>
  recording.positions !== undefined && recording.review !== undefined;

interface PlayedTurn {
  readonly round: number;
  readonly seat: Seat;
  readonly step: number;
  readonly position: string;
}

export interface RatingOptions {
  readonly adviser: Adviser;
  /** For each position. */
  readonly nodes: number;
  /** Hears what share of the game is done. */
  readonly onProgress?: (share: number) => void;
}

function turnsOf(recording: ReviewedRecording): PlayedTurn[] {
  const { stepCount, positions, review } = recording;
  const turns: PlayedTurn[] = [];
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

/** Rates turns on demand, and thinks about each position once. */
class Rating {
  private readonly advice: Promise<Advice>[] = [];

  constructor(
    private readonly recording: ReviewedRecording,
    private readonly turns: readonly PlayedTurn[],
    private readonly adviser: Adviser,
    private readonly budget: Budget,
  ) {}

  adviceAt(index: number): Promise<Advice> {
    const { adviser, budget } = this;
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
    const outlook = await this.adviser.foresee(opinion, this.budget);
    return { steps: opinion.steps, reply: outlook.reply, chance: Math.min(winChance, chanceOf(outlook)) };
  }

  async rate(index: number): Promise<RatedTurn> {
    const { round, seat, step } = this.turns[index];
    const next: PlayedTurn | undefined = this.turns[index + 1];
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
export async function rateTurns(recording: ReviewedRecording, options: RatingOptions): Promise<RatedTurn[]> {
  const { adviser, nodes, onProgress } = options;
  const turns = turnsOf(recording);
  const indices = [...turns.keys()].slice(0, recording.ending ? undefined : -1);
  if (indices.length === 0) return [];
  // The two looks take about as long as each other.
  const look = async (rating: Rating, chosen: readonly number[], before: number): Promise<RatedTurn[]> => {
    let doneCount = 0;
    const count = <Value>(value: Value): Value => {
      onProgress?.(before + ++doneCount / (4 * chosen.length));
      return value;
    };
    const advised = chosen.map((index) => rating.adviceAt(index).then(count));
    const rated = chosen.map((index) => rating.rate(index).then(count));
    return (await Promise.all([Promise.all(rated), ...advised]))[0];
  };

  const quick = new Rating(recording, turns, adviser, { nodes });
  // The adviser judges a bot by its first position, and a bot may play its opening by hand.
  await quick.adviceAt(turns.length >> 1);
  const rated = await look(quick, indices, 0);

  // Among fifty turns, some look bad by the search's luck alone.
  const byLoss = indices
    .filter((index) => rated[index].loss > 0)
    .sort((a, b) => rated[b].loss - rated[a].loss);
  const suspects = [0, 1].flatMap((seat) =>
    byLoss.filter((index) => turns[index].seat === seat).slice(0, SUSPECTS),
  );
  const careful = new Rating(recording, turns, adviser, { nodes: SECOND_LOOK * nodes });
  const checked = await look(careful, suspects, 0.5);
  return rated.map((turn, index) => checked[suspects.indexOf(index)] ?? turn);
}
