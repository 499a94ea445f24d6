import type { ProcessLaunch } from "../bots/launch.ts";
import type { Game, Result, Seat } from "../game.ts";
import { playMatch, type SeatedBot } from "../judger/match.ts";
import type { SeatReport } from "../judger/outcome.ts";
import { Usage } from "./usage.ts";

export const SEED = 1;
const SAMPLE_EVERY_MS = 20;

export interface TrialPlan {
  readonly seat: Seat;
  /** Without it the bot is told nothing, and thinks as long as it would on the server. */
  readonly thinkMs?: number;
  /** No turn starts after this long. */
  readonly seconds: number;
}

/** Thinking little reaches a game's end, where rare states lurk; the real clock shows time and memory. */
export const QUICK_PLANS: readonly TrialPlan[] = [
  { seat: 0, thinkMs: 30, seconds: 5 },
  { seat: 1, thinkMs: 30, seconds: 5 },
  { seat: 1, seconds: 8 },
];
export const FULL_PLANS: readonly TrialPlan[] = [
  { seat: 0, seconds: Infinity },
  { seat: 1, seconds: Infinity },
];

/** One game of the bot against the game's built-in opponent. */
export interface Trial extends TrialPlan {
  readonly report: SeatReport;
  /** Undefined if the game was stopped before its end. */
  readonly result: Result | undefined;
  /** From the start of the process to its first message, if it sent one. */
  readonly startUpMs: number | undefined;
  readonly usage: Usage;
}

const STOPPED: Result = { scores: [0, 0], winner: null, reason: "stopped" };

/** The same game, stopped at the first new turn after `seconds`. A running turn is never cut, or a hang could pass. */
function stoppedAfter(game: Game, seconds: number): Game {
  return {
    ...game,
    createReferee(setup) {
      const referee = game.createReferee(setup);
      let end: number | undefined;
      let isStopped = false;
      return {
        start: () => referee.start(),
        forfeit: (seats, reason) => referee.forfeit(seats, reason),
        replay: () => referee.replay(),
        receive(seat, text) {
          const reaction = referee.receive(seat, text);
          if (reaction.prompts.some(({ turn }) => turn && turn.round >= 0)) {
            // Counted from the first round, so that a slow start does not use the time up.
            end ??= performance.now() + seconds * 1000;
            isStopped = performance.now() > end;
          }
          return reaction;
        },
        get result() {
          return referee.result ?? (isStopped ? STOPPED : undefined);
        },
      };
    },
  };
}

export async function playTrial(
  game: Game,
  data: string | undefined,
  launch: ProcessLaunch,
  plan: TrialPlan,
): Promise<Trial> {
  const bot: SeatedBot = { launch, settings: { thinkMs: plan.thinkMs } };
  const opponent: SeatedBot = { launch: { builtIn: game.smokeOpponent } };
  const usage = new Usage();
  let sample = (): void => {};
  let spawnedAt = 0;
  let startUpMs: number | undefined;

  const sampler = setInterval(() => sample(), SAMPLE_EVERY_MS);
  const { result, seats } = await playMatch({
    game: stoppedAfter(game, plan.seconds),
    setup: { seed: SEED, data },
    seatedBots: plan.seat === 0 ? [bot, opponent] : [opponent, bot],
    onSpawn(_, pid) {
      spawnedAt = performance.now();
      sample = () => usage.sample(pid);
    },
    onMessage(seat, direction) {
      if (seat === plan.seat && direction === "from") startUpMs ??= performance.now() - spawnedAt;
    },
    // A quick bot's whole game can pass between two ticks of the timer.
    onTurn: () => sample(),
  }).finally(() => clearInterval(sampler));

  return {
    ...plan,
    report: seats[plan.seat],
    result: result === STOPPED ? undefined : result,
    startUpMs,
    usage,
  };
}
