import type { Game, MatchSetup } from "../game.ts";
import type { Outcome, Turn } from "../judger/outcome.ts";
import { saveOutput } from "../judger/output-file.ts";
import { fingerprint, isShownNote, MIND_SUFFIX, MIND_VERSION, type Mind, type MindTurn } from "./mind.ts";

export interface PlayedMatch {
  readonly game: Game;
  readonly setup: MatchSetup;
  readonly names: readonly string[];
  readonly outcome: Outcome;
}

/** Leaves out what is empty, since a game may have a quarter of a million turns. */
function slim({ round, ms, log, refused, refusals }: Turn): MindTurn {
  return {
    round,
    ms: Math.round(10 * ms) / 10,
    ...(log && { log }),
    ...(refused > 0 && { refused, refusals }),
  };
}

/** Writes the mind file beside a replay. */
export async function saveMind(
  replayFile: string,
  { game, setup, names, outcome }: PlayedMatch,
): Promise<void> {
  const mind: Mind = {
    format: "mind",
    version: MIND_VERSION,
    game: game.name,
    replay: fingerprint(outcome.replay),
    setup: { seed: setup.seed, data: setup.data, from: setup.from },
    reason: outcome.result.reason,
    bots: outcome.seats.map(({ turns, notes }, seat) => ({
      name: names[seat],
      turns: turns.map(slim),
      notes: (notes as readonly unknown[]).filter(isShownNote),
    })),
  };
  await saveOutput(replayFile + MIND_SUFFIX, JSON.stringify(mind));
}
