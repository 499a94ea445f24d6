/** Plays one game of training, in which a small search says what each state is worth. */
import { mcts } from "../../../search/mcts.ts";
import { Random } from "../../../search/random.ts";
import type { MctsResult } from "../../../search/result.ts";
import type { GameRules } from "../../../search/rules.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import type { Playthrough } from "../rules/playthrough.ts";

/** A game that goes on for longer is cut short, as some never end. */
export const MOST_MOVES = 20_000;
/** The share of games that play only the best moves after their opening. The chance of winning is fitted to those. */
const SERIOUS_SHARE = 0.25;
/** In the others, up to this share of moves is random, so that the network also learns what is bad. */
const MOST_EXPLORATION = 0.15;

/** A state that a game went through. */
export interface Step<State> {
  readonly state: State;
  /** What it was thought to be worth to each seat. */
  readonly values: readonly number[];
  /** Whether the game went on with the best move that was known. */
  readonly isBest: boolean;
}

export interface SelfPlay<State, Move> {
  /** With the network. */
  readonly rules: GameRules<State, Move>;
  readonly nodes: number;
  /** Up to this many moves at the start are random. */
  readonly opening: number;
  /** On the clock of `performance.now()`. */
  readonly deadline: number;
  readonly random: Random;
}

/** Lets each seat that must move choose, none knowing the others' choice, and then plays those moves. */
export function playRound<State, Move>(game: Playthrough<State, Move>, choose: (seat: number) => Move): void {
  for (const move of game.movers.map(choose)) if (game.winner === undefined) game.play(move);
}

/** The first move of each of the game's `plans`, or else all moves. */
export function candidateMoves<State, Move>(
  rules: CheckedRules<State, Move>,
  state: State,
  random: Random,
): readonly Move[] {
  const plans = rules.call("plans", () => [...(rules.definition.plans?.(state, random) ?? [])]);
  const firsts = plans.filter((plan) => plan.length > 0).map(([move]) => move);
  return firsts.length > 0 ? firsts : rules.moves(state);
}

export const randomMove = <State, Move>(
  { rules, state }: Playthrough<State, Move>,
  seat: number,
  random: Random,
): Move => random.pick(candidateMoves(rules, rules.facing(state, seat, random), random));

export function playAgainstItself<State, Move>(
  game: Playthrough<State, Move>,
  { rules, nodes, opening, deadline, random: luck }: SelfPlay<State, Move>,
): Step<State>[] {
  // The search keeps its tree with the generator, so each game has its own.
  const random = new Random(luck.below(2 ** 32));
  const exploration = random.next() < SERIOUS_SHARE ? 0 : MOST_EXPLORATION * random.next();
  const randomMoves = random.below(opening + 1);
  const steps: Step<State>[] = [];
  while (game.winner === undefined && game.ply < MOST_MOVES && performance.now() < deadline) {
    const { state } = game;
    const isBest = game.ply >= randomMoves && random.next() >= exploration;
    let first: MctsResult<Move> | undefined;
    playRound(game, (seat) => {
      const found = mcts(rules, state, { nodes, random, seat });
      first ??= found;
      return isBest ? found.move : randomMove(game, seat, random);
    });
    steps.push({ state, values: (first as MctsResult<Move>).values, isBest });
  }
  return steps;
}

/**
 * Q(lambda): each step's target is its own value, moved by `lambda` towards the next step's target, and in the end
 * towards the result. What came of a random move says nothing about the state before it.
 */
export function targetsOf<State>(
  steps: readonly Step<State>[],
  result: readonly number[] | undefined,
  lambda: number,
): (readonly number[])[] {
  let target = result;
  return steps
    .toReversed()
    .map(({ values, isBest }) => {
      const later = target;
      target = later && isBest ? values.map((value, seat) => value + lambda * (later[seat] - value)) : values;
      return target;
    })
    .reverse();
}
