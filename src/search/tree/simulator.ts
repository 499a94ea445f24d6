import type { Budget } from "../budget.ts";
import { isSameMove } from "../hash.ts";
import { Random } from "../random.ts";
import type { GameRules, Plan } from "../rules.ts";

/** Steps that spread the first draws of a move evenly, however often it is played: a Kronecker sequence. */
const STRIDES = [5 ** 0.5 / 2 - 0.5, 2 ** 0.5 - 1, 3 ** 0.5 - 1, 7 ** 0.5 - 2];
/** The clock costs as much as a move of a quick game, so it is read at about this interval. */
const CLOCK_MS = 0.02;
const MOST_UNTIMED_MOVES = 16;
export const MOST_SEATS = 8;
/** A turn need never end by itself. */
export const LONGEST_TURN = 1000;

/** What `play` is given. It notices chance, and deals the outcomes of a move in the tree in their true shares. */
class Chance extends Random {
  draws = 0;
  /** The place in the even sequence, or 0 for plain random numbers. */
  place = 0;

  constructor(private readonly source: Random) {
    super(0);
  }

  override next(): number {
    const draw = this.draws++;
    return this.place > 0 && draw < STRIDES.length ? (this.place * STRIDES[draw]) % 1 : this.source.next();
  }
}

/** Plays moves in thought, whether the rules make new states, change a copy or take moves back. */
export class Simulator<State, Move> {
  state!: State;
  /** Whether `play` leaves its state as it is. */
  readonly isPure: boolean;
  private readonly chance: Chance;
  /** The moves to take back, for rules that have `undo` and no `copy`. */
  private readonly trail: Move[] | undefined;
  private untimed = 0;
  private clockStride = 1;
  private clockMs = 0;

  constructor(
    readonly rules: GameRules<State, Move>,
    readonly random: Random,
  ) {
    this.chance = new Chance(random);
    this.isPure = !rules.copy && !rules.undo;
    this.trail = rules.undo && !rules.copy ? [] : undefined;
  }

  /** Whether chance had a part in the last move. */
  get wasChance(): boolean {
    return this.chance.draws > 0;
  }

  /** Begins a line of play. `rewind` takes the mark that this returns, and the state that was there before. */
  branch(): number {
    if (this.rules.copy) this.state = this.rules.copy(this.state);
    return this.trail?.length ?? 0;
  }

  rewind(state: State, mark: number): void {
    const { trail } = this;
    while (trail && trail.length > mark) this.rules.undo?.(this.state, trail.pop() as Move);
    this.state = state;
  }

  play(move: Move, place = 0): void {
    const { chance } = this;
    chance.draws = 0;
    chance.place = place;
    this.state = this.rules.play(this.state, move, chance);
    this.trail?.push(move);
  }

  /**
   * Plays a plan while the turn lasts, and returns how many of its moves are legal whatever chance does.
   * After those, and after the first unless it `isFor` this very state, illegal moves are left out.
   */
  playPlan(plan: Plan<Move>, place: number, isFor: boolean): number {
    const turn = this.turn();
    let sure = 0;
    let draws = 0;
    for (let index = 0; index < plan.length && (index === 0 || this.isStill(turn)); index++) {
      if ((draws > 0 || !isFor) && !this.allows(plan[index])) continue;
      if (draws === 0) sure++;
      this.play(plan[index], draws === 0 ? place : 0);
      draws += this.chance.draws;
    }
    this.chance.draws = draws;
    return sure;
  }

  /** Whether the move wins at once, with no luck. The state stays as it is. */
  wins(move: Move, seat: number): boolean {
    const { state } = this;
    const mark = this.branch();
    this.play(move);
    const wins = !this.wasChance && this.rules.winner(this.state) === seat;
    this.rewind(state, mark);
    return wins;
  }

  /** A number that stays the same while the turn lasts. */
  turn(): number {
    const { rules, state } = this;
    return rules.player(state) + MOST_SEATS * (rules.round?.(state) ?? 0);
  }

  /** Moves made at once are a turn by themselves. */
  isStill(turn: number): boolean {
    const { rules, state } = this;
    return rules.winner(state) === undefined && this.turn() === turn && !this.isJoint();
  }

  isJoint(): boolean {
    return (this.rules.simultaneous?.(this.state)?.length ?? 0) > 1;
  }

  /** The rules' own list, which a later call may change. */
  moves(): readonly Move[] {
    const listed = this.rules.moves(this.state, 1, 0);
    const moves = Array.isArray(listed) ? listed : Array.from(listed);
    if (moves.length > 0) return moves;
    throw new RangeError(
      "moves() gave no moves, but winner() says that the game goes on. Add a move that passes, or end the game.",
    );
  }

  allows(move: Move): boolean {
    return this.rules.allows?.(this.state, move) ?? this.moves().some((legal) => isSameMove(legal, move));
  }

  /** Whether the deadline has passed, for a loop to ask at every move. */
  isLate(budget: Budget): boolean {
    if (++this.untimed < this.clockStride) return false;
    const now = performance.now();
    const isQuick = now - this.clockMs < CLOCK_MS;
    this.clockStride = isQuick ? Math.min(2 * this.clockStride, MOST_UNTIMED_MOVES) : this.clockStride >> 2;
    this.clockMs = now;
    this.untimed = 0;
    this.clockStride ||= 1;
    return now >= budget.deadline;
  }
}
