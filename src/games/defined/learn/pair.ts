/** Two games from one opening, to tell which of two ways to rate states plays better. */
import { mcts } from "../../../search/mcts.ts";
import { Random } from "../../../search/random.ts";
import type { GameRules } from "../../../search/rules.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import { Playthrough } from "../rules/playthrough.ts";
import { greedyMove } from "./long-games.ts";
import { MOST_MOVES, playRound, randomMove } from "./self-play.ts";
import { leadOf } from "./values.ts";

export interface PairOptions {
  /** With 0, each side only rates its moves. */
  readonly nodes: number;
  /** How many moves at the start are random. */
  readonly opening: number;
  readonly seed: number;
}

/** 1 for a win, 0 for a loss, and a half for a draw. Scores decide a game that was cut short. */
function pointsOf<State, Move>({ rules, state, winner }: Playthrough<State, Move>, seat: number): number {
  if (winner !== undefined) return winner === "draw" ? 0.5 : Number(winner === seat);
  const scores = rules.scores(state);
  return scores ? (Math.sign(leadOf(scores, seat)) + 1) / 2 : 0.5;
}

/**
 * The challenger has one seat and the opponent all others, and then the other way round. Returns the challenger's
 * points, from 0 to 2. Without an opponent it plays the bare rules, whose nodes cost more or less, and so get its time.
 */
export function playPair<State, Move>(
  rules: CheckedRules<State, Move>,
  [challenger, opponent]: readonly [GameRules<State, Move>, GameRules<State, Move> | undefined],
  { nodes, opening, seed }: PairOptions,
): number {
  const ownSeat = new Random(seed).below(rules.seats);
  let [spentMs, searches] = [0, 0];
  const games = [true, false].map((hasOwnSeat) => {
    const game = new Playthrough(rules, seed);
    const [luck, ...randoms] = [1, 2, 3].map((offset) => new Random(seed + offset));
    const choose = (seat: number): Move => {
      if (game.ply < opening) return randomMove(game, seat, luck);
      const isOpponent = (seat === ownSeat) !== hasOwnSeat;
      if (nodes === 0)
        return greedyMove(game, isOpponent ? (opponent ?? rules.definition) : challenger, luck);
      const began = performance.now();
      if (isOpponent) {
        const limit = opponent || searches === 0 ? { nodes } : { deadline: began + spentMs / searches };
        return mcts(opponent ?? rules.definition, game.state, { ...limit, random: randoms[1], seat }).move;
      }
      const found = mcts(challenger, game.state, { nodes, random: randoms[0], seat });
      // A search that ends early has proved its result, and the other side may do so too.
      if (found.nodes >= nodes) [spentMs, searches] = [spentMs + performance.now() - began, searches + 1];
      return found.move;
    };
    while (game.winner === undefined && game.ply < MOST_MOVES) playRound(game, choose);
    return game;
  });
  const [own, other] = games.map(
    (game) => (rules.seats === 1 && rules.scores(game.state)?.[0]) || pointsOf(game, ownSeat),
  );
  return 1 + (rules.seats === 1 ? Math.sign(own - other) : own - other);
}
