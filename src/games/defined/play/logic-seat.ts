import type { StreamPlayer } from "../../../game.ts";
import { Random } from "../../../search/random.ts";
import { PushReader } from "../../saiblo/sdk/reader.ts";
import { Follower } from "../protocol/follower.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import { encodeStep } from "./seen.ts";

/** A person's seat under a logic. It reads and writes the messages as a bot does, by the definition's protocol. */
export class LogicSeat implements StreamPlayer {
  readonly seen: string[] = [];
  private readonly rules: CheckedRules;
  private readonly follower: Follower;
  private readonly input = new PushReader();
  private readonly onAwaited: () => void;
  private isAwaited = false;
  /** The person's moves that the logic has not been sent. */
  private unsent: unknown[] = [];
  /** How many moves of a turn that goes out whole are in `seen` already. */
  private shown = 0;

  constructor(rules: CheckedRules, onAwaited: () => void) {
    this.rules = rules;
    this.follower = new Follower(rules);
    this.onAwaited = onAwaited;
  }

  /** `text` is a JSON list of moves. */
  say(text: string): void {
    this.unsent.push(...JSON.parse(text));
    this.isAwaited = false;
  }

  hear(bytes: Uint8Array): void {
    this.input.push(bytes);
  }

  speak(): string | undefined {
    const { follower, input } = this;
    while (!follower.isToMove) {
      const { state, round, seat } = follower;
      if (follower.isOver || !input.attempt(() => follower.step(input))) return undefined;
      if (seat < 0) this.seen.push(encodeStep({ state: follower.state, round }));
      else this.seeStep(state, round);
    }
    const moves = this.nextMessage();
    if (!moves) {
      if (!this.isAwaited) this.onAwaited();
      this.isAwaited = true;
      return undefined;
    }
    const message = follower.write(moves);
    follower.markSent(moves);
    return typeof message === "string" ? message : new TextDecoder().decode(message);
  }

  /** Undefined if the person has more to do first. */
  private nextMessage(): unknown[] | undefined {
    const { rules, follower, unsent } = this;
    const { state, round, protocol } = follower;
    if (unsent.length === this.shown) return undefined;
    if (!protocol.writeTurn || rules.seats === 1 || rules.movers(state).length > 1)
      return unsent.splice(0, 1);
    const steps = this.playOut(state, unsent);
    const end = steps[steps.length - 1].state;
    if (!rules.goesOn(state, end)) return unsent.splice(0);
    this.seen.push(...steps.slice(this.shown).map((step) => encodeStep({ ...step, round })));
    this.shown = unsent.length;
    return undefined;
  }

  /** What the rules make of these moves, with a guess at all chance. */
  private playOut(
    start: unknown,
    moves: readonly unknown[],
  ): { state: unknown; seat: number; move: unknown }[] {
    const { rules, follower } = this;
    const random = new Random(1);
    let state = rules.sample(start, follower.seat, random);
    return moves.map((move) => {
      const seat = rules.player(state);
      state = rules.play(state, move, random);
      return { state: rules.observe(state, follower.seat), seat, move };
    });
  }

  private seeStep(before: unknown, round: number): void {
    const { state, lastMoves } = this.follower;
    const steps = this.playOut(before, lastMoves).slice(this.shown);
    const last = steps.pop() ?? { seat: this.rules.player(before) };
    this.seen.push(...steps.map((step) => encodeStep({ ...step, round })));
    this.seen.push(encodeStep({ ...last, state, round: this.follower.round }));
    this.shown = 0;
  }
}
