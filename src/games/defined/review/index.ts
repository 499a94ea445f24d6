/** What an analysis needs to know of the turns of a user's game. It runs in a page too. */
import { InputError } from "../../../game.ts";
import { Random } from "../../../search/random.ts";
import type { Plan } from "../../view/game-view.ts";
import { type Text, textIn } from "../../view/language.ts";
import type { PlayedTurn, TurnReview, TurnStart } from "../../view/turn-review.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import { type FollowedTurn, followTurn, hasSingleMoves, imagine } from "../rules/follow-turn.ts";
import type { History, Turn } from "../rules/history.ts";
import { formatPosition, type Position, parsePosition } from "../rules/position.ts";

/** A game's rules, and how the view puts it into words. */
export interface Wording<State, Move> {
  readonly rules: CheckedRules<State, Move>;
  moveText(move: Move, state: State): Text;
  stateText(state: State): string;
}

/** `asked` is the position that the seat was asked about, and `round` the one that the page shows. */
function turnStart<State, Move>(
  wording: Wording<State, Move>,
  asked: Position<State>,
  seat: number,
  round = asked.round,
): TurnStart {
  const { rules, moveText, stateText } = wording;
  const follow = (plan: Plan): Omit<FollowedTurn<State, Move>, "isChance"> => {
    const random = new Random(0);
    const own = rules.facing(imagine(rules, asked.state, seat, random), seat, random);
    if (!hasSingleMoves(rules, asked.state)) return followTurn(rules, own, (index) => plan[index]);
    const move = rules.find(own, plan[0]);
    return { moves: move === undefined ? [] : [move], states: [own] };
  };
  return {
    round,
    seat,
    position: () => formatPosition(asked),
    board: () => stateText(asked.state),
    read(plan, language) {
      const { moves, states } = follow(plan);
      return moves.map((move, index) => textIn(moveText(move, states[index]), language));
    },
    readReply(plan, reply, language) {
      const state = followTurn(rules, asked.state, (index) => plan[index]).states.at(-1) as State;
      return turnStart(wording, { state, round }, rules.player(state)).read(reply, language);
    },
  };
}

/** `seat` chooses among those that move at once. */
export function openPosition<State, Move>(
  wording: Wording<State, Move>,
  text: string,
  seat?: number,
): TurnStart {
  const position = parsePosition<State>(text, "The file");
  const movers = wording.rules.movers(position.state);
  if (seat !== undefined && !movers.includes(seat))
    throw new InputError(`Seat ${seat} is not to move in this position. Leave out --seat.`);
  return turnStart(wording, position, seat ?? movers[0]);
}

/** A turn of the history, cut after each move whose outcome the seat could not know. */
function partsOf<State, Move>(
  wording: Wording<State, Move>,
  { states, moves }: History<State, Move>,
  turn: Turn,
): PlayedTurn[] {
  const { rules } = wording;
  const parts: PlayedTurn[] = [];
  for (let step = turn.from, endStep = step; step < turn.to; step = endStep) {
    const state = states[step === turn.from ? turn.chosenAt : step];
    const left = moves.slice(step, turn.to);
    const isSingle = left.length === 1 || hasSingleMoves(rules, state);
    endStep += isSingle ? 1 : Math.max(1, followTurn(rules, state, (index) => left[index]).moves.length);
    const start = turnStart(wording, { state, round: turn.botRound }, turn.seat, turn.round);
    parts.push({ ...start, step, endStep, played: moves.slice(step, endStep), isUnfinished: false });
  }
  return parts;
}

/** The turn in which the game stopped, if the rules would have it go on. */
function unfinishedTurn<State, Move>(
  wording: Wording<State, Move>,
  history: History<State, Move>,
): PlayedTurn[] {
  const { rules } = wording;
  const step = history.states.length - 1;
  const state = history.states[step];
  if (history.rulesDifferAt !== undefined || rules.winner(state) !== undefined) return [];
  const last = history.turns.at(-1);
  // A record may stop among moves that are made at once.
  if (last && rules.movers(history.states[last.chosenAt]).length > step - last.chosenAt) return [];
  const later = Number(last !== undefined && !rules.goesOn(history.states[last.chosenAt], state));
  const [round, botRound] = [(last?.round ?? 0) + later, (last?.botRound ?? 0) + later];
  return rules.movers(state).map((seat) => ({
    ...turnStart(wording, { state, round: botRound }, seat, round),
    step,
    endStep: step + 1,
    played: [],
    isUnfinished: true,
  }));
}

/** Step i is the history's state i. */
export function reviewOf<State, Move>(
  wording: Wording<State, Move>,
  history: History<State, Move>,
): TurnReview {
  return {
    turns: () => [
      ...history.turns.flatMap((turn) => (turn.isOpening ? [] : partsOf(wording, history, turn))),
      ...unfinishedTurn(wording, history),
    ],
  };
}
