/** Where a turn ends for an analysis: the moves that a seat could choose together, knowing nothing new between them. */
import type { Random } from "../../../search/random.ts";
import type { CheckedRules } from "./checked-rules.ts";
import { WatchedRandom } from "./playthrough.ts";

/** Far more than any real turn has. A bot that never ends its turn stops here. */
const MOST_MOVES = 2000;

/** Any move may show a secret, and a game for one would otherwise be a single turn. */
export const hasSingleMoves = <State, Move>(rules: CheckedRules<State, Move>, state: State): boolean =>
  rules.definition.hidden !== undefined || rules.seats === 1 || rules.movers(state).length > 1;

export interface FollowedTurn<State, Move> {
  readonly moves: readonly Move[];
  /** One more than `moves`. */
  readonly states: readonly State[];
  /** The last move drew on chance. */
  readonly isChance: boolean;
}

/** Plays the player's moves from `next` until the turn ends, or one is missing or illegal. */
export function followTurn<State, Move>(
  rules: CheckedRules<State, Move>,
  start: State,
  next: (index: number, state: State) => unknown,
  seed = 0,
): FollowedTurn<State, Move> {
  const dice = new WatchedRandom(seed);
  const moves: Move[] = [];
  const states = [start];
  for (let state = start; moves.length < MOST_MOVES; ) {
    const wanted = next(moves.length, state);
    const move = wanted === undefined ? undefined : rules.find(state, wanted);
    if (move === undefined) break;
    state = rules.play(state, move, dice);
    moves.push(move);
    states.push(state);
    if (dice.isUsed || rules.definition.hidden || !rules.goesOn(states[states.length - 2], state)) break;
  }
  return { moves, states, isChance: dice.isUsed };
}

/** A whole state that fits what `seat` sees of `state`. */
export const imagine = <State, Move>(
  rules: CheckedRules<State, Move>,
  state: State,
  seat: number,
  random: Random,
): State => rules.sample(rules.observe(state, seat), seat, random);
