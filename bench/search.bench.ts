import { deepStrictEqual } from "node:assert";
import { createRequire } from "node:module";
import { Negamax, NegamaxOpts, Node } from "minimaxer";
import { type Rules, search, WIN } from "miracle-kit/search";
import { type Board, boardAfter, connectFour } from "../examples/connect-four.ts";
import { compare, cpuSeconds, report } from "./benchmark.ts";
import { domineering, type Grid, gridAfter, isolation } from "./ordered-games.ts";

const { minmax } = createRequire(import.meta.url)("minmax-wt-alpha-beta-pruning");

const RUNS = 3;

// minimaxer declares these as const enums, which do not exist at run time.
const [ROOT, INNER, LEAF] = [0, 1, 2];
const MAX = 1;
const DEEPENING = 2;

interface Task<State> {
  readonly name: string;
  /** Without hash and undo, which neither peer can use. */
  readonly rules: Rules<State, number>;
  readonly openings: () => State[];
  readonly depth: number;
  /** How many moves have been made. */
  readonly plyOf: (state: State) => number;
}

/** The root's value for the player to move. */
type Solver = <State>(task: Task<State>, root: State) => number;

/** A finished game's value for the player to move, as our search scores it. */
function finalValue<State>({ rules, plyOf }: Task<State>, state: State, root: State): number | null {
  const result = rules.winner(state);
  if (result === undefined) return null;
  return result === "draw" ? 0 : plyOf(state) - plyOf(root) - WIN;
}

const ours: Solver = ({ rules, depth }, root) => search(rules, root, { depth }).score;

const withMinmax: Solver = (task, root) => {
  const { moves, play, evaluate } = task.rules;
  const terminalStateEval = (state: typeof root) => finalValue(task, state, root);
  return minmax(root, { listMoves: moves, nextState: play, terminalStateEval }, evaluate, task.depth)
    .evaluation;
};

/** Its fastest setting: one pass to the full depth, in place of deepening, takes six times as long. */
const withMinimaxer: Solver = (task, root) => {
  const { rules, depth } = task;
  const options = Object.assign(new NegamaxOpts(), { depth, optimal: true, method: DEEPENING });
  const tree = new Negamax(new Node(ROOT, root, 0, 0, MAX), options);
  tree.GetMoves = ({ gamestate }) => rules.moves(gamestate, 0, 0) as number[];
  tree.CreateChildNode = ({ gamestate }, move) => {
    const state = rules.play(gamestate, move);
    return new Node(rules.winner(state) === undefined ? INNER : LEAF, state, move, 0);
  };
  tree.EvaluateNode = ({ gamestate }) => {
    const value = finalValue(task, gamestate, root) ?? rules.evaluate(gamestate);
    return rules.player(gamestate) === rules.player(root) ? value : -value;
  };
  return tree.evaluate().value;
};

const PEERS = { "minmax-wt-alpha-beta-pruning": withMinmax, minimaxer: withMinimaxer };

const { player, moves, winner, evaluate } = connectFour;
const CONNECT_FOUR: Task<Board> = {
  name: "Connect Four",
  rules: {
    player,
    moves,
    winner,
    evaluate,
    play: ({ cells, discs, key }, column) =>
      connectFour.play({ cells: cells.slice(), discs, winner: undefined, key }, column),
  },
  openings: () => ["", "33", "3324", "0615", "332241"].map(boardAfter),
  depth: 10,
  plyOf: ({ discs }) => discs,
};

const ordered = (
  name: string,
  rules: Rules<Grid, number>,
  depth: number,
  openings: number[][],
): Task<Grid> => ({
  name,
  rules,
  depth,
  openings: () => openings.map((played) => gridAfter(rules, played)),
  plyOf: ({ ply }) => ply,
});
const WELL_ORDERED = [
  ordered("Domineering", domineering, 5, [
    [8, 12],
    [36, 3, 24, 29],
  ]),
  ordered("Isolation", isolation, 12, [
    [24, 0],
    [16, 32],
    [10, 45],
  ]),
];

/** The least CPU time of a few runs over all openings, and the values found. */
function measure<State>(task: Task<State>, solve: Solver): { seconds: number; values: number[] } {
  let values: number[] = [];
  const runs = Array.from({ length: RUNS }, () =>
    cpuSeconds(() => {
      values = task.openings().map((root) => solve(task, root) + 0);
    }),
  );
  return { seconds: Math.min(...runs), values };
}

function fastestPeer<State>(task: Task<State>, values: number[]): { name: string; seconds: number } {
  const timed = Object.entries(PEERS).map(([name, solve]) => {
    const result = measure(task, solve);
    deepStrictEqual(result.values, values, `${name} found other root values`);
    report(`${task.name}, ${name}`, result.seconds, "CPU s");
    return { name, seconds: result.seconds };
  });
  return timed.sort((a, b) => a.seconds - b.seconds)[0];
}

export default function benchmark(): void {
  const full = measure({ ...CONNECT_FOUR, rules: connectFour }, ours);
  const plain = measure(CONNECT_FOUR, ours);
  deepStrictEqual(plain.values, full.values, "hash and undo changed the root values");
  report("Connect Four, ours without hash and undo", plain.seconds, "CPU s");
  const fastest = fastestPeer(CONNECT_FOUR, full.values);
  compare({
    what: `Connect Four to depth ${CONNECT_FOUR.depth}, root values ${full.values.join(" ")}`,
    unit: "CPU s",
    ours: full.seconds,
    peer: fastest.name,
    theirs: fastest.seconds,
    better: "lower",
    goal: 5,
  });
  // No goal: with good ordering every alpha-beta is near the smallest possible tree.
  for (const task of WELL_ORDERED) {
    const { seconds, values } = measure(task, ours);
    const peer = fastestPeer(task, values);
    report(`${task.name}, ours`, seconds, "CPU s");
    report(
      `${task.name} to depth ${task.depth}, moves well ordered`,
      peer.seconds / seconds,
      `times ${peer.name}`,
    );
  }
}
