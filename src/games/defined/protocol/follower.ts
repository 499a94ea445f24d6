import { InputError } from "../../../game.ts";
import { Random } from "../../../search/random.ts";
import type { Reader } from "../../saiblo/sdk/reader.ts";
import { type CheckedRules, RulesError } from "../rules/checked-rules.ts";
import { show } from "../rules/moves.ts";
import type { Protocol } from "../rules/protocol.ts";

/** Far more than any game has. */
const MAX_TURN_MOVES = 10_000;

export function protocolOf<State, Move>({ definition }: CheckedRules<State, Move>): Protocol<State, Move> {
  if (definition.protocol) return definition.protocol;
  throw new InputError(
    "The game in src/game.ts has no `protocol`, so it cannot talk with a logic or play on Saiblo. Add one, or play " +
      'by your own rules: delete "logic" under "miracle" in package.json.',
  );
}

/** Keeps one seat's state up to date from a logic's messages. */
export class Follower<State = unknown, Move = unknown> {
  readonly rules: CheckedRules<State, Move>;
  readonly protocol: Protocol<State, Move>;
  /** -1 until the start has been read. */
  seat = -1;
  state!: State;
  /** Counts the turns that this seat has seen. */
  round = 0;
  /** Whether `state` came from the logic, and not only from the rules. */
  isTold = false;
  /** The moves that led to `state`, as far as this seat knows them. */
  lastMoves: readonly Move[] = [];
  /** Guesses at chance and at secrets, until the logic tells. */
  private readonly random = new Random(1);
  /** Sent, and not yet played. */
  private sent?: readonly Move[];

  constructor(rules: CheckedRules<State, Move>) {
    this.rules = rules;
    this.protocol = protocolOf(rules);
  }

  /** Otherwise the logic sends only states. */
  get hearsMoves(): boolean {
    return Boolean(this.protocol.readMove ?? this.protocol.readTurn) || this.rules.seats === 1;
  }

  /** Whether the seat has yet to read what follows its own message. */
  get hasSent(): boolean {
    return this.sent !== undefined;
  }

  get isOver(): boolean {
    return this.seat >= 0 && !this.sent && this.rules.winner(this.state) !== undefined;
  }

  /** Whether the logic now waits for this seat. */
  get isToMove(): boolean {
    return this.seat >= 0 && !this.sent && !this.isOver && this.rules.movers(this.state).includes(this.seat);
  }

  /** Takes in what comes next. If a read throws, nothing has changed, so it can be tried again with more input. */
  step(input: Reader): void {
    if (this.seat < 0) this.readStart(input);
    else this.readOn(input);
  }

  /** The moves of this seat's next message, from as many plans as the logic wants in one. */
  gather(choose: (state: State) => readonly Move[]): Move[] {
    const { rules, seat, random } = this;
    const first = choose(this.state);
    if (!this.protocol.writeTurn || rules.movers(this.state).length > 1) return first.slice(0, 1);
    const moves: Move[] = [];
    let state = rules.sample(this.state, seat, random);
    for (let plan = first; ; plan = choose(rules.observe(state, seat))) {
      for (const move of plan) {
        moves.push(move);
        state = rules.play(state, move, random);
        if (!rules.goesOn(this.state, state)) return moves;
      }
      if (moves.length > MAX_TURN_MOVES)
        throw new RulesError("player", `stays the same for ${MAX_TURN_MOVES} moves, so the turn never ends.`);
    }
  }

  /** The message for these moves. */
  write(moves: readonly Move[]): string | Uint8Array {
    const { rules, protocol, state } = this;
    const name = protocol.writeTurn ? "protocol.writeTurn" : "protocol.writeMove";
    const message = rules.call(
      name,
      () => protocol.writeTurn?.(moves, state) ?? protocol.writeMove?.(moves[0], state),
    );
    if (typeof message === "string" || ArrayBuffer.isView(message)) return message;
    throw new RulesError(name, `returned ${show(message)}. Return a string or a Uint8Array.`);
  }

  /** Notes that the message for these moves has gone out. */
  markSent(moves: readonly Move[]): void {
    this.sent = moves;
  }

  /** One move or one turn, as the logic passes it on. */
  readMoves(input: Reader, state: State): readonly Move[] {
    const { rules, protocol } = this;
    if (!protocol.readTurn)
      return [rules.call("protocol.readMove", () => protocol.readMove?.(input, state) as Move)];
    const moves = rules.call("protocol.readTurn", () => protocol.readTurn?.(input, state));
    if (Array.isArray(moves) && moves.length > 0) return moves;
    const fix = "Return all moves of the turn, with the one that ends it.";
    throw new RulesError("protocol.readTurn", `returned ${show(moves)}. ${fix}`);
  }

  private readStart(input: Reader): void {
    const start = this.rules.call("protocol.readStart", () => this.protocol.readStart(input));
    const { seat, state } = start ?? {};
    if (!Number.isInteger(seat) || seat < 0 || seat >= this.rules.seats || state === undefined)
      throw new RulesError("protocol.readStart", `returned ${show(start)}. Return { seat, state }.`);
    [this.seat, this.state, this.isTold] = [seat, state, true];
  }

  private readOn(input: Reader): void {
    const { rules, protocol, seat, sent, random, hearsMoves, state: before } = this;
    const movers = rules.movers(before);
    const played: Move[] = [];
    let state = rules.sample(before, seat, random);
    for (const mover of movers) {
      if (mover !== seat && !hearsMoves) break;
      if (mover === seat && protocol.echoes) this.readMoves(input, state);
      const moves = mover === seat ? (sent ?? []) : this.readMoves(input, state);
      for (const move of moves) {
        if (rules.winner(state) !== undefined) break;
        state = rules.play(state, move, random);
        played.push(move);
      }
    }
    const expected = rules.observe(state, seat);
    // A copy, since `readState` may change it, and it may share parts with the state before.
    const isOwn = rules.playsInPlace && expected !== before;
    const told =
      protocol.readState &&
      rules.call("protocol.readState", () =>
        protocol.readState?.(input, isOwn ? expected : rules.copy(expected), seat, before),
      );
    if (told === undefined && !sent && !hearsMoves)
      throw new RulesError("protocol.readState", "returned no state while another seat is to move.");
    [this.state, this.isTold, this.sent] = [told ?? expected, told !== undefined, undefined];
    this.lastMoves = played;
    // A seat that is not told the others' moves may find itself to move again, in a new turn.
    const hasEnded = sent && (protocol.writeTurn || (!hearsMoves && !rules.goesOn(before, state)));
    if (hasEnded || !rules.goesOn(before, this.state)) this.round++;
  }
}
