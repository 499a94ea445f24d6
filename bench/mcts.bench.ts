import { mcts } from "miracle-kit/search";
import { compare, type Peers, report, skip } from "./benchmark.ts";
import type { Game } from "./games/game.ts";
import { HELD_OUT_GAMES } from "./games/held-out.ts";
import { TUNING_GAMES } from "./games/tuning.ts";
import { useCpuClock } from "./rivals/cpu-clock.ts";
import { boardgameIo, loadMultimcts } from "./rivals/libraries.ts";
import { playGame } from "./rivals/match.ts";
import type { Contestant } from "./rivals/player.ts";
import { uct } from "./rivals/uct.ts";

const MOVE_MS = Number(process.env.MCTS_MS ?? 5);
/** The CPU time of each game's match against UCT. A match against a library gets a quarter of it. */
const MATCH_SECONDS = Number(process.env.MCTS_SECONDS ?? 12);
const UCT_TIME = 4;

const ours: Contestant = (game, random) => (state, deadline) => mcts(game, state, { deadline, random }).move;

/** Our score in percent, over as many pairs of games as fit. */
async function match(
  game: Game,
  rival: Contestant,
  time: number,
  seconds: number,
): Promise<[number, number]> {
  const sides = [
    { contestant: ours, moveMs: MOVE_MS },
    { contestant: rival, moveMs: time * MOVE_MS },
  ];
  // Both sides' code is compiled in a game that does not count.
  await playGame(game, sides, -2 >>> 1);
  const end = performance.now() + 1000 * seconds;
  let points = 0;
  let games = 0;
  while (games % 2 === 1 || performance.now() < end) points += await playGame(game, sides, games++);
  return [(100 * points) / games, games];
}

const meanOf = (scores: readonly number[]): number =>
  scores.reduce((sum, each) => sum + each) / scores.length;

const atLeastHalf = (what: string, score: number): void =>
  compare({ what, unit: "%", ours: score, peer: "even", theirs: 50, better: "higher", goal: 1 });

export default async function benchmark({ multimcts }: Peers): Promise<void> {
  const libraries: Record<string, Contestant> = { "boardgame.io": boardgameIo };
  if (multimcts) libraries.multimcts = await loadMultimcts(multimcts);
  else skip("against multimcts", "multimcts");
  const restoreClock = useCpuClock();
  try {
    const scores: number[] = [];
    for (const [group, games] of Object.entries({ tuning: TUNING_GAMES, "held-out": HELD_OUT_GAMES })) {
      const first = scores.length;
      for (const [name, game] of Object.entries(games)) {
        const [score, count] = await match(game, uct, UCT_TIME, MATCH_SECONDS);
        console.log(
          `  ${name}, against UCT with ${UCT_TIME} times the time: ${score.toFixed(0)}% of ${count} games`,
        );
        scores.push(score);
        for (const [library, rival] of Object.entries(libraries)) {
          const [score, count] = await match(game, rival, 1, MATCH_SECONDS / 4);
          atLeastHalf(`${name}, against ${library} in ${count} games`, score);
        }
      }
      report(`The mean of the ${group} games against UCT`, meanOf(scores.slice(first)), "%");
    }
    atLeastHalf("The mean of all games against UCT", meanOf(scores));
  } finally {
    restoreClock();
  }
}
