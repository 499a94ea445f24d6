/** The second half of `train`: the new weights play the bot as it was, and the result says whether they replace it. */
import type { Progress } from "../../arena/play/jobs.ts";
import { headToHead, noPairs, type Rating, sum } from "../../arena/statistics/pentanomial.ts";
import { type SprtState, sprt } from "../../arena/statistics/sprt.ts";
import { InputError } from "../../game.ts";
import type { Weights } from "../../network/layout.ts";
import { differences, type Model, shapeOf, weightsOf } from "../../network/model.ts";
import type { Random } from "../../search/random.ts";
import type { Script } from "../../system/script-thread.ts";
import { untilAborted, withThreads } from "./threads.ts";

/** In Elo: to show a gain, and to show that taking a feature away has cost nothing. */
const GAIN_BOUNDS = { low: 0, high: 30 };
const NO_LOSS_BOUNDS = { low: -30, high: 0 };

export interface Check extends Rating {
  readonly games: number;
  readonly sprt: SprtState;
  readonly opponent: "the old model" | "the bot with no model";
}

export interface GateOptions {
  readonly checkGames: number;
  /** After this time no more games are begun. */
  readonly checkMinutes: number;
  readonly concurrency: number;
  readonly needsModel: boolean;
  readonly random: Random;
  readonly signal: AbortSignal;
  readonly progress: Progress;
  /** With a snapshot, the opponent of each pair has the features in that. */
  scriptOf(snapshot?: string): Promise<Script>;
}

async function playTest(
  script: Script,
  [weights, opponent]: readonly [Weights, Weights | undefined],
  bounds: SprtState["bounds"],
  { checkGames, checkMinutes, concurrency, random, signal, progress }: GateOptions,
): Promise<Check | undefined> {
  const pairs = noPairs();
  const deadline = performance.now() + 60_000 * checkMinutes;
  let ordered = 0;
  let check: Check | undefined;
  const isOpen = (): boolean => !signal.aborted && (check?.sprt.verdict ?? "undecided") === "undecided";
  progress.start(0, checkGames);
  await withThreads(script, Math.min(concurrency, Math.ceil(checkGames / 2)), (threads) => {
    const work = threads.map(async (thread) => {
      while (isOpen() && performance.now() < deadline && 2 * ordered++ < checkGames) {
        const points = await thread.call("playPair", {
          weights,
          opponent,
          isQuick: false,
          seed: random.below(2 ** 32),
        });
        if (!isOpen()) return;
        pairs[2 * points]++;
        check = {
          games: 2 * sum(pairs),
          ...headToHead(pairs),
          sprt: sprt(pairs, bounds),
          opponent: opponent ? "the old model" : "the bot with no model",
        };
        progress.update(check.games, `testing: ${check.games} games, ${Math.round(check.elo)} Elo`);
      }
    });
    return untilAborted(work, signal);
  }).finally(() => progress.stop());
  return check;
}

/**
 * The old model never plays without one of its features, which would flatter the new one. The result is undefined if
 * that leaves no opponent, or if the run was stopped.
 */
export async function testAgainst(
  old: Model | undefined,
  weights: Weights,
  options: GateOptions,
): Promise<Check | undefined> {
  const playUntrained = async (): Promise<Check | undefined> =>
    options.needsModel
      ? undefined
      : playTest(await options.scriptOf(), [weights, undefined], GAIN_BOUNDS, options);
  if (!old) return playUntrained();
  const hasLost = differences(shapeOf(old), weights.shape).lost.length > 0;
  const play = async (snapshot?: string): Promise<Check | undefined> =>
    playTest(
      await options.scriptOf(snapshot),
      [weights, weightsOf(old)],
      hasLost ? NO_LOSS_BOUNDS : GAIN_BOUNDS,
      options,
    );
  try {
    if (old.code !== undefined) return await play(old.code);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    options.progress.tell(
      `The code that the old model was trained with no longer runs: ${error.message.split("\n")[0]}`,
    );
  }
  return hasLost ? playUntrained() : play();
}

/**
 * Without a verdict, a model that fits the features stays. One that does not leaves the project with no bot, so it
 * gives way unless the new one is clearly weaker. A bot with no model takes one that is ahead.
 */
export function passes({ sprt, elo, high, opponent }: Check, doesOldFit: boolean): boolean {
  if (sprt.verdict !== "undecided") return sprt.verdict === "accepted";
  return opponent === "the old model" ? !doesOldFit && high > 0 : elo > 0;
}
