// A small game within the game: one snake and those nearest to it move, and all others stand still.
import type { GameRules } from "miracle-kit/search";
import { BODY, BORDER, distance, EMPTY, isWall, STEPS } from "./board.ts";
import { evaluate } from "./evaluate.ts";
import { weights } from "./parameters.ts";
import { copy, endMove, FIRE, isOver, type Move, moves, play, type Snake, SPLIT, type State, scores, snakeToMove, willGrow } from "./rules.ts";

function hitsWall({ board }: State, { body: [head, neck] }: Snake): boolean {
  for (let cell = head; board[cell] !== BORDER; cell += head - neck) if (isWall(board[cell])) return true;
  return false;
}

/** The legal moves without plain suicides, unless the snake is shut in. */
export function sensibleMoves(state: State): Move[] {
  const snake = snakeToMove(state);
  const { body } = snake;
  const legal = moves(state);
  const sensible = legal.filter((move) => {
    if (move === SPLIT) return true;
    if (move === FIRE) return hitsWall(state, snake);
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

export function fightRules(start: State, fighters: readonly number[]): GameRules<State, Move> {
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
    // The margin counts to the end, since the snakes that stand still will change it.
    winner: () => undefined,
    evaluate(state) {
      if (!isOver(state)) return evaluate(state, start.round);
      const points = scores(state);
      return (points[state.player] - points[1 - state.player]) / 2;
    },
  };
}
