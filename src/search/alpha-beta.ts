import type { Budget } from "./budget.ts";
import { ArrayOrder, LazyOrder, type MoveOrder, NO_INDEX } from "./move-order.ts";
import type { Player, Rules } from "./rules.ts";
import { boundEvaluation, seenEarlier, WIN } from "./scores.ts";
import { AT_LEAST, AT_MOST, ESTIMATED, NOT_FOUND, scramble, type Table } from "./table.ts";

/** The width of a window that only asks "better than alpha?". Any width is correct; scores need not be whole. */
const NARROW = 2 ** -20;

/** A line of play. Linked, so that a better move takes over its reply's line without copying it. */
export interface Line<Move> {
  readonly move: Move;
  readonly rest: Line<Move> | undefined;
}

/** Fail-soft principal-variation search to a fixed depth. Once the budget is spent its scores mean nothing. */
export class AlphaBeta<State, Move> {
  /** The best line from the state that was scored last, if that score lay inside its window. */
  line: Line<Move> | undefined;
  /** Grows whenever a score rests on an evaluation. If it stands still, looking deeper changes nothing. */
  estimates = 0;
  /** For each ply, the move that last refuted one there. */
  private readonly killers: Move[] = [];

  constructor(
    private readonly rules: Rules<State, Move>,
    private readonly budget: Budget,
    private readonly table: Table,
  ) {}

  /**
   * The score of `move` for `player`, who makes it. `depth`, `ply` and `path` describe the state after it.
   * With `scout`, the move is expected to be no better than alpha, which a narrow window proves sooner.
   */
  scoreMove(
    state: State,
    player: Player,
    move: Move,
    depth: number,
    ply: number,
    path: number,
    alpha: number,
    beta: number,
    scout: boolean,
  ): number {
    const { rules } = this;
    const next = rules.play(state, move);
    const narrow = scout && depth > 0 && alpha + NARROW < beta;
    let score = this.scoreFor(player, next, depth, ply, path, alpha, narrow ? alpha + NARROW : beta);
    if (narrow && score > alpha && score < beta)
      score = this.scoreFor(player, next, depth, ply, path, alpha, beta);
    rules.undo?.(next, move);
    return score;
  }

  /** The score of `state` for `player`, whoever moves next. */
  private scoreFor(
    player: Player,
    state: State,
    depth: number,
    ply: number,
    path: number,
    alpha: number,
    beta: number,
  ): number {
    const { rules } = this;
    this.line = undefined;
    if (!this.budget.takeNode()) return 0;
    const winner = rules.winner(state);
    if (winner !== undefined) return finalScore(winner, player, ply);
    const mover = rules.player(state);
    if (depth === 0) return mover === player ? this.estimate(state) : 0 - this.estimate(state);
    return mover === player
      ? this.bestScore(state, mover, depth, ply, path, alpha, beta)
      : 0 - this.bestScore(state, mover, depth, ply, path, 0 - beta, 0 - alpha);
  }

  estimate(state: State): number {
    this.estimates++;
    return boundEvaluation(this.rules.evaluate(state));
  }

  private bestScore(
    state: State,
    player: Player,
    depth: number,
    ply: number,
    path: number,
    alpha: number,
    beta: number,
  ): number {
    const { rules, table } = this;

    // Step 1. Nothing here beats winning with the next move.
    const quickestWin = WIN - ply - 1;
    if (alpha >= quickestWin) return quickestWin;

    // Step 2. Look the state up. Without a hash the path stands in for it, to order moves and no more.
    // Only a score of this very depth is reused, so the result is always that of plain minimax.
    const key = rules.hash ? rules.hash(state) : path;
    if (!Number.isSafeInteger(key))
      throw new TypeError(`hash() returned ${key}; it must return a safe integer.`);
    const slot = table.find(key);
    if (rules.hash && slot !== NOT_FOUND && table.depth(slot) === depth) {
      const score = seenEarlier(table.score(slot), ply);
      const flags = table.flags(slot);
      if ((flags & AT_LEAST && score >= beta) || (flags & AT_MOST && score <= alpha)) {
        if (flags & ESTIMATED) this.estimates++;
        return score;
      }
    }

    // Step 3. Order the moves. Just above the leaves, a wrong killer costs as much as a right one saves.
    const moves = rules.moves(state, depth, ply);
    const isArray = Array.isArray(moves);
    const remembered = slot === NOT_FOUND ? NO_INDEX : table.moveIndex(slot);
    const order: MoveOrder<Move> = isArray
      ? new ArrayOrder(moves, remembered, depth > 1 ? moves.indexOf(this.killers[ply]) : NO_INDEX)
      : new LazyOrder(moves);

    // Step 4. Try them until one is too good for the opponent to allow.
    const estimatesBefore = this.estimates;
    let best = -Infinity;
    let bestIndex = NO_INDEX;
    let line: Line<Move> | undefined;
    while (best < beta && best < quickestWin && order.advance()) {
      const { move, index } = order;
      const floor = Math.max(best, alpha);
      // A failed scout is searched again, which would make a generator's dear moves twice.
      const scout = isArray && bestIndex !== NO_INDEX;
      const next = extendPath(path, index);
      const score = this.scoreMove(state, player, move, depth - 1, ply + 1, next, floor, beta, scout);
      if (this.budget.isSpent) break;
      if (score <= best) continue;
      best = score;
      bestIndex = index;
      if (score >= beta) this.killers[ply] = move;
      else if (score > alpha) line = { move, rest: this.line };
    }
    order.close();
    this.line = line;
    if (this.budget.isSpent) return 0;
    if (bestIndex === NO_INDEX) return this.estimate(state);

    // Step 5. Remember the outcome.
    const flags =
      (best > alpha ? AT_LEAST : 0) |
      (best < beta ? AT_MOST : 0) |
      (this.estimates > estimatesBefore ? ESTIMATED : 0);
    table.store(key, seenEarlier(best, -ply), best > alpha ? bestIndex : remembered, depth, flags);
    return best;
  }
}

export function finalScore(winner: Player | "draw", player: Player, ply: number): number {
  if (winner === "draw") return 0;
  return winner === player ? WIN - ply : ply - WIN;
}

/** A key for the state that the move at `index` leads to. */
export const extendPath = (path: number, index: number): number => scramble(path + index + 1);
