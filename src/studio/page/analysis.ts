/** What `analyse` found in a game. The terminal and the page both show it. */
import type { Plan, Recording, Series } from "../../games/view/game-view.ts";
import type { Label } from "../../games/view/language.ts";
import { ANALYSIS_WORDS } from "./analysis-words.ts";

const WORST_COUNT = 3;
/** Anything less would be shown as 0% or "<1%". */
const LEAST_LOSS = 0.01;

/** A turn, with the mover's chance of winning after it and the answer that the search expects. */
export interface Line {
  readonly steps: Plan;
  readonly chance: number;
  /** Missing if the turn ends the game, or luck decides where it leads. */
  readonly reply?: Plan;
  /** It is the kit's own, in an analysis for a bot that would play another. */
  readonly isDefaultBots?: boolean;
}

/** A turn beside the best one that was found. */
export interface Verdict {
  readonly round: number;
  readonly seat: number;
  /** What each search was given. */
  readonly nodes: number;
  /** Each seat's before the turn, from 0 to 1. */
  readonly chances: readonly number[];
  /** How much of its own the mover gave away. */
  readonly loss: number;
  readonly played: Line;
  readonly preferred: Line;
  /** The two are one. */
  readonly isSame: boolean;
  /** The mover crashed, ran out of time or gave up in this turn. */
  readonly isForfeit: boolean;
  /** What the bot under test plays there now, if it is neither of the two. Only the worst turns have it. */
  readonly own?: Line;
  /** Where the bot under test plays badly there today: the nodes with which it does, and what that costs. */
  readonly repeat?: Pick<Verdict, "nodes" | "loss">;
  /** What the bot under test did there in place of answering, in words that follow its name. */
  readonly fault?: string;
}

export interface RatedTurn extends Verdict {
  /** The turn's first, and the one after its last. */
  readonly step: number;
  readonly endStep: number;
}

export interface Analysis {
  /** The bot under test, if any. */
  readonly bot?: string;
  /** Why the bot that was named is not under test. */
  readonly notice?: Label;
  /** What each search was given at first. */
  readonly nodes: number;
  /** A turn that is cut off is left out. */
  readonly turns: readonly RatedTurn[];
}

export function percent(chance: number): string {
  const rounded = Math.round(100 * chance);
  if (rounded === 100 && chance < 1) return ">99%";
  return rounded === 0 && chance > 0 ? "<1%" : `${rounded}%`;
}

export const byLoss = (a: Verdict, b: Verdict): number => b.loss - a.loss;

export const isBad = ({ loss }: Verdict): boolean => loss >= LEAST_LOSS;

/** The worst first. */
export const worstTurns = ({ turns }: Pick<Analysis, "turns">, seat: number): RatedTurn[] =>
  turns
    .filter((turn) => turn.seat === seat && isBad(turn))
    .sort(byLoss)
    .slice(0, WORST_COUNT);

/** The worst turn of those who did not win. */
export const decidingTurn = ({ turns }: Analysis, winner?: number | null): RatedTurn | undefined =>
  turns.filter((turn) => turn.seat !== winner && isBad(turn)).sort(byLoss)[0];

/** Where the page opens: at the turn that the list of games names. */
export const openingStep = (analysis: Analysis, winner?: number | null): number =>
  (decidingTurn(analysis, winner) ?? decidingTurn(analysis))?.step ?? 0;

/** The turn that is being played at a step. */
export function turnAt({ turns }: Analysis, step: number): RatedTurn | undefined {
  return turns.find((turn) => turn.step <= step && step < turn.endStep);
}

/** The lines that `others` lacks. One that is there twice counts twice. */
export function unshared(lines: readonly string[], others: readonly string[]): boolean[] {
  const left = [...others];
  return lines.map((line) => !left.includes(line) || left.splice(left.indexOf(line), 1).length === 0);
}

/** If a turn has nothing that the better one lacks, the lines that it left undone. */
export function leftUndone(played: readonly string[], better: readonly string[]): string[] {
  if (unshared(played, better).includes(true)) return [];
  const isMissing = unshared(better, played);
  return better.filter((_, index) => isMissing[index]);
}

/** Adds the chance of winning to the chart. It holds from a turn's start until the next one's. */
export function withChances(recording: Recording, analysis: Analysis | undefined): Recording {
  if (!analysis || analysis.turns.length === 0) return recording;
  const { turns } = analysis;
  const { ending, stepCount, seatCount } = recording;
  const chances: Series = {
    label: ANALYSIS_WORDS.chance,
    isChance: true,
    pins: Array.from({ length: seatCount }, (_, seat) => worstTurns(analysis, seat)).flat(),
    valueAt(step, seat) {
      const turn = turns.findLast((each) => each.step <= step) ?? turns[0];
      if (!ending || step < stepCount - 1 || step === turn.step) return turn.chances[seat];
      return ending.winner === null ? 1 / Math.max(2, seatCount) : Number(ending.winner === seat);
    },
  };
  return { ...recording, series: [chances, ...recording.series] };
}
