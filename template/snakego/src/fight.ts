// A small game within the game: one snake and those nearest to it move, and all others stand still.
import type { GameRules } from "miracle-kit/search";
import { BODY, distance, EMPTY, STEPS } from "./board.ts";
import { wallsAhead } from "./evaluate.ts";
import { weights } from "./parameters.ts";
import {
  copy,
  endMove,
  FIRE,
  isOver,
  type Move,
  moves,
  play,
  type Snake,
  SPLIT,
  type State,
  snakeToMove,
} from "./rules.ts";

/** The legal moves without plain suicides, unless the snake is shut in. */
export function sensibleMoves(state: State): Move[] {
  const snake = snakeToMove(state);
  const { body } = snake;
  const legal = moves(state);
  const sensible = legal.filter((move) => {
    if (move === SPLIT) return true;
    if (move === FIRE) return wallsAhead(state, snake, 0) + wallsAhead(state, snake, 1) > 0;
    const cell = body[0] + STEPS[move];
    return state.board[cell] === EMPTY || (state.board[cell] === BODY + state.player && body.includes(cell));
  });
  return sensible.length > 0 ? sensible : [legal[0]];
}

/** The snake to move, and the nearest of the others that it may soon meet. */
export function fightersOf(state: State): number[] {
  const snake = snakeToMove(state);
  const near = state.snakes.flatMap((side, seat) =>
    side.map(({ id, body }) => ({
      id,
      gap: distance(body[0], snake.body[0]) + (seat === state.player ? weights.friendGap : 0),
    })),
  );
  const others = near.filter(({ id }) => id !== snake.id).sort((a, b) => a.gap - b.gap);
  const reaches = [weights.reach, weights.secondReach];
  return [snake.id, ...others.filter(({ gap }, place) => gap <= reaches[place]).map(({ id }) => id)];
}

export function fightRules(
  fighters: readonly number[],
  evaluate: GameRules<State, Move>["evaluate"],
): GameRules<State, Move> {
  const isFighter = (snake: Snake): boolean => fighters.includes(snake.id);
  const goesOn = (state: State): boolean =>
    !isOver(state) && (state.snakes[0].some(isFighter) || state.snakes[1].some(isFighter));
  return {
    player: (state) => state.player,
    moves: (state) => (goesOn(state) ? sensibleMoves(state) : []),
    play(state, move) {
      const next = play(copy(state), move);
      if (!goesOn(next)) return next;
      while (!isOver(next) && !isFighter(snakeToMove(next))) endMove(next, snakeToMove(next));
      return next;
    },
    // A lead counts to the end, since the snakes that stand still will yet change it.
    winner: () => undefined,
    evaluate,
  };
}
