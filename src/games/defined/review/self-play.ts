/** Quick games of the rules against themselves, which show how long a game is and what a lead is worth. */
import { Random } from "../../../search/random.ts";
import type { GameRules } from "../../../search/rules.ts";
import { shareOf } from "../learn/values.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import { Playthrough } from "../rules/playthrough.ts";

const GAMES = { least: 32, most: 200 };
/** In all games together, after the least number of them. */
const MOST_MOVES = 40_000;
/** A game that is not over by then goes to its scores. */
export const LONGEST_GAME = 4000;
/** A user's policy may always play the same game. */
const RANDOM_SHARE = 0.01;
const SAMPLES_A_GAME = 12;

export interface QuickGame<Sample> {
  readonly moveCount: number;
  readonly roundCount: number;
  /** Of states that are spread evenly over it. */
  readonly samples: readonly { readonly round: number; readonly seen: Sample }[];
  /** Each seat's share of the win. */
  readonly shares: readonly number[];
}

export const sharesOf = (winner: number | "draw", seats: number): number[] =>
  Array.from({ length: seats }, (_, seat) => shareOf(winner, seat, seats));

function leaderOf(scores: readonly number[] = []): number | "draw" {
  const best = Math.max(...scores);
  return scores.length > 1 && scores.indexOf(best) === scores.lastIndexOf(best)
    ? scores.indexOf(best)
    : "draw";
}

function playGame<State, Move, Sample>(
  rules: CheckedRules<State, Move>,
  playout: GameRules<State, Move>["playout"],
  random: Random,
  sample: (state: State) => Sample,
): QuickGame<Sample> {
  const game = new Playthrough(rules, random.below(2 ** 31));
  let samples: QuickGame<Sample>["samples"][number][] = [];
  for (let gap = 1; game.ply < LONGEST_GAME && game.winner === undefined; ) {
    const { state, round } = game;
    if (game.ply % gap === 0) samples.push({ round, seen: sample(state) });
    if (samples.length === 2 * SAMPLES_A_GAME)
      [samples, gap] = [samples.filter((_, index) => index % 2 === 0), 2 * gap];
    game.play(
      playout && random.next() >= RANDOM_SHARE ? playout(state, random) : random.pick(rules.moves(state)),
    );
  }
  const shares = sharesOf(game.winner ?? leaderOf(rules.scores(game.state)), rules.seats);
  return { moveCount: game.ply, roundCount: game.round, samples, shares };
}

/** Always the same games for the same rules. */
export function playQuickGames<State, Move, Sample>(
  rules: CheckedRules<State, Move>,
  playout: GameRules<State, Move>["playout"],
  sample: (state: State) => Sample,
): QuickGame<Sample>[] {
  const random = new Random(1);
  const games: QuickGame<Sample>[] = [];
  for (let moves = 0; games.length < (moves < MOST_MOVES ? GAMES.most : GAMES.least); ) {
    games.push(playGame(rules, playout, random, sample));
    moves += games[games.length - 1].moveCount;
  }
  return games;
}
