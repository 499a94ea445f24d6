import type { Fault, Logic, LogicProcess, MatchControl, MatchSetup, Referee, Status } from "../../../game.ts";
import { WireRecorder } from "../../wire-log/recorder.ts";
import { unfounded } from "./failure.ts";
import { HangWatch, type WatchedLogic } from "./hang-watch.ts";
import { wakesAtLineEnd } from "./json-lines.ts";
import { LogicSeat } from "./logic-seat.ts";
import { faultMessage, frameForLogic, type Order, OrderReader, ProtocolError } from "./messages.ts";
import { blamesAll } from "./rulings.ts";
import { Scorer } from "./scorer.ts";
import { StateClock } from "./state-clock.ts";

/** Until the logic sets its own. */
export const DEFAULT_LIMITS = { turnMs: 3000, maxFrameBytes: 2048 };
/** Some logics close their replay after their last message, and some then sleep. */
const CLOSING_MS = 1000;

/** Those that have once sent a frame. */
const framedLogics = new WeakSet<Logic>();

export interface LogicGame {
  readonly name: string;
  readonly logic: Logic;
  readonly holdsEarlyReplies: boolean;
}

/** Lets a logic program lead the game. It is told of each fault, and decides what follows. */
export class LogicReferee implements Referee {
  private readonly game: LogicGame;
  private readonly setup: MatchSetup;
  private readonly table: MatchControl;
  private readonly clock: StateClock;
  private readonly orders = new OrderReader();
  private wire!: WireRecorder;
  private seats: LogicSeat[] = [];
  private process?: LogicProcess;
  private turnMs = DEFAULT_LIMITS.turnMs;
  private watch!: HangWatch;
  private scorer!: Scorer;
  private hasEnded = false;

  constructor(game: LogicGame, setup: MatchSetup, table: MatchControl) {
    this.game = game;
    this.setup = setup;
    this.table = table;
    this.clock = new StateClock(table);
  }

  start(): void {
    const { table } = this;
    const { seed } = this.setup;
    const { name, logic, holdsEarlyReplies } = this.game;
    this.seats = table.players.map((player, index) => new LogicSeat(index, player, holdsEarlyReplies));
    this.wire = new WireRecorder({
      game: name,
      logic: logic.name,
      seats: this.seats.length,
      seed,
      config: logic.config,
    });
    this.scorer = new Scorer(this.seats, this.wire, () => this.process?.log ?? "");
    this.process = logic.start(
      {
        output: (chunk) => this.step(() => this.read(chunk)),
        ended: (how) => this.step(() => this.fail(how)),
      },
      seed,
    );
    this.process.write(this.firstFrame(this.process.replayFile));
    const watched: WatchedLogic = {
      seats: this.seats,
      limitMs: () => this.limitMs,
      isFramed: () => framedLogics.has(logic),
      tryLineEnd: (over) => wakesAtLineEnd(logic, seed, (replay) => this.firstFrame(replay), over),
      reportLate: (seat) => this.report(seat, "TLE"),
      fail: (deed) => this.fail(deed),
    };
    this.watch = new HangWatch(watched, table);
  }

  receive(player: number, content: string, ms: number): void {
    this.seats[player].hear(this.clock.state, content);
    this.wire.from(this.clock.state, player, content, ms);
    this.tell({ player, content, time: Math.floor(ms) });
    this.watch.noteProgress();
  }

  fault(index: number, fault: Fault): void {
    if (this.hasEnded) return;
    const seat = this.seats[index];
    const { message, status } = fault;
    if (seat.isInPlay) this.watch.noteProgress();
    this.scorer.noteFault(index, this.clock.state, status, message);
    seat.noteFault(fault);
    const isHeard = seat.player.isListenedTo || !this.game.holdsEarlyReplies;
    if (isHeard && !this.watch.hasReported(seat)) this.report(seat, status);
  }

  async close(): Promise<Uint8Array> {
    this.watch?.stop();
    return (await this.process?.stop(this.hasEnded ? CLOSING_MS : 0)) ?? new Uint8Array();
  }

  private get limitMs(): number {
    return this.setup.turnMs ?? this.turnMs;
  }

  /** What follows the last message is not read: Python may print its buffered text there. */
  private step(action: () => void): void {
    if (!this.hasEnded) this.table.step(action);
  }

  private firstFrame(replay: string): Buffer {
    return frameForLogic({
      player_list: this.seats.map(({ player }) => Number(player.hasStarted)),
      player_num: this.seats.length,
      config: { random_seed: this.setup.seed, ...this.game.logic.config },
      replay,
    });
  }

