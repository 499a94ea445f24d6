import type { MatchControl } from "../../../game.ts";
import { ProtocolError } from "./messages.ts";

/** Real games have a few thousand. */
const MAX_ROUNDS = 50_000;

/** The one clock of a logic's seats. A higher `state` restarts it, and the same one lets it run on. */
export class StateClock {
  state = 0;
  restarts = 0;
  private startedAt = 0;
  /** When the logic last spoke or was spoken to. */
  private activeAt = 0;
  private readonly table: MatchControl;

  constructor(table: MatchControl) {
    this.table = table;
  }

  /** At the logic's latest output. */
  get usedMs(): number {
    return this.activeAt - this.startedAt;
  }

  noteInput(): void {
    this.activeAt = this.table.now();
  }

  /** A logic that speaks with nothing new to hear was busy. No bot pays for that, unless one was thinking meanwhile. */
  noteOutput(wasBotThinking: boolean): void {
    const now = this.table.now();
    if (!wasBotThinking) {
      this.startedAt += now - this.activeAt;
      for (const player of this.table.players) player.excuse(now - this.activeAt);
    }
    this.activeAt = now;
  }

  enter(state: number): void {
    if (state > this.state) {
      if (++this.restarts > MAX_ROUNDS)
        throw new ProtocolError(
          `has not ended the game in ${MAX_ROUNDS} rounds, the most that the kit plays`,
        );
      this.startedAt = this.activeAt;
    }
    this.state = state;
  }
}
