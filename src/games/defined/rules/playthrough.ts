import { Random } from "../../../search/random.ts";
import { type CheckedRules, RulesError } from "./checked-rules.ts";
import { deriveSeed } from "./hash-value.ts";
import type { Position } from "./position.ts";

/** Tells whether a move drew on chance. */
export class WatchedRandom extends Random {
  isUsed = false;

  override next(): number {
    this.isUsed = true;
    return super.next();
  }
}

/**
 * One game by a user's rules, move by move. Its seed decides all chance, so whoever plays the same moves gets the same
 * states. A round is one seat's turn, the moves that are made at once, or each move of a game for one.
 */
export class Playthrough<State = unknown, Move = unknown> {
  readonly rules: CheckedRules<State, Move>;
  readonly seed: number;
  state: State;
  round: number;
  /** How many moves were played. */
  ply = 0;
  winner: number | "draw" | undefined;
  /** The seats that still have to move before the next choice, in order. Empty when the game is over. */
  movers: readonly number[] = [];
  /** Whether the last move drew on chance. */
  wasChance = false;
  private isSimultaneous = false;

  constructor(rules: CheckedRules<State, Move>, seed: number, from?: Position<State>) {
    this.rules = rules;
    this.seed = seed;
    this.state = from ? from.state : this.start();
    this.round = from?.round ?? 0;
    this.findMovers();
  }

  play(move: Move): void {
    const { rules, isSimultaneous, state: before } = this;
    const waiting = this.movers.slice(1);
    this.state = this.next(move);
    this.ply++;
    if (waiting.length > 0 && rules.winner(this.state) === undefined) {
      const player = rules.player(this.state);
      if (player !== waiting[0])
        throw new RulesError("player", `returned ${player}, but simultaneous() has seat ${waiting[0]} next.`);
      this.movers = waiting;
      return;
    }
    this.findMovers();
    if (isSimultaneous || !rules.goesOn(before, this.state)) this.round++;
  }

  protected start(): State {
    return this.rules.start(new Random(deriveSeed(this.seed, "start")));
  }

  protected next(move: Move): State {
    const random = new WatchedRandom(deriveSeed(this.seed, "move", this.ply));
    const state = this.rules.play(this.state, move, random);
    this.wasChance = random.isUsed;
    return state;
  }

  private findMovers(): void {
    this.winner = this.rules.winner(this.state);
    this.movers = this.winner === undefined ? this.rules.movers(this.state) : [];
    this.isSimultaneous = this.movers.length > 1;
  }
}
