import { Random } from "./random.ts";
import type { GameRules, Player, Rules } from "./rules.ts";

/** Any game as alpha-beta needs it. Chance is not weighed: each move gets the one outcome that `random` gives it. */
export function forAlphaBeta<State, Move>(
  rules: GameRules<State, Move>,
  random = new Random(0),
): Rules<State, Move> {
  const { seats = 2, hidden, simultaneous, copy, undo, hash, evaluate, scores } = rules;
  const obstacle =
    (seats !== 2 && `seats: ${seats}`) ||
    (hidden && "hidden information") ||
    (simultaneous && "moves made at once");
  if (obstacle)
    throw new RangeError(
      `search() is for two seats that move in turn and see everything, but this game has ${obstacle}. Use mcts().`,
    );

  const player = rules.player.bind(rules) as (state: State) => Player;
  const rate = (evaluate ?? scores)?.bind(rules);
  return {
    player,
    moves: rules.moves.bind(rules),
    winner: rules.winner.bind(rules) as Rules<State, Move>["winner"],
    hash: hash?.bind(rules),
    undo: undo?.bind(rules),
    play:
      copy && !undo
        ? (state, move) => rules.play(copy.call(rules, state), move, random)
        : (state, move) => rules.play(state, move, random),
    evaluate(state) {
      const rating = rate ? rate(state) : 0;
      if (typeof rating !== "object") return rating;
      const mover = player(state);
      return (rating[mover] - rating[1 - mover]) / 2;
    },
  };
}
