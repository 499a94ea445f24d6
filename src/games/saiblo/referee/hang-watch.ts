import type { MatchControl } from "../../../game.ts";
import { SPEAKS_JSON_LINES } from "./json-lines.ts";
import type { LogicSeat } from "./logic-seat.ts";

/** A logic that asks no running bot for so long has hung. */
const PATIENCE_MS = 20_000;
/** A logic that has written nothing by then may be on another protocol. */
const FIRST_WORD_MS = 3000;
const CHECK_EVERY_MS = 1000;

export interface WatchedLogic {
  readonly seats: readonly LogicSeat[];
  limitMs(): number;
  /** Whether it has ever sent a frame. */
  isFramed(): boolean;
  /** See `wakesAtLineEnd`. */
  tryLineEnd(over: AbortSignal): Promise<void>;
  reportLate(seat: LogicSeat): void;
  fail(deed: string): void;
}

/** Finds out why a logic is silent: it hangs, speaks another protocol, or waits for a bot that has answered once. */
export class HangWatch {
  /** The seats that a silent logic was told are late. They are, if it was waiting for them. */
  private doubted: readonly LogicSeat[] = [];
  private progressAt: number;
  private hasTriedLineEnd = false;
  private readonly logic: WatchedLogic;
  private readonly table: MatchControl;
  private readonly timer: NodeJS.Timeout;
  private readonly over = new AbortController();

  constructor(logic: WatchedLogic, table: MatchControl) {
    this.logic = logic;
    this.table = table;
    this.progressAt = table.now();
    // If the judger itself was held up, an order may be waiting: read before ruling.
    this.timer = setInterval(() => setImmediate(() => this.step(() => this.check())), CHECK_EVERY_MS);
  }

  /** A bot that was asked has answered or failed. */
  noteProgress(): void {
    this.progressAt = this.table.now();
  }

  noteOutput(): void {
    for (const { player } of this.doubted) player.timeOut();
    this.doubted = [];
  }

  hasReported(seat: LogicSeat): boolean {
    return this.doubted.includes(seat);
  }

  stop(): void {
    clearInterval(this.timer);
    this.over.abort();
  }

  private step(action: () => void): void {
    if (!this.over.signal.aborted) this.table.step(action);
  }

  private check(): void {
    const { table, logic } = this;
    const silentMs = table.now() - this.progressAt;
    if (silentMs > FIRST_WORD_MS && !logic.isFramed() && !this.hasTriedLineEnd) {
      this.hasTriedLineEnd = true;
      const name = (): void => this.step(() => logic.isFramed() || logic.fail(SPEAKS_JSON_LINES));
      logic.tryLineEnd(this.over.signal).then(name, () => {});
    }
    if (table.isUntimed || logic.seats.some(({ isThinking }) => isThinking)) return;
    const waiting = logic.seats.filter(({ isInPlay }) => isInPlay);
    if (silentMs < Math.max(PATIENCE_MS, waiting.length > 0 ? logic.limitMs() : 0)) return;
    if (this.doubted.length > 0 || waiting.length === 0) {
      logic.fail(`hangs: for ${PATIENCE_MS / 1000} s it has neither asked a running bot nor ended the game`);
    } else {
      // It may be busy, or waiting for more from a bot that has answered. Only in that case will it react.
      const unheard = waiting.filter(({ awaitsPrompt }) => awaitsPrompt);
      this.doubted = unheard.length > 0 ? unheard : waiting;
      for (const seat of this.doubted) logic.reportLate(seat);
    }
  }
}
