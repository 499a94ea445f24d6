/** A played game of a user's, with all its states. */
import type { MatchResult } from "../../../game.ts";
import { type CheckedRules, RulesError } from "./checked-rules.ts";
import { hashValue } from "./hash-value.ts";
import { Playthrough } from "./playthrough.ts";
import { parsePosition } from "./position.ts";
import type { Replay } from "./replay.ts";

/** One seat's moves in a row. Seats that move at once have a turn each, in one round. */
export interface Turn {
  readonly seat: number;
  /** Its moves are `moves.slice(from, to)`, which lead from `states[from]` to `states[to]`. */
  readonly from: number;
  readonly to: number;
  /** The index of the state in which the seat chose. It is before `from` if others moved at the same time. */
  readonly chosenAt: number;
  /** As the judger counts, in a mind file's turns. */
  readonly round: number;
  /** As the bot counts, in its notes. It differs only under a logic. */
  readonly botRound: number;
  /** The referee made it at random. */
  readonly isOpening: boolean;
}

export interface History<State = unknown, Move = unknown> {
  /** One more than `moves`. Under a logic, a game with hidden information has each as its mover saw it. */
  readonly states: readonly State[];
  readonly moves: readonly Move[];
  readonly turns: readonly Turn[];
  /** Missing if the game was stopped. */
  readonly result?: MatchResult;
  /** Set if today's rules do not give the game that was played. All above then ends before this round. */
  readonly rulesDifferAt?: number;
}

/** Adds the move at `turn.from` to the last turn, if it belongs there. */
export function addToTurns(turns: Turn[], turn: Omit<Turn, "to">): void {
  const last = turns.at(-1);
  const to = turn.from + 1;
  if (last?.seat === turn.seat && last.botRound === turn.botRound) turns[turns.length - 1] = { ...last, to };
  else turns.push({ ...turn, to });
}

/** Plays a replay again by today's rules. `states` is empty if not even the start is the same. */
export function historyOfReplay<State, Move>(
  rules: CheckedRules<State, Move>,
  replay: Replay,
): History<State, Move> {
  const { seed, hashes, opening, result } = replay;
  const from =
    replay.from === undefined ? undefined : parsePosition<State>(replay.from, "The replay's start");
  const history = { states: [] as State[], moves: [] as Move[], turns: [] as Turn[], result };
  let round = from?.round ?? 0;
  try {
    const game = new Playthrough(rules, seed, from);
    if (rules.seats !== replay.seats || hashValue(game.state) !== hashes[0])
      return { ...history, rulesDifferAt: round };
    history.states.push(game.state);
    let chosenAt = 0;
    for (const [ply, stored] of replay.moves.entries()) {
      const [seat] = game.movers;
      if (game.round !== round) chosenAt = ply;
      round = game.round;
      const move = seat === undefined ? undefined : rules.find(game.state, stored);
      if (move !== undefined) game.play(move);
      if (move === undefined || hashValue(game.state) !== hashes[ply + 1])
        return { ...history, rulesDifferAt: round };
      history.states.push(game.state);
      history.moves.push(move);
      addToTurns(history.turns, {
        seat,
        from: ply,
        chosenAt,
        round,
        botRound: round,
        isOpening: ply < opening,
      });
    }
    const winner = replay.isOver ? (result?.winner ?? "draw") : undefined;
    return game.winner !== winner ? { ...history, rulesDifferAt: game.round } : history;
  } catch (error) {
    // A position from older rules can make today's throw.
    if (!(error instanceof RulesError) || !from) throw error;
    return { ...history, states: history.moves.length > 0 ? history.states : [], rulesDifferAt: round };
  }
}
