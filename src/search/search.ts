import { AlphaBeta, extendPath, finalScore, type Line } from "./alpha-beta.ts";
import { Budget, checkLimits, type Limits } from "./budget.ts";
import type { Random } from "./random.ts";
import type { GameRules } from "./rules.ts";
import { isDecided, MAX_DEPTH } from "./scores.ts";
import { Table } from "./table.ts";
import { forAlphaBeta } from "./two-seats.ts";

export interface SearchOptions extends Limits {
  /** How many of the best root moves get an exact score and a line. Each beyond the first costs time. */
  readonly exactMoves?: number;
  /** The depth of the first pass, for a caller who has ordered the root moves already. */
  readonly firstDepth?: number;
  /** The most that the transposition table may grow to. */
  readonly tableMegabytes?: number;
  /** What `play` is given. */
  readonly random?: Random;
}

export interface RatedMove<Move> {
  readonly move: Move;
  readonly score: number;
  /** Otherwise the move is worth `score` at most: the search only proved that others are as good. */
  readonly exact: boolean;
  /** The expected play, starting with `move`. */
  readonly line: Move[];
  /** How many moves ahead `score` looks. */
  readonly depth: number;
}

export interface SearchResult<Move> {
  /** Undefined only if the game is over or has no moves. */
  readonly move: Move | undefined;
  /** For the player to move. */
  readonly score: number;
  readonly line: Move[];
  /** How many moves ahead `score` looks; 0 if the budget ran out before one move was rated. */
  readonly depth: number;
  readonly nodes: number;
  /** The rated root moves, best first. Those that an interrupted pass did not reach come last. */
  readonly moves: RatedMove<Move>[];
}

interface RootMove<Move> {
  readonly move: Move;
  readonly path: number;
}

/** Finds the best move by searching one move deeper at a time, until a limit is reached or the game is solved. */
export function search<State, Move>(
  game: GameRules<State, Move>,
  state: State,
  options: SearchOptions,
): SearchResult<Move> {
  checkOptions(options);
  const rules = forAlphaBeta(game, options.random);
  const { exactMoves = 1, tableMegabytes = 24 } = options;
  const maxDepth = Math.floor(Math.min(options.depth ?? MAX_DEPTH, MAX_DEPTH));
  const firstDepth = Math.max(1, Math.min(options.firstDepth ?? 1, maxDepth));
  const budget = new Budget(options);
  const tree = new AlphaBeta(rules, budget, new Table(tableMegabytes));
  const player = rules.player(state);
  const unsearched = (score: number, line: Move[] = []): SearchResult<Move> => ({
    move: line[0],
    score,
    line,
    depth: 0,
    nodes: budget.nodes,
    moves: [],
  });

  const winner = rules.winner(state);
  if (winner !== undefined) return unsearched(finalScore(winner, player, 0));
  if (maxDepth === 0) return unsearched(tree.estimate(state));

  // If nothing can interrupt it, a pass only serves to order the next, and every second one is enough.
  const isTimed = options.deadline !== undefined || options.nodes !== undefined;
  const nextDepth = (depth: number): number => depth + (isTimed || (maxDepth - depth) % 2 === 1 ? 1 : 2);

  // The root's moves are asked for once. The first pass reads them as it goes, and later ones take them best first.
  const moves = rules.moves(state, maxDepth, 0);
  let ranking: (RootMove<Move> & RatedMove<Move>)[] = [];
  for (let depth = firstDepth; depth <= maxDepth && !budget.isSpent; depth = nextDepth(depth)) {
    const estimatesBefore = tree.estimates;
    const rated: typeof ranking = [];
    for (const { move, path } of depth === firstDepth ? withPaths(moves) : ranking) {
      const alpha = rated[exactMoves - 1]?.score ?? -Infinity;
      const scout = Array.isArray(moves) && alpha > -Infinity;
      const score = tree.scoreMove(state, player, move, depth - 1, 1, path, alpha, Infinity, scout);
      if (budget.isSpent) {
        if (depth === firstDepth && rated.length === 0) return unsearched(tree.estimate(state), [move]);
        break;
      }
      const exact = score > alpha || depth === 1;
      const line = toArray({ move, rest: exact ? tree.line : undefined });
      const place = rated.findLastIndex((other) => other.score >= score) + 1;
      rated.splice(place, 0, { move, path, score, exact, line, depth });
    }
    ranking = [...rated, ...ranking.slice(rated.length)];
    if (ranking.length === 0) return unsearched(tree.estimate(state));
    const isSettled = ranking.slice(0, exactMoves).every(({ score }) => isDecided(score));
    if (isSettled || tree.estimates === estimatesBefore) break;
  }

  const { move, score, line, depth } = ranking[0];
  return { move, score, line, depth, nodes: budget.nodes, moves: ranking.map(({ path, ...rated }) => rated) };
}

function checkOptions({ depth, deadline, nodes, exactMoves, tableMegabytes }: SearchOptions): void {
  if (depth === undefined && deadline === undefined && nodes === undefined) {
    throw new RangeError("search() needs a limit: depth, deadline or nodes.");
  }
  checkLimits(deadline, { depth, nodes, tableMegabytes });
  if (exactMoves !== undefined && !(exactMoves >= 1)) {
    throw new RangeError(`exactMoves is ${exactMoves}; it must be 1 or more.`);
  }
}

function* withPaths<Move>(moves: Iterable<Move>): Generator<RootMove<Move>> {
  let index = 0;
  for (const move of moves) yield { move, path: extendPath(0, index++) };
}

function toArray<Move>(line: Line<Move>): Move[] {
  const moves: Move[] = [];
  for (let link: Line<Move> | undefined = line; link; link = link.rest) moves.push(link.move);
  return moves;
}
