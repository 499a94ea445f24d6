/** What the kit's referee and a bot tell each other when a user's own rules lead the game. Each message is JSON. */
import { InputError } from "../../../game.ts";
import { isSameMove } from "../../../search/hash.ts";
import type { CheckedRules } from "./checked-rules.ts";
import { Playthrough } from "./playthrough.ts";
import { decodeState, parsePosition } from "./position.ts";

/** The first message, which the bot answers with an empty plan. */
export interface Greeting {
  readonly seat: number;
  /** These let the bot play the game along. They are missing if the game has hidden information. */
  readonly seed?: number;
  readonly from?: string;
}

/**
 * Asks for a plan: a list of one or more moves. Moves are sent and not states, so that a bot whose states have
 * another layout, as in an older commit, can play too.
 */
export type Request =
  | { readonly moves: readonly unknown[]; readonly scores?: readonly number[] }
  | { readonly observation: string; readonly round: number };

/** The answer of a bot whose own rules do not give the referee's game. */
export const OTHER_RULES = "null";

/** A seat's side of that talk. */
export class OwnWireSeat<State, Move> {
  readonly seat: number;
  /** What the seat sees, since the last request. */
  state!: State;
  round = 0;
  private readonly rules: CheckedRules<State, Move>;
  private readonly game?: Playthrough<State, Move>;

  constructor(rules: CheckedRules<State, Move>, greeting: string) {
    const { seat, seed, from }: Greeting = JSON.parse(greeting);
    this.seat = seat;
    this.rules = rules;
    const position = from === undefined ? undefined : parsePosition<State>(from, "The position");
    if (seed !== undefined) this.game = new Playthrough(rules, seed, position);
  }

  /** Returns false if this seat's rules give another game than the referee's. */
  hear(text: string): boolean {
    const request: Request = JSON.parse(text);
    const { game, rules } = this;
    if ("observation" in request) {
      this.state = decodeState(request.observation);
      this.round = request.round;
      return true;
    }
    try {
      for (const move of request.moves) game?.play(move as Move);
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
    if (!game?.movers.includes(this.seat)) return false;
    this.state = game.state;
    this.round = game.round;
    const scores = request.scores && rules.scores(game.state);
    return !scores || isSameMove(scores, request.scores);
  }
}
