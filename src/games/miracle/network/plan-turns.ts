/** The search of a LearningBot: Miracle as `mcts` sees it. */
import { extendKey } from "../../../search/hash.ts";
import { mcts } from "../../../search/mcts.ts";
import type { Random } from "../../../search/random.ts";
import type { GameRules } from "../../../search/rules.ts";
import { scramble } from "../../../search/table.ts";
import { otherCamp } from "../cards/names.ts";
import { type Action, END_TURN } from "../engine/action.ts";
import { applyLegal, withChecks } from "../engine/apply.ts";
import { legalActions } from "../engine/legal.ts";
import { isOver, leader, ROUND_LIMIT } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { reportIllegal } from "../sdk/illegal.ts";
import { findKill } from "../search/kill.ts";
import { isAllowed, randomAction } from "../search/mutate.ts";
import { checkSearch, PLANS_SHOWN, type SearchLimits, type TurnSearchResult } from "../search/plan.ts";
import { fillTurn, Turn, type TurnMaker } from "../search/turn.ts";
import { chanceOf, logOddsOf } from "./chance.ts";
import { type Network, WON } from "./network.ts";

/** How wrong a rating may be before any reply is tried. */
const DOUBT = 0.3;

export interface Planner {
  readonly network: Network;
  readonly maker: TurnMaker;
  readonly random: Random;
}

/** The network rates a turn just before its end, so END_TURN is only applied once the next turn is looked at. */
interface Position {
  readonly board: State;
  isEnding: boolean;
  /** Stands for the turns since the root, and is the same for every order of one turn's actions. */
  key: number;
}

function boardOf(position: Position): State {
  if (position.isEnding) applyLegal(position.board, END_TURN);
  position.isEnding = false;
  return position.board;
}

function play(position: Position, action: Action): Position {
  const board = boardOf(position);
  position.isEnding = action === END_TURN;
  if (position.isEnding) position.key = extendKey(position.key, 0);
  else {
    position.key -= scramble(action) >>> 0;
    applyLegal(board, action);
  }
  return position;
}

function rulesOf(
  { network, maker }: Planner,
  root: State,
  favourite: readonly Action[],
): GameRules<Position, Action> {
  const scratch = root.clone();
  let opening = favourite;
  return {
    player: ({ board, isEnding }) => (isEnding ? otherCamp(board.mover) : board.mover),
    moves: (position) => legalActions(boardOf(position)),
    allows: (position, action) => isAllowed(boardOf(position), action),
    play,
    copy: ({ board, isEnding, key }) => ({ board: board.clone(), isEnding, key }),
    hash: ({ key }) => key,
    winner: ({ board, isEnding }) =>
      isOver(board) || (isEnding && board.round === ROUND_LIMIT - 1) ? leader(board) : undefined,
    evaluate: ({ board, isEnding }) => (isEnding ? -network.rateTurn(board) : 0),
    winValue: WON,
    playout: (position, random) => randomAction(boardOf(position), random) ?? END_TURN,
    horizon: 0,
    fillTurn(turn, variety) {
      const board = boardOf(turn.state);
      let made = variety === 0 && turn.moves.length === 0 ? findKill(board) : undefined;
      if (!made) {
        made = new Turn(scratch.copyFrom(board));
        for (const action of opening) if (isAllowed(scratch, action)) made.play(action);
        fillTurn(made, maker, variety);
      }
      opening = [];
      for (const action of made.actions) turn.play(action);
      turn.play(END_TURN);
    },
  };
}

/** Searches for the mover's best turn. A node is one turn made, and the first has what is legal of `favourite`. */
export function planTurns(
  planner: Planner,
  state: State,
  limits: SearchLimits,
  favourite: readonly Action[] = [],
): TurnSearchResult {
  checkSearch(state, limits);
  const rules = rulesOf(planner, state, favourite);
  const root: Position = { board: state, isEnding: false, key: 0 };
  const { deadline, nodes: maxNodes } = limits;
  const options = { deadline, nodes: maxNodes, random: planner.random, doubt: DOUBT };
  const { plans, depth, nodes } = withChecks(() => mcts(rules, root, options));
  reportIllegal(state.round);
  const shown = plans.slice(0, PLANS_SHOWN).map(({ moves, value, reply }, rank) => {
    const score = logOddsOf(value, state.round);
    const answer = reply.length > 0 ? reply : undefined;
    return { actions: moves, score, exact: rank === 0, chance: chanceOf(score), reply: answer };
  });
  return { plans: shown, depth, nodes };
}
