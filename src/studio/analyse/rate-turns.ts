/** Rates each turn of a game: all of them quickly, and then the worst with care. */
import pLimit from "p-limit";
import type { PlayedTurn, TurnStart } from "../../games/view/turn-review.ts";
import type { Adviser } from "../advice/adviser.ts";
import type { Response } from "../advice/bot-pool.ts";
import { byLoss, type RatedTurn, type Verdict, worstTurns } from "../page/analysis.ts";
import { Rating } from "./rating.ts";

/** How many of each side's worst turns get a second look, and with how many times the nodes. */
const SUSPECTS = 6;
const SECOND_LOOK = 5;
/** A bot repeats a bad turn if it gives away half as much, or this much, with one of so many smaller budgets. */
const CLEAR_LOSS = 0.05;
const SMALLER_BUDGETS = 2;
/** The position, the two turns, and the bot under test. */
const SEARCHES_A_TURN = 4;
/** Enough to keep every core busy. More would only hold the progress back. */
const TURNS_A_CORE = 2;

export interface RatingOptions {
  /** The kit's own search. */
  readonly reference: Adviser;
  /** The bot under test. */
  readonly tested?: Adviser;
  /** For each position. */
  readonly nodes: number;
  readonly concurrency: number;
  /** Hears what share of the game is done. */
  readonly onProgress?: (share: number) => void;
}

/** About how many searches of `nodes` a game takes. */
export const searchCount = (turns: number, seats: number): number =>
  SEARCHES_A_TURN * (turns + SECOND_LOOK * Math.min(turns, SUSPECTS * seats));

const askBot = (start: TurnStart, { tested, nodes }: RatingOptions): Promise<Response> | undefined =>
  tested?.ask({ position: start.position(), seat: start.seat, nodes });

/** Rates the turn that the bot plays in a position. One that fails there forfeits. */
export async function rateOwnTurn(start: TurnStart, options: RatingOptions): Promise<Verdict> {
  const { opinion, fault } = (await askBot(start, options)) ?? {};
  const attempt = { played: opinion?.steps ?? [], isForfeit: !opinion, own: opinion?.steps };
  return { ...(await new Rating(options.reference, options.nodes).rate(start, attempt)), fault };
}

/** A long search can make up for a bug, so the test of a bad turn gets the most nodes with which the bug shows. */
async function findRepeat(
  start: TurnStart,
  verdict: Verdict,
  options: RatingOptions,
): Promise<Verdict["repeat"]> {
  const { own, preferred } = verdict;
  const enough = Math.min(verdict.loss / 2, CLEAR_LOSS);
  let { nodes } = verdict;
  let loss = own ? preferred.chance - own.chance : preferred.isDefaultBots ? verdict.loss : 0;
  for (let tries = 0; loss < enough && tries < SMALLER_BUDGETS; tries++) {
    nodes = Math.ceil(nodes / SECOND_LOOK);
    ({ loss } = await rateOwnTurn(start, { ...options, nodes }));
  }
  return loss < enough ? undefined : { nodes, loss };
}

async function look(
  turns: readonly PlayedTurn[],
  options: RatingOptions,
  isCareful: boolean,
): Promise<RatedTurn[]> {
  const rating = new Rating(options.reference, options.nodes);
  let doneCount = 0;
  const rate = async (turn: PlayedTurn): Promise<RatedTurn> => {
    const { step, endStep, played, isUnfinished: isForfeit } = turn;
    const { opinion, fault } = (await askBot(turn, options)) ?? {};
    const verdict = await rating.rate(turn, { played, isForfeit, own: opinion?.steps, ratesOwn: isCareful });
    // The two looks take about as long as each other.
    options.onProgress?.((Number(isCareful) + ++doneCount / turns.length) / 2);
    return { ...verdict, step, endStep, fault };
  };
  return pLimit(TURNS_A_CORE * options.concurrency).map(turns, rate);
}

/** Throws an InputError if the kit's search fails. A failure of the bot under test is only marked at its turn. */
export async function rateTurns(turns: readonly PlayedTurn[], options: RatingOptions): Promise<RatedTurn[]> {
  const rated = await look(turns, options, false);

  // Among fifty turns, some look bad by the search's luck alone.
  const ranked = rated.filter(({ loss }) => loss > 0).sort(byLoss);
  const suspects = [...new Set(ranked.map(({ seat }) => seat))]
    .flatMap((seat) => ranked.filter((turn) => turn.seat === seat).slice(0, SUSPECTS))
    .map((turn) => rated.indexOf(turn));
  const careful = { ...options, nodes: SECOND_LOOK * options.nodes };
  const checked = await look(
    suspects.map((index) => turns[index]),
    careful,
    true,
  );
  for (const [at, index] of suspects.entries())
    rated[index] = { ...checked[at], fault: checked[at].fault ?? rated[index].fault };

  const seats = options.tested ? [...new Set(turns.map(({ seat }) => seat))] : [];
  const tryAgain = async (turn: RatedTurn): Promise<void> => {
    const index = rated.indexOf(turn);
    rated[index] = { ...turn, repeat: await findRepeat(turns[index], turn, options) };
  };
  await Promise.all(seats.flatMap((seat) => worstTurns({ turns: rated }, seat)).map(tryAgain));
  return rated;
}
