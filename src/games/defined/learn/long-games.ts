/**
 * In a game of thousands of moves, the result says next to nothing about one of them. So there the network learns
 * how the game's own `evaluate` will change over the next few hundred moves: a discounted return.
 */
import { Random } from "../../../search/random.ts";
import type { GameRules } from "../../../search/rules.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import { Playthrough } from "../rules/playthrough.ts";
import { candidateMoves, MOST_MOVES, type Step } from "./self-play.ts";
import { evaluations, leadOf, usualSize } from "./values.ts";

const LEAST_MOVES = 1000;
/** What lies so many moves ahead counts for about a third. */
const FORESIGHT = 500;
const LAMBDA = 0.97;
/** The share of moves that are random. */
const EXPLORATION = 0.005;
/** A game whose trial needs more evaluations is too slow to learn in this way. */
const MOST_EVALUATIONS = 100_000;

interface Rated<Move> {
  readonly move: Move;
  readonly values: readonly number[];
}

/** Rates each candidate by the state just after it. Many quick games teach more here than a few searched ones. */
function rateMoves<State, Move>(
  { rules, state }: Playthrough<State, Move>,
  rater: GameRules<State, Move>,
  random: Random,
): Rated<Move>[] {
  return candidateMoves(rules, state, random).map((move) => {
    const next = rules.play(state, move, random);
    // `evaluate` is not asked about a finished game, so the last move changes nothing.
    const rated = rules.winner(next) === undefined ? next : state;
    return { move, values: rules.call("evaluate", () => Array.from(evaluations(rater, rated))) };
  });
}

const bestOf = <Move>(rated: readonly Rated<Move>[], seat: number): Rated<Move> =>
  rated.reduce((best, each) => (leadOf(each.values, seat) > leadOf(best.values, seat) ? each : best));

export const greedyMove = <State, Move>(
  game: Playthrough<State, Move>,
  rater: GameRules<State, Move>,
  random: Random,
): Move => bestOf(rateMoves(game, rater, random), game.movers[0]).move;

/** Plays one game by `evaluate` alone. Undefined unless that is long, and is one for points that hides nothing. */
export function surveyLongGame<State, Move>(
  rules: CheckedRules<State, Move>,
): { length: number; usualChange: number } | undefined {
  const { definition } = rules;
  if (!definition.evaluate || !definition.scores || definition.hidden || definition.simultaneous)
    return undefined;
  const [game, random] = [new Playthrough(rules, 1), new Random(1)];
  const leads: number[] = [];
  for (let count = 0; game.winner === undefined; ) {
    if (count > MOST_EVALUATIONS || game.ply > MOST_MOVES) return undefined;
    const rated = rateMoves(game, definition, random);
    const { move, values } = bestOf(rated, game.movers[0]);
    count += rated.length;
    leads.push(leadOf(values, 0));
    game.play(move);
  }
  if (leads.length < LEAST_MOVES) return undefined;
  const changes = leads.slice(FORESIGHT).map((lead, at) => lead - leads[at]);
  return { length: leads.length, usualChange: usualSize(changes) };
}

/** `rater` has the network. `deadline` is on the clock of `performance.now()`. */
export function playGreedily<State, Move>(
  game: Playthrough<State, Move>,
  rater: GameRules<State, Move>,
  deadline: number,
  random: Random,
): Step<State>[] {
  const steps: Step<State>[] = [];
  while (game.winner === undefined && game.ply < MOST_MOVES && performance.now() < deadline) {
    const rated = rateMoves(game, rater, random);
    const best = bestOf(rated, game.movers[0]);
    const { move } = random.next() < EXPLORATION ? random.pick(rated) : best;
    steps.push({ state: game.state, values: best.values, isBest: move === best.move });
    game.play(move);
  }
  return steps;
}

/** Q(lambda), as if the game might stop at any move with `evaluate` as its result. `guesses` are those results. */
export function discountedTargets<State>(
  steps: readonly Step<State>[],
  guesses: readonly (readonly number[])[],
): (readonly number[])[] {
  const targets = [...guesses];
  for (let at = steps.length - 2; at >= 0; at--) {
    const { values, isBest } = steps[at];
    targets[at] = values.map((value, seat) => {
      const later = isBest ? value + LAMBDA * (targets[at + 1][seat] - value) : value;
      return later + (guesses[at][seat] - later) / FORESIGHT;
    });
  }
  return targets;
}
