/** Chooses the games that the smoke test plays. */
import type { Launch } from "../bots/launch.ts";
import type { Game, LongGame, Pace } from "../game.ts";

export const QUICK_MS = 30;
/** A long game skips no round in this share of its time, so one slow turn cannot make it hurry. */
const UNHURRIED_SHARE = 0.5;
/** Even the slowest bot plays an early, a middle and the last round. */
const FEWEST_TURNS = 5;
/** The time of a long game that can skip rounds, and of one that cannot. */
const LONG_SECONDS = { quick: 8, full: 300 };
const SELF_PLAY_SECONDS = { quick: 40, full: Infinity };

/** Who sits where. */
export interface Seating {
  readonly seats: number;
  /** The only seat that the bot can play. */
  readonly seat?: number;
  /** Takes all other seats. Without one, the bot does. */
  readonly opponent?: { readonly text: string; readonly launch: Launch };
  /** The value of --logic. */
  readonly logic?: string;
}

export interface TrialPlan {
  readonly seat: number;
  /** Without it the bot is told nothing, and thinks as long as it would on the server. */
  readonly thinkMs?: number;
  /** No turn starts after this long. A game that is kept going skips rounds instead. */
  readonly seconds: number;
  /** The game is there to reach the late rounds. */
  readonly isLong?: boolean;
  readonly opponent: Seating["opponent"];
}

/** How far a plan's game got. */
export interface Progress extends TrialPlan {
  /** That of the bot's last turn. */
  readonly round: number;
  readonly isFinished: boolean;
}

/** Only the kit's own rules can keep a game going. */
export const longGameOf = (game: Game): LongGame | undefined => (game.logic ? undefined : game.longGame);

const seatsOf = ({ seats, seat }: Seating): number[] =>
  seat === undefined ? [...new Set([0, 1 % seats])] : [seat];

/** Games by the real rules. Thinking little reaches a win or a loss; the real clock shows time and memory. */
export function plainPlans(seating: Seating, isFull: boolean): TrialPlan[] {
  const { opponent } = seating;
  const seats = seatsOf(seating);
  if (isFull) return seats.map((seat) => ({ seat, seconds: Infinity, opponent }));
  return [
    ...seats.map((seat) => ({ seat, thinkMs: QUICK_MS, seconds: 5, opponent })),
    { seat: seats[seats.length - 1], seconds: 8, opponent },
  ];
}

/** The games for the rounds that the `played` ones did not reach. */
export function longPlans(
  game: Game,
  seating: Seating,
  isFull: boolean,
  played: readonly Progress[],
): TrialPlan[] {
  const mode = isFull ? "full" : "quick";
  const plan = { isLong: true, thinkMs: isFull ? undefined : QUICK_MS };
  const seats = seatsOf(seating);
  const longGame = longGameOf(game);
  const builtIn = game.smokeOpponent;
  if (longGame) {
    const opponent = builtIn === undefined ? undefined : { text: builtIn, launch: { builtIn } };
    return seats
      .slice(0, game.seatsAreAlike ? 1 : undefined)
      .filter((seat) => !played.some((each) => each.seat === seat && each.round >= longGame.lastRound(seat)))
      .map((seat) => ({ ...plan, seat, seconds: LONG_SECONDS[mode], opponent }));
  }
  // No opponent holds out longer than the bot itself, if it can take the other seats.
  const opponent = seating.seat === undefined ? undefined : seating.opponent;
  if (played.some((each) => each.isFinished && each.opponent === opponent)) return [];
  return [{ ...plan, seat: seats[0], seconds: SELF_PLAY_SECONDS[mode], opponent }];
}

/** Spreads the turns that a slow bot has time for over the rounds that are left. It ends on `lastRound`. */
export function paceOf({ seat, seconds }: TrialPlan, lastRound: number, now = () => performance.now()): Pace {
  const budgetMs = seconds * 1000;
  let startedAt: number | undefined;
  let [turns, previous] = [0, 0];
  return (mover, round) => {
    if (mover !== seat) return round;
    startedAt ??= now();
    const usedMs = now() - startedAt;
    const turnsLeft =
      usedMs < budgetMs * UNHURRIED_SHARE
        ? Infinity
        : Math.max(1, FEWEST_TURNS - turns, Math.floor(((budgetMs - usedMs) * turns) / usedMs));
    turns++;
    previous = Math.max(round, previous + Math.floor((lastRound - previous) / turnsLeft));
    return previous;
  };
}
