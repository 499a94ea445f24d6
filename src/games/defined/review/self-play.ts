/** Quick games of the rules against themselves, which show how long a game is and what a lead is worth. */
import { Random } from "../../../search/random.ts";
import { shareOf } from "../learn/values.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";

const GAMES = { least: 16, most: 200 };
/** In all games together, after the least number of them. */
const MOST_MOVES = 60_000;
/** A game that is not over by then goes to its scores. */
export const LONGEST_GAME = 4000;
/** A user's policy may always play the same game. */
const RANDOM_SHARE = 0.1;
const SAMPLES_A_GAME = 12;

export interface QuickGame<Sample> {
  readonly moveCount: number;
  /** Of states that are spread evenly over it. */
  readonly samples: readonly Sample[];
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
  random: Random,
  sample: (state: State) => Sample,
): QuickGame<Sample> {
  const game = rules.definition;
  let state = rules.start(random);
  let samples: Sample[] = [];
  let [moveCount, gap] = [0, 1];
  for (; moveCount < LONGEST_GAME && rules.winner(state) === undefined; moveCount++) {
    if (moveCount % gap === 0) samples.push(sample(state));
    if (samples.length === 2 * SAMPLES_A_GAME)
      [samples, gap] = [samples.filter((_, index) => index % 2 === 0), 2 * gap];
    const before = state;
    const policy = random.next() < RANDOM_SHARE ? undefined : game.playout;
    const move = policy
      ? rules.call("playout", () => policy.call(game, before, random))
      : random.pick(rules.moves(before));
    // Not through `rules`, which would copy a large state at each move.
    state = rules.call("play", () => game.play(before, move, random));
  }
  return {
    moveCount,
    samples,
    shares: sharesOf(rules.winner(state) ?? leaderOf(rules.scores(state)), rules.seats),
  };
}

/** Always the same games for the same rules. */
export function playQuickGames<State, Move, Sample>(
  rules: CheckedRules<State, Move>,
  sample: (state: State) => Sample,
): QuickGame<Sample>[] {
  const random = new Random(1);
  const games: QuickGame<Sample>[] = [];
  for (let moves = 0; games.length < (moves < MOST_MOVES ? GAMES.most : GAMES.least); ) {
    games.push(playGame(rules, random, sample));
    moves += games[games.length - 1].moveCount;
  }
  return games;
}
