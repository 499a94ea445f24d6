/** Follows each seat of a wire log as its bot would have, by today's definition. */
import { Random } from "../../../search/random.ts";
import { PushReader } from "../../saiblo/sdk/reader.ts";
import type { FromSeat, ToSeat, WireEntry, WireLog } from "../../wire-log/wire-log.ts";
import { type CheckedRules, RulesError } from "../rules/checked-rules.ts";
import { Follower } from "./follower.ts";

/** One message of a bot. */
export interface Decision<State, Move> {
  readonly seat: number;
  /** As the seat saw it. */
  readonly state: State;
  readonly moves: readonly Move[];
  readonly botRound: number;
  readonly sent: FromSeat;
}

/** One decision, or those that were made at once in the order in which they are played. */
export type Step<State, Move> = readonly Decision<State, Move>[];

/** A state that a seat read from the logic, with what its rules had to go by. */
export interface Telling<State, Move> {
  readonly seat: number;
  readonly state: State;
  /** How many steps led to it. */
  readonly steps: number;
  readonly before: { readonly seat: number; readonly state: State; readonly moves: readonly Move[] };
  readonly message?: ToSeat;
}

/** Why the log could not be followed to its end. */
export type Break<Move> = { readonly entry: WireEntry } & (
  | { readonly kind: "threw"; readonly error: RulesError }
  | { readonly kind: "out of turn" }
  /** `move` is missing if the message could not be read at all. */
  | { readonly kind: "refused"; readonly move?: Move }
);

const textOf = (message: string | Uint8Array): string =>
  typeof message === "string" ? message : new TextDecoder().decode(message);
/** Not `trim`, as a binary message may be one byte that looks like a space. */
const withoutLineEnd = (text: string): string => text.replace(/(?<=[^\r\n])[\r\n]+$/, "");

export class FollowedGame<State, Move> {
  readonly steps: Step<State, Move>[] = [];
  readonly tellings: Telling<State, Move>[] = [];
  readonly followers: readonly Follower<State, Move>[];
  break?: Break<Move>;
  private readonly rules: CheckedRules<State, Move>;
  private readonly inputs: readonly PushReader[];
  private readonly heard: (ToSeat | undefined)[] = [];
  /** By seat, how many steps it has played along. */
  private readonly followed: number[];
  private waiting: Decision<State, Move>[] = [];
  private readonly random = new Random(1);

  constructor(rules: CheckedRules<State, Move>, { entries, seats }: WireLog) {
    this.rules = rules;
    this.followers = Array.from({ length: seats }, () => new Follower(rules));
    this.inputs = this.followers.map(() => new PushReader());
    this.followed = this.followers.map(() => 0);
    for (const entry of entries) {
      if (entry.kind === "fault") return;
      try {
        if (entry.kind === "to") this.hear(entry);
        else this.decide(entry);
        if (this.break) return;
        this.catchUp(entry.seat);
      } catch (error) {
        if (!(error instanceof RulesError)) throw error;
        this.break = { kind: "threw", entry, error };
        return;
      }
    }
  }

  /** The bytes that a seat was sent and has not read. */
  unreadBytes(seat: number): number {
    return this.inputs[seat].unreadBytes;
  }

  private hear(entry: ToSeat): void {
    this.inputs[entry.seat].push(entry.bytes);
    this.heard[entry.seat] = entry;
  }

  private catchUp(seat: number): void {
    const [follower, input] = [this.followers[seat], this.inputs[seat]];
    while (!follower.isToMove && !follower.isOver) {
      const { state, seat: known } = follower;
      if (!input.attempt(() => follower.step(input))) return;
      if (follower.seat !== seat)
        throw new RulesError(
          "protocol.readStart",
          `gave the seat ${follower.seat} to the bot in seat ${seat}.`,
        );
      if (known < 0 || !follower.hearsMoves) continue;
      const steps = ++this.followed[seat];
      const before = { seat, state, moves: follower.lastMoves };
      if (follower.isTold)
        this.tellings.push({ seat, state: follower.state, steps, before, message: this.heard[seat] });
    }
  }

  private decide(sent: FromSeat): void {
    const { seat } = sent;
    const follower = this.followers[seat];
    if (!follower.isToMove) {
      this.break = { kind: "out of turn", entry: sent };
      return;
    }
    const { state, round } = follower;
    const last = this.steps.at(-1);
    // A seat that is not told the others' moves is checked against the step that was really played.
    if (last && !follower.hearsMoves && follower.isTold) {
      const before = { seat: last[0].seat, state: last[0].state, moves: last.flatMap(({ moves }) => moves) };
      this.tellings.push({ seat, state, steps: this.steps.length, before, message: this.heard[seat] });
    }
    const moves = this.legalMoves(follower, sent);
    if (!moves) return;
    follower.markSent(moves);
    this.waiting.push({ seat, state, moves, botRound: round, sent });
    const movers = this.rules.movers(state);
    if (this.waiting.length < movers.length) return;
    this.steps.push(this.waiting.sort((a, b) => movers.indexOf(a.seat) - movers.indexOf(b.seat)));
    this.waiting = [];
  }

  private legalMoves(follower: Follower<State, Move>, sent: FromSeat): Move[] | undefined {
    const { rules, random } = this;
    const { seat, state: seen, protocol } = follower;
    let state = rules.facing(rules.sample(seen, seat, random), seat, random);
    const text = withoutLineEnd(sent.text);
    if (protocol.writeMove) {
      const move = rules.moves(state).find((each) => withoutLineEnd(textOf(follower.write([each]))) === text);
      if (move !== undefined) return [move];
    }
    const read = this.readSent(follower, sent);
    const moves: Move[] = [];
    for (const each of read ?? []) {
      // The logic may never have come to what follows the game's end.
      if (rules.winner(state) !== undefined) break;
      const move = rules.find(state, each);
      if (move === undefined) {
        this.break = { kind: "refused", entry: sent, move: each };
        return undefined;
      }
      moves.push(move);
      state = rules.play(state, move, random);
    }
    if (!read) this.break = { kind: "refused", entry: sent };
    return read && moves;
  }

  /** Reads a bot's own message as if the logic had passed it on. */
  private readSent(follower: Follower<State, Move>, { text }: FromSeat): readonly Move[] | undefined {
    const { protocol, state } = follower;
    if (protocol.readSent)
      return this.rules.call("protocol.readSent", () => protocol.readSent?.(text, state));
    if (!follower.hearsMoves) {
      if (protocol.writeMove) return undefined;
      throw new RulesError(
        "protocol.readSent",
        "is missing. Without readTurn, it is how the kit reads a recorded turn.",
      );
    }
    const input = new PushReader();
    input.push(Buffer.from(text.endsWith("\n") ? text : `${text}\n`));
    let moves: readonly Move[] | undefined;
    try {
      input.attempt(() => {
        moves = follower.readMoves(input, state);
      });
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
    }
    return moves;
  }
}
