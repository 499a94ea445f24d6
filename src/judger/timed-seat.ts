import type { Fault, Message, SeatControl } from "../game.ts";
import { FAULTS } from "../games/referee/sentences.ts";
import { fill } from "../games/view/language.ts";
import { Journal } from "./journal.ts";
import type { RecordEntry, SeatReport } from "./outcome.ts";
import type { BotEvents, RunningBot } from "./running-bot.ts";
import { runningTime } from "./running-time.ts";

/** A crash after an answer waits so long for the referee, which may need no more of that bot. */
const REFEREE_MS = 1000;
const CLEAN_EXIT = fill(FAULTS.exited, { n: 0 }).en;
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
  private awaitsPrompt = false;
  private readonly seat: number;
  private readonly match: PlayerMatch;
  private readonly journal = new Journal();
  private turnStart = 0;
  private limitMs = 0;
  /** What had gone of the turn when it was first asked. */
  private usedMs = 0;
  private isOvertime = false;
  private hasTimedOut = false;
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

  get unreadBytes(): number {
    return this.bot.unreadBytes ?? 0;
  }

  private get isAsked(): boolean {
    return this.awaited !== undefined && !this.awaitsPrompt;
  }

  send(message: Message): void {
    if (this.isDismissed) return;
    this.match.onMessage("to", message);
    this.bot.send(message);
  }

  startTurn(round: number, limitMs: number, usedMs = 0): void {
    this.journal.startTurn(round, limitMs);
    this.match.onTurn(round);
    this.turnStart = runningTime.now() - usedMs;
    this.usedMs = Math.round(usedMs);
    this.limitMs = limitMs;
    this.isOvertime = false;
    this.hasTimedOut = false;
    this.watchClock();
  }

  excuse(ms: number): void {
    this.turnStart += ms;
    if (!this.isOvertime || this.hasTimedOut || this.elapsedMs() >= this.limitMs) return;
    this.isOvertime = false;
    this.watchClock();
  }

  timeOut(): void {
    if (!this.isListenedTo) return;
    if (this.leaving) {
      this.reportLeaving();
      return;
    }
    this.hasTimedOut = true;
    const n = this.limitMs;
    const why = this.bot.explainSilence() ?? this.explainLateness();
    const message = (why ? fill(FAULTS.timeoutBecause, { n, why }) : fill(FAULTS.timeout, { n })).en;
    this.fail({ kind: "timeout", status: "TLE", message });
  }

  listen(awaitsPrompt = false): void {
    this.awaitsPrompt = awaitsPrompt;
    this.isListenedTo = true;
    if (!this.awaited) {
      this.awaited = { position: this.seat, time: -1, status: "OK" };
      this.match.record(this.awaited);
    }
    if (this.isOvertime) this.watchClock();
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
    const isHeard = isListenedTo && (!this.isOvertime || this.isAsked);
    this.match.onMessage(isHeard ? "from" : "dropped", text);
    if (!isHeard) {
      journal.dropped++;
      if (isListenedTo && !this.hasTimedOut) this.timeOut();
      return;
    }
    const ms = this.elapsedMs();
    journal.turn.ms = ms;
    if (awaited) awaited.time = ms;
    this.awaited = undefined;
    this.match.answer(text, ms);
  }

  private hearFault(fault: Fault): void {
    if (fault.kind === "crash" && this.isListenedTo && !this.awaited) {
      this.leaving = fault;
      if (fault.message !== CLEAN_EXIT) this.setClock(REFEREE_MS, () => this.reportLeaving());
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

  private setClock(ms: number, ring: () => void): void {
    clearTimeout(this.clock);
    if (!this.bot.isTimed) return;
    // If the judger itself was held up, an answer may be waiting: read before ruling.
    const clock = setTimeout(
      () => setImmediate(() => this.match.step(() => this.clock === clock && ring())),
      Math.min(Math.max(ms, 0), MAX_TIMER_MS),
    );
    this.clock = clock;
  }

  private watchClock(): void {
    if (!this.match.isUntimed) this.setClock(this.limitMs - this.elapsedMs(), () => this.expire());
  }

  /** A bot that has answered is not late: the referee may be busy with that answer. */
  private expire(): void {
    this.isOvertime = this.elapsedMs() >= this.limitMs;
    if (!this.isOvertime) this.watchClock();
    else if (this.isAsked) this.timeOut();
  }

  private explainLateness(): string | undefined {
    if (!this.awaited) return FAULTS.owesMore.en;
    return this.usedMs > 0 ? fill(FAULTS.sharedClock, { n: this.usedMs }).en : undefined;
  }

  private elapsedMs(): number {
    return Math.round((runningTime.now() - this.turnStart) * 100) / 100;
  }
}
