// A small game within the game: one snake and those nearest to it choose their moves, and the others go as expected.
import type { GameRules } from "miracle-kit/search";
import { BODY, distance, EMPTY, STEPS } from "./board.ts";
import { settings } from "./parameters.ts";
import type { Move, Snake, State } from "./rules.ts";
import { copy, endMove, FIRE, isOver, moves, play, SPLIT, snakeToMove, wallsAhead } from "./rules.ts";

/** How good a state is for a seat. */
export type Rate = (state: State, seat: number) => number;
/** By a snake's id, the cell that its head goes to in each round. */
export type Routes = Map<number, Map<number, number>>;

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

/** Where the snakes go if each always makes the move that looks best. */
export function expectRoutes(start: State, rate: Rate): Routes {
  const routes: Routes = new Map(start.snakes.flat().map(({ id }) => [id, new Map()]));
  for (const state = copy(start); !isOver(state) && state.round < start.round + settings.routeRounds; ) {
    const { id, body } = snakeToMove(state);
    const choices = sensibleMoves(state);
    const values = choices.map((move) => rate(play(copy(state), move), state.player));
    const move = choices[values.indexOf(Math.max(...values))];
    if (move < FIRE) routes.get(id)?.set(state.round, body[0] + STEPS[move]);
    play(state, move);
  }
  return routes;
}

/** A snake whose way is blocked stands still. */
function followRoute(state: State, snake: Snake, routes: Routes): void {
  const cell = routes.get(snake.id)?.get(state.round) ?? 0;
  const move = STEPS.indexOf(cell - snake.body[0]);
  if (move >= 0 && state.board[cell] === EMPTY) play(state, move);
  else endMove(state, snake);
}

/** The ids of the snake to move, and of up to two others that it may soon meet. */
function fightersOf(state: State): number[] {
  const { id, body } = snakeToMove(state);
  const gapTo = (other: Snake): number =>
    distance(other.body[0], body[0]) + (state.snakes[state.player].includes(other) ? settings.friendGap : 0);
  const others = state.snakes.flat().filter((other) => other.id !== id);
  others.sort((a, b) => gapTo(a) - gapTo(b));
  const reaches = [settings.reach, settings.secondReach];
  return [id, ...others.filter((other, place) => gapTo(other) <= reaches[place]).map((other) => other.id)];
}

export function fightRules(start: State, rate: Rate, routes: Routes): GameRules<State, Move> {
  const fighters = fightersOf(start);
  const isFighter = (snake: Snake): boolean => fighters.includes(snake.id);
  const goesOn = (state: State): boolean =>
    !isOver(state) && (state.snakes[0].some(isFighter) || state.snakes[1].some(isFighter));
  // How the line's first move looks by itself. Without it, a snake would put off every gain to the end of its lines.
  let firstLook = 0;
  return {
    player: (state) => state.player,
    moves: (state) => (goesOn(state) ? sensibleMoves(state) : []),
    play(state, move) {
      const next = play(copy(state), move);
      if (state === start) firstLook = rate(next, 0);
      while (goesOn(next) && !isFighter(snakeToMove(next))) followRoute(next, snakeToMove(next), routes);
      return next;
    },
    // A lead counts to the end, since the others may yet change it.
    winner: () => undefined,
    evaluate(state) {
      const value = settings.firstLook * firstLook + (1 - settings.firstLook) * rate(state, 0);
      return state.player === 0 ? value : -value;
    },
  };
}
