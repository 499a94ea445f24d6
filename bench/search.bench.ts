import { deepStrictEqual } from "node:assert";
import { createRequire } from "node:module";
import { Negamax, NegamaxOpts, Node } from "minimaxer";
import { type Rules, search, WIN } from "miracle-kit/search";
import { type Board, boardAfter, connectFour } from "../examples/connect-four.ts";
import { compare, cpuSeconds, report } from "./benchmark.ts";

const { minmax } = createRequire(import.meta.url)("minmax-wt-alpha-beta-pruning");

const DEPTH = 10;
const OPENINGS = ["", "33", "3324", "0615", "332241"];
const RUNS = 3;

// minimaxer declares these as const enums, which do not exist at run time.
const [ROOT, INNER, LEAF] = [0, 1, 2];
const MAX = 1;
const DEEPENING = 2;

/** The root's value for the player to move. */
type Solver = (root: Board, depth: number) => number;

const { player, moves, winner, evaluate } = connectFour;

/** Neither peer can undo a move or use a hash. */
const playOnCopy = (board: Board, column: number): Board =>
  connectFour.play(
    { cells: board.cells.slice(), discs: board.discs, winner: undefined, key: board.key },
    column,
  );

/** A finished game's value for the player to move, as our search scores it. */
function finalValue(board: Board, root: Board): number | null {
  const result = winner(board);
  if (result === undefined) return null;
  return result === "draw" ? 0 : board.discs - root.discs - WIN;
}

const ours =
  (rules: Rules<Board, number>): Solver =>
  (root, depth) =>
    search(rules, root, { depth }).score;

const withMinmax: Solver = (root, depth) => {
  const terminalStateEval = (board: Board) => finalValue(board, root);
  return minmax(root, { listMoves: moves, nextState: playOnCopy, terminalStateEval }, evaluate, depth)
    .evaluation;
};

/** Its fastest setting: one pass to the full depth, in place of deepening, takes six times as long. */
const withMinimaxer: Solver = (root, depth) => {
  const options = Object.assign(new NegamaxOpts(), { depth, optimal: true, method: DEEPENING });
  const tree = new Negamax(new Node(ROOT, root, 0, 0, MAX), options);
  tree.GetMoves = ({ gamestate }) => moves(gamestate);
  tree.CreateChildNode = ({ gamestate }, column) => {
    const board = playOnCopy(gamestate, column);
    return new Node(winner(board) === undefined ? INNER : LEAF, board, column, 0);
  };
  tree.EvaluateNode = ({ gamestate }) => {
    const value = finalValue(gamestate, root) ?? evaluate(gamestate);
    return player(gamestate) === player(root) ? value : -value;
  };
  return tree.evaluate().value;
};

const PEERS = { "minmax-wt-alpha-beta-pruning": withMinmax, minimaxer: withMinimaxer };

/** The least CPU time of a few runs over all openings, and the values found. */
function measure(solve: Solver): { seconds: number; values: number[] } {
  let values: number[] = [];
  const runs = Array.from({ length: RUNS }, () =>
    cpuSeconds(() => {
      values = OPENINGS.map((opening) => solve(boardAfter(opening), DEPTH) + 0);
    }),
  );
  return { seconds: Math.min(...runs), values };
}

export default function benchmark(): void {
  const full = measure(ours(connectFour));
  const secondsOf = (name: string, solve: Solver): number => {
    const { seconds, values } = measure(solve);
    deepStrictEqual(values, full.values, `${name} found other root values`);
    report(name, seconds, "CPU s");
    return seconds;
  };
  secondsOf("ours without hash and undo", ours({ player, moves, winner, evaluate, play: playOnCopy }));
  const [fastest] = Object.entries(PEERS)
    .map(([name, solve]) => ({ name, seconds: secondsOf(name, solve) }))
    .sort((a, b) => a.seconds - b.seconds);
  compare({
    what: `Connect Four to depth ${DEPTH}, root values ${full.values.join(" ")}`,
    unit: "CPU s",
    ours: full.seconds,
    peer: fastest.name,
    theirs: fastest.seconds,
    better: "lower",
    goal: 5,
  });
}
