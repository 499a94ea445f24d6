import type { Fault, Message, SeatControl } from "../game.ts";
import { Journal } from "./journal.ts";
import type { RecordEntry, SeatReport } from "./outcome.ts";
import type { BotEvents, RunningBot } from "./running-bot.ts";

/** A bot that has answered is not called late while the referee may still be working on that answer. */
const REFEREE_MS = 1000;
const CLEAN_EXIT = "exited with code 0";
/** A timer set for longer fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** To a bot, from it, or from it out of turn. */
export type Direction = "to" | "from" | "dropped";

/** What a player needs of its match. */
export interface PlayerMatch {
  readonly isUntimed?: boolean;
  readonly hasEmptyMessages?: boolean;
  step(action: () => void): void;
  record(entry: RecordEntry): void;
  /** The bot's message for the referee. */
  answer(text: string, ms: number): void;
  fault(fault: Fault): void;
  /** Whether another bot is listened to as well. */
  isShared(): boolean;
  onMessage(direction: Direction, message: Message): void;
  onTurn(round: number): void;
  onStderr(text: string): void;
}

/** One seat of a match: its bot, its clock, and the journal of what it did. */
export class TimedSeat implements SeatControl {
  readonly bot: RunningBot;
  isListenedTo = false;
  isDismissed = false;
  /** The request that the bot has yet to answer. */
  private awaited?: RecordEntry;
  private readonly seat: number;
  private readonly match: PlayerMatch;
  private readonly journal = new Journal();
  private turnStart = 0;
  private limitMs = 0;
  private answeredAt = 0;
  private isOvertime = false;
  /** It ended after its answer, which is no fault if the referee needs no more of it. */
  private leaving?: Fault;
  private clock?: NodeJS.Timeout;
  private report?: Promise<SeatReport>;

  constructor(seat: number, start: (events: BotEvents) => RunningBot, match: PlayerMatch) {
    this.seat = seat;
    this.match = match;
    this.bot = start({
      message: (text) => match.step(() => this.hear(text)),
      fault: (fault) => match.step(() => this.hearFault(fault)),
      stderr: (text) => {
        this.journal.log(text);
        match.onStderr(text);
      },
    });
  }

  get round(): number {
    return this.journal.turn.round;
  }

  get hasStarted(): boolean {
    return !this.bot.isTimed || this.bot.pid !== undefined;
  }

  send(message: Message): void {
    if (this.isDismissed) return;
    this.match.onMessage("to", message);
    this.bot.send(message);
  }

  startTurn(round: number, limitMs: number): void {
    this.journal.startTurn(round, limitMs);
    this.match.onTurn(round);
    this.turnStart = performance.now();
    this.limitMs = limitMs;
    this.isOvertime = false;
    if (!this.match.isUntimed) this.setClock(limitMs);
  }

  listen(): void {
    this.isListenedTo = true;
    if (!this.awaited) {
      this.awaited = { position: this.seat, time: -1, status: "OK" };
      this.match.record(this.awaited);
    }
    if (this.isOvertime) this.setClock(0);
    this.bot.hold?.(false);
    this.reportLeaving();
  }

  release(): void {
    this.isListenedTo = false;
    this.awaited = undefined;
  }

  hold(): void {
    this.release();
    this.bot.hold?.(true);
  }

  limitLength(bytes: number): void {
    this.bot.limitLength?.(bytes);
  }

  refuse(text: string, reason: string): void {
    this.journal.refuse(text, reason);
  }

  fail(fault: Fault): void {
    const { awaited, journal } = this;
    if (this.isDismissed) return;
    journal.fault ??= fault;
    this.awaited = undefined;
    if (awaited) {
      awaited.status = fault.status;
      journal.turn.ms = this.elapsedMs();
    } else if (fault.status !== "OK") {
      this.match.record({ position: this.seat, time: -1, status: fault.status });
    }
    this.match.fault(fault);
  }

  dismiss(): void {
    this.release();
    this.isDismissed = true;
  }

  stop(): Promise<SeatReport> {
    this.dismiss();
    clearTimeout(this.clock);
    this.report ??= this.bot.stop().then((notes) => {
      const crash = this.leaving?.message === CLEAN_EXIT ? undefined : this.leaving;
      this.journal.fault ??= crash ?? this.bot.unheardCrash;
      return this.journal.report(notes);
    });
    return this.report;
  }

  private hear(text: string): void {
    const { awaited, journal, isListenedTo } = this;
    if (this.isDismissed || (text === "" && !this.match.hasEmptyMessages)) return;
    const isHeard = isListenedTo && (!this.isOvertime || awaited !== undefined);
    this.match.onMessage(isHeard ? "from" : "dropped", text);
    if (!isHeard) {
      journal.dropped++;
      return;
    }
    const ms = this.elapsedMs();
    journal.turn.ms = ms;
    if (awaited) awaited.time = ms;
    this.awaited = undefined;
    this.answeredAt = this.turnStart + ms;
    this.match.answer(text, ms);
  }

  private hearFault(fault: Fault): void {
    if (fault.kind === "crash" && this.isListenedTo && !this.awaited) {
      this.leaving = fault;
      this.setClock(REFEREE_MS, () => this.reportLeaving());
    } else {
      this.fail(fault);
    }
  }

  private reportLeaving(): void {
    const { leaving } = this;
    if (!leaving || !this.isListenedTo) return;
    this.leaving = undefined;
    this.fail(leaving);
  }

  private setClock(ms: number, ring = (): void => this.expire()): void {
    clearTimeout(this.clock);
    if (!this.bot.isTimed) return;
    // If the judger itself was held up, an answer may be waiting: read before ruling.
    const clock = setTimeout(
      () => setImmediate(() => this.match.step(() => this.clock === clock && ring())),
      Math.min(Math.max(ms, 0), MAX_TIMER_MS),
    );
    this.clock = clock;
  }

  private expire(): void {
    this.isOvertime = true;
    if (this.awaited) this.timeOut();
    else if (this.isListenedTo) {
      // The referee may only have been waiting for another bot, and must hear of that one first.
      const since = this.match.isShared() ? 0 : performance.now() - this.answeredAt;
      this.setClock(REFEREE_MS - since, () => this.timeOut());
    }
  }

  private timeOut(): void {
    if (!this.isListenedTo) return;
    const detail = this.bot.explainSilence();
    const message = `ran out of time (the limit is ${this.limitMs} ms)${detail ? `: ${detail}` : ""}`;
    this.fail({ kind: "timeout", status: "TLE", message });
  }

  private elapsedMs(): number {
    return Math.round((performance.now() - this.turnStart) * 100) / 100;
  }
}
