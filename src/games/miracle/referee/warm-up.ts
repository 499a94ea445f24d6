import type { MatchResult, MatchSetup, Prompt, Reaction, Rules, Seat } from "../../../game.ts";
import { END_ROUND, operationText } from "../protocol/operation.ts";
import { MiracleReferee } from "./referee.ts";

/**
 * Plays on from a position. Bots on the official SDK set themselves up in round 0 or 1, so the seats in
 * `warmUp` first play that round in a new game, which is then thrown away.
 */
export class WarmUpReferee implements Rules {
  private readonly seats: readonly Seat[];
  private readonly real: Rules;
  private readonly practice: Rules;
  /** The real game's first prompt, while it waits for the warm-up to end. */
  private held: Prompt | undefined;
  private hasBegun = false;

  constructor(setup: MatchSetup) {
    this.seats = setup.warmUp ?? [];
    this.real = new MiracleReferee(setup);
    this.practice = new MiracleReferee({ ...setup, from: undefined });
  }

  get result(): MatchResult | undefined {
    return this.real.result;
  }

  start(): readonly Prompt[] {
    return this.real.start();
  }

  receive(seat: Seat, text: string): Reaction {
    if (this.held) return this.practise(this.practice.receive(seat, text), this.held);
    const reaction = this.real.receive(seat, text);
    if (this.hasBegun) return reaction;

    const practised = this.practice.receive(seat, text);
    const [prompt] = reaction.prompts;
    if (!prompt?.turn || prompt.turn.round < 0) return reaction;
    this.hasBegun = true;
    this.held = prompt;
    return this.practise(practised, prompt);
  }

  forfeit(seats: readonly Seat[], reason: string): void {
    this.real.forfeit(seats, reason);
  }

  replay(): Uint8Array {
    return this.real.replay();
  }

  /** Passes on the practice game's prompt, unless its seat has no need of it. Refusals there do not count. */
  private practise({ prompts: [prompt] }: Reaction, held: Prompt): Reaction {
    const firstRealRound = Math.min(held.turn?.round ?? 0, 2);
    if (!prompt || (prompt.turn && prompt.turn.round >= firstRealRound)) {
      this.held = undefined;
      return { prompts: [held] };
    }
    const { turn } = prompt;
    const seat = prompt.seat as Seat;
    if (!turn) return { prompts: [prompt] };
    if (this.seats.includes(seat)) return { prompts: [{ ...prompt, turn: { ...turn, round: -1 } }] };
    return this.practise(this.practice.receive(seat, operationText(seat, turn.round, END_ROUND)), held);
  }
}
