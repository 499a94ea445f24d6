import type { ProcessLaunch } from "../bots/launch.ts";
import type { Game, MatchResult } from "../game.ts";
import { CUT_SHORT, playMatch, type SeatedBot } from "../judger/match.ts";
import type { SeatReport } from "../judger/outcome.ts";
import { longGameOf, type Progress, paceOf, QUICK_MS, type Seating, type TrialPlan } from "./plans.ts";
import { Usage } from "./usage.ts";

export const SEED = 1;
const SAMPLE_EVERY_MS = 20;

/** One game of the bot against its opponent. */
export interface Trial extends Progress {
  readonly report: SeatReport;
  /** Undefined if the game was stopped before its end. */
  readonly result: MatchResult | undefined;
  /** The referee kept the game from ending early. */
  readonly isKeptGoing: boolean;
  /** The bot was too slow to play each round of such a game. */
  readonly hasSkipped: boolean;
  /** From the start of the process to its first message, if it sent one. */
  readonly startUpMs: number | undefined;
  readonly usage: Usage;
}

/** A long game against itself is the only one of its kind, so what goes wrong in any seat counts. */
function blame(plan: TrialPlan, seats: readonly SeatReport[]): Pick<Trial, "seat" | "report"> {
  if (!plan.isLong || plan.opponent) return { seat: plan.seat, report: seats[plan.seat] };
  const faulty = seats.findIndex(({ fault }) => fault);
  const seat = faulty < 0 ? plan.seat : faulty;
  return { seat, report: { ...seats[seat], notes: seats.flatMap(({ notes }) => notes) } };
}

export async function playTrial(
  { game, data, seating }: { readonly game: Game; readonly data?: string; readonly seating: Seating },
  launch: ProcessLaunch,
  plan: TrialPlan,
): Promise<Trial> {
  const bot: SeatedBot = { launch, settings: { thinkMs: plan.thinkMs } };
  const opponent: SeatedBot = { launch: plan.opponent?.launch ?? launch, settings: { thinkMs: QUICK_MS } };
  const usage = new Usage();
  let sample = (): void => {};
  const stop = new AbortController();
  let end: number | undefined;
  let spawnedAt = 0;
  let startUpMs: number | undefined;
  const rounds = new Map<number, number>();
  let hasSkipped = false;

  const longGame = plan.isLong ? longGameOf(game) : undefined;
  const createReferee: Game["createReferee"] = (setup, table) => {
    if (!longGame) return game.createReferee(setup, table);
    const pace = paceOf(plan, longGame.lastRound(plan.seat));
    return longGame.createReferee(setup, table, (seat, round) => {
      const next = pace(seat, round);
      hasSkipped ||= next > round;
      return next;
    });
  };

  const sampler = setInterval(() => sample(), SAMPLE_EVERY_MS);
  const { result, seats } = await playMatch({
    game: { ...game, createReferee },
    cutShort: stop.signal,
    setup: { seed: SEED, data },
    seatedBots: Array.from({ length: seating.seats }, (_, seat) => (seat === plan.seat ? bot : opponent)),
    onSpawn(seat, pid) {
      if (seat !== plan.seat) return;
      spawnedAt = performance.now();
      sample = () => usage.sample(pid);
    },
    onMessage(seat, direction) {
      if (seat === plan.seat && direction === "from") startUpMs ??= performance.now() - spawnedAt;
    },
    onTurn(seat, round) {
      // A quick bot's whole game can pass between two ticks of the timer.
      sample();
      if (round < 0) return;
      // Counted from the first round, so that a slow start does not use the time up.
      end ??= performance.now() + plan.seconds * 1000;
      // A running turn is never cut, or a hang could pass.
      if (!longGame && performance.now() > end) stop.abort();
      else rounds.set(seat, round);
    },
  }).finally(() => clearInterval(sampler));

  const { seat, report } = blame(plan, seats);
  const isFinished = result !== CUT_SHORT;
  return {
    ...plan,
    seat,
    report,
    round: rounds.get(seat) ?? -1,
    isFinished,
    result: isFinished ? result : undefined,
    isKeptGoing: longGame !== undefined,
    hasSkipped,
    startUpMs,
    usage,
  };
}
