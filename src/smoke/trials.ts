import type { Launch, ProcessLaunch } from "../bots/launch.ts";
import type { Game, MatchResult } from "../game.ts";
import { CUT_SHORT, playMatch, type SeatedBot } from "../judger/match.ts";
import type { SeatReport } from "../judger/outcome.ts";
import { Usage } from "./usage.ts";

export const SEED = 1;
const SAMPLE_EVERY_MS = 20;
const QUICK_MS = 30;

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
  /** No turn starts after this long. */
  readonly seconds: number;
}

/** Thinking little reaches a game's end, where rare states lurk; the real clock shows time and memory. */
export const QUICK_PLANS: readonly TrialPlan[] = [
  { seat: 0, thinkMs: QUICK_MS, seconds: 5 },
  { seat: 1, thinkMs: QUICK_MS, seconds: 5 },
  { seat: 1, seconds: 8 },
];
export const FULL_PLANS: readonly TrialPlan[] = [
  { seat: 0, seconds: Infinity },
  { seat: 1, seconds: Infinity },
];

/** Moves the plans to the seats that the bot can play, and drops those that are then the same. */
export function seatPlans(plans: readonly TrialPlan[], { seats, seat }: Seating): TrialPlan[] {
  const moved = plans.map((plan) => ({ ...plan, seat: seat ?? plan.seat % seats }));
  return [...new Map(moved.map((plan) => [JSON.stringify(plan), plan])).values()];
}

/** One game of the bot against its opponent. */
export interface Trial extends TrialPlan {
  readonly report: SeatReport;
  /** Undefined if the game was stopped before its end. */
  readonly result: MatchResult | undefined;
  /** From the start of the process to its first message, if it sent one. */
  readonly startUpMs: number | undefined;
  readonly usage: Usage;
}

export async function playTrial(
  { game, data, seating }: { readonly game: Game; readonly data?: string; readonly seating: Seating },
  launch: ProcessLaunch,
  plan: TrialPlan,
): Promise<Trial> {
  const bot: SeatedBot = { launch, settings: { thinkMs: plan.thinkMs } };
  const opponent: SeatedBot = { launch: seating.opponent?.launch ?? launch, settings: { thinkMs: QUICK_MS } };
  const usage = new Usage();
  let sample = (): void => {};
  const stop = new AbortController();
  let end: number | undefined;
  let spawnedAt = 0;
  let startUpMs: number | undefined;

  const sampler = setInterval(() => sample(), SAMPLE_EVERY_MS);
  const { result, seats } = await playMatch({
    game,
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
    onTurn(_, round) {
      // A quick bot's whole game can pass between two ticks of the timer.
      sample();
      if (round < 0) return;
      // Counted from the first round, so that a slow start does not use the time up.
      end ??= performance.now() + plan.seconds * 1000;
      // A running turn is never cut, or a hang could pass.
      if (performance.now() > end) stop.abort();
    },
  }).finally(() => clearInterval(sampler));

  return {
    ...plan,
    report: seats[plan.seat],
    result: result === CUT_SHORT ? undefined : result,
    startUpMs,
    usage,
  };
}
