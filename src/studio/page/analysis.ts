/** What `analyse` found in a game. The terminal and the page both show it. */
import type { Seat } from "../../game.ts";
import type { Plan, Recording, Series } from "../../games/view/game-view.ts";

const WORST_COUNT = 3;
/** Anything less would be shown as 0% or "<1%". */
const LEAST_LOSS = 0.01;

/** A turn, with the mover's chance of winning after it and the answer that the bot expects. */
export interface Line {
  readonly steps: Plan;
  readonly chance: number;
  /** Missing if the turn ends the game. */
  readonly reply?: Plan;
  /** It is the default bot's, in an analysis by another. */
  readonly isDefaultBots?: boolean;
}

export interface RatedTurn {
  readonly round: number;
  readonly seat: Seat;
  /** The turn's first. */
  readonly step: number;
  /** The mover's before the turn, from 0 to 1. */
  readonly winChance: number;
  /** How much of it the turn gave away. */
  readonly loss: number;
  readonly played: Line;
  readonly preferred: Line;
  /** The two lead to the same position. */
  readonly isSame: boolean;
  /** The mover crashed, ran out of time or gave up in this turn. */
  readonly isForfeit: boolean;
}

export interface Analysis {
  /** Whose plans these are. Missing for the default bot. */
  readonly bot?: string;
  /** In English, and in the page's phrases: what the default bot did in place of the user's. */
  readonly notice?: string;
  /** A turn that is cut off is left out. */
  readonly turns: readonly RatedTurn[];
}

export function percent(chance: number): string {
  const rounded = Math.round(100 * chance);
  if (rounded === 100 && chance < 1) return ">99%";
  return rounded === 0 && chance > 0 ? "<1%" : `${rounded}%`;
}

/** The worst first. */
export const worstTurns = ({ turns }: Analysis, seat: Seat): RatedTurn[] =>
  turns
    .filter((turn) => turn.seat === seat && turn.loss >= LEAST_LOSS)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, WORST_COUNT);

/** Where the page opens: at the game's worst turn. */
export const openingStep = ({ turns }: Analysis): number =>
  [...turns].sort((a, b) => b.loss - a.loss)[0]?.step ?? 0;

/** Adds the chance of winning to the chart. It holds from a turn's start until the turn is over. */
export function withChances(recording: Recording, analysis: Analysis | undefined): Recording {
  const last = analysis?.turns.at(-1);
  if (!analysis || !last) return recording;
  const byRound = new Map(analysis.turns.map((turn) => [turn.round, turn]));
  const chances: Series = {
    label: { en: "Chance to win", zh: "胜率" },
    isChance: true,
    pins: [...worstTurns(analysis, 0), ...worstTurns(analysis, 1)],
    valueAt(step, seat) {
      const isEnd = recording.ending && step === recording.stepCount - 1;
      const turn = isEnd ? undefined : byRound.get(recording.roundAt(step));
      const chance = turn?.winChance ?? last.played.chance;
      return seat === (turn ?? last).seat ? chance : 1 - chance;
    },
  };
  return { ...recording, series: [chances, ...recording.series] };
}
