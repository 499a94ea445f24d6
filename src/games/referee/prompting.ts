import type { Fault, MatchControl, Prompt, Referee, Rules } from "../../game.ts";
import { FAULTS, sayOfBot } from "./sentences.ts";

/** Two bots that both fail to start do so at nearly the same time, and the result must not hang on which was first. */
const BOTH_FAIL_MS = 1000;

/** Referees by rules that run in this process: each prompt gets one answer, and a fault forfeits. */
export class PromptingReferee implements Referee {
  private readonly rules: Rules;
  private readonly table: MatchControl;
  private readonly answered = new Set<number>();
  /** Why each seat forfeits, until the rules have heard of it. */
  private readonly unruled = new Map<number, string>();
  /** Runs while a forfeit waits on the other bot. */
  private verdictTimer?: NodeJS.Timeout;

  constructor(rules: Rules, table: MatchControl) {
    this.rules = rules;
    this.table = table;
  }

  start(): void {
    for (const prompt of this.rules.start()) this.ask(prompt);
  }

  receive(seat: number, text: string): void {
    const player = this.table.players[seat];
    player.release();
    this.answered.add(seat);
    if (this.unruled.size > 0) this.ruleOnFaults();
    if (this.rules.result) return;
    const { prompts, refusal, foul } = this.rules.receive(seat, text);
    if (refusal !== undefined) player.refuse(text, refusal);
    if (foul === undefined) this.carryOn(prompts);
    else player.fail({ kind: "protocol", status: "OK", message: foul });
  }

  fault(seat: number, { message }: Fault): void {
    const { players } = this.table;
    const { isListenedTo, round } = players[seat];
    players[seat].dismiss();
    this.unruled.set(seat, sayOfBot(seat, message, round < 0 ? undefined : round));
    clearTimeout(this.verdictTimer);
    if (!isListenedTo && players.some((other, at) => other.isListenedTo && !this.answered.has(at))) {
      this.verdictTimer = setTimeout(() => this.table.step(() => this.ruleOnFaults()), BOTH_FAIL_MS);
    } else {
      this.ruleOnFaults();
    }
  }

  resign(seat: number): void {
    this.rules.forfeit([seat], sayOfBot(seat, FAULTS.stopped.en));
    this.carryOn([]);
  }

  replaySoFar(): Uint8Array {
    return this.rules.replay();
  }

  async close(): Promise<Uint8Array> {
    clearTimeout(this.verdictTimer);
    return this.rules.replay();
  }

  private carryOn(prompts: readonly Prompt[]): void {
    const { result } = this.rules;
    if (result) {
      this.table.end(result);
      return;
    }
    for (const prompt of prompts) {
      // A new turn waits for the output that is already on its way, which belongs to the old one.
      if (prompt.turn) setImmediate(() => this.table.step(() => this.ask(prompt)));
      else this.ask(prompt);
    }
  }

  private ask({ seat, text, turn }: Prompt): void {
    const player = this.table.players[seat];
    if (player.isDismissed) return;
    if (turn) player.startTurn(turn.round, turn.limitMs);
    player.listen();
    player.send(text);
  }

  private ruleOnFaults(): void {
    clearTimeout(this.verdictTimer);
    this.rules.forfeit([...this.unruled.keys()], [...this.unruled.values()].join("; "));
    this.unruled.clear();
    this.carryOn([]);
  }
}