  private tell(message: object): void {
    this.clock.noteInput();
    this.process?.write(frameForLogic(message));
  }

  private report({ index }: LogicSeat, status: Status): void {
    this.tell(faultMessage(index, this.clock.state, status));
  }

  private read(chunk: Buffer): void {
    this.watch.noteOutput();
    this.clock.noteOutput(this.seats.some(({ isThinking }) => isThinking));
    this.orders.push(chunk);
    try {
      while (!this.hasEnded) {
        const order = this.orders.next();
        if (!order) return;
        framedLogics.add(this.game.logic);
        this.obey(order);
      }
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.orders.discard();
      this.fail(error.message);
    }
  }

  private obey(order: Order): void {
    if (order.kind === "send") this.send(order.seat, order.bytes);
    else if (order.kind === "limits") this.setLimits(order);
    else if (order.kind === "round") this.playRound(order);
    else if (order.kind === "request_end_state") this.answerEndState();
    else if (order.kind === "end") this.end(order);
  }

  private seatAt(index: number): LogicSeat {
    if (this.seats[index]) return this.seats[index];
    throw new ProtocolError(`named seat ${index}, which has no bot`);
  }

  private send(index: number, bytes: Uint8Array): void {
    this.seatAt(index).send(bytes);
    this.wire.to(this.clock.state, index, bytes);
  }

  private setLimits({ time, length }: Extract<Order, { kind: "limits" }>): void {
    if (time !== undefined) this.turnMs = Math.round(1000 * time);
    if (length !== undefined) for (const { player } of this.seats) player.limitLength(length);
  }

  private playRound({ state, listen, player, content }: Extract<Order, { kind: "round" }>): void {
    this.clock.enter(state);
    // Some logics write -1 for nobody.
    const listened = listen.filter((index) => index >= 0).map((index) => this.seatAt(index));
    for (const seat of this.seats) {
      if (listened.includes(seat)) this.listen(seat, content.length > 0);
      else if (seat.player.isListenedTo) seat.stopListening();
    }
    for (const [at, text] of content.entries()) this.send(player[at], Buffer.from(text));
  }

  private listen(seat: LogicSeat, hasPrompts: boolean): void {
    const isNewTurn = seat.clock !== this.clock.restarts;
    if (isNewTurn) {
      seat.clock = this.clock.restarts;
      seat.player.startTurn(this.clock.state, this.limitMs, this.clock.usedMs);
      // A logic that plays on must not wait for a bot that is gone.
      if (seat.lastFault) this.report(seat, seat.lastFault.status);
    }
    seat.listen(isNewTurn && !hasPrompts);
  }

  private async answerEndState(): Promise<void> {
    this.watch.noteProgress();
    for (const seat of this.seats) seat.isThinking = false;
    const reports = await Promise.all(this.seats.map(({ player }) => player.stop()));
    this.step(() => {
      for (const [index, { fault }] of reports.entries()) {
        if (fault && !this.seats[index].firstFault) this.fault(index, fault);
      }
      this.tell({ end_state: JSON.stringify(this.seats.map(({ verdict }) => verdict)) });
    });
  }

  private end(order: Extract<Order, { kind: "end" }>): void {
    const scores = this.seats.map((_, index) => order.scores[index]);
    const missing = this.seats.findIndex((_, index) => !(index in order.scores));
    if (missing >= 0) throw new ProtocolError(`gave no score for seat ${missing}`);
    const verdicts = this.seats.map((seat, index) => order.verdicts?.[index] ?? seat.verdict);
    if (blamesAll(verdicts)) this.afterLastWords(() => this.rule(scores, verdicts));
    else this.rule(scores, verdicts);
  }

  private rule(scores: readonly number[], verdicts: readonly string[]): void {
    const result = this.scorer.result(this.clock.state, scores, verdicts);
    this.hasEnded = true;
    if (result) this.table.end(result);
    else this.fail(unfounded(verdicts));
  }

  /** Standard error comes down another pipe, so all of it is in only once the logic has ended. */
  private afterLastWords(action: () => void): void {
    this.hasEnded = true;
    this.watch.stop();
    for (const seat of this.seats) seat.player.dismiss();
    const act = (): void => this.table.step(action);
    this.process?.stop(0).then(act, act);
  }

  /** `deed` follows "the logic". */
  private fail(deed: string): void {
    this.afterLastWords(() => {
      throw this.scorer.failure({ name: this.game.logic.name, deed, rest: this.orders.rest });
    });
  }
}
