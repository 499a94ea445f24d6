import { createHash, type Hash } from "node:crypto";
import {
  type Fault,
  InputError,
  type Logic,
  type LogicProcess,
  type MatchControl,
  type MatchSetup,
  type Referee,
  type SeatControl,
  type Status,
} from "../../../game.ts";
import { WireRecorder } from "../wire-log/recorder.ts";
import { frameForLogic, type Order, OrderReader, ProtocolError } from "./messages.ts";

/** Until the logic sets its own. */
export const DEFAULT_LIMITS = { turnMs: 3000, maxFrameBytes: 2048 };
/** A logic that asks no running bot for so long has hung. */
const PATIENCE_MS = 20_000;
const WATCH_EVERY_MS = 1000;
/** Some logics close their replay after their last message, and some then sleep. */
const CLOSING_MS = 1000;
const SHOWN_LOG_CHARACTERS = 3000;

const ERRORS: Readonly<Record<Status, { error: number; error_log: string } | undefined>> = {
  OK: undefined,
  RE: { error: 0, error_log: "runError" },
  TLE: { error: 1, error_log: "timeOutError" },
  OLE: { error: 2, error_log: "outputLimitError" },
};

interface LogicSeat {
  readonly player: SeatControl;
  /** Of all that it was sent and has said. */
  readonly hash: Hash;
  /** The clock that it was last listened to under. */
  clock?: number;
  /** Its latest message, which is what a verdict such as `IA` is about. */
  said?: { readonly round: number; readonly text: string };
  firstFault?: Fault;
  /** The fault after which it can say no more. */
  lastFault?: Fault;
  /** It ran out of time and has been sent nothing since, so what it says now is late, not early. */
  isLate?: boolean;
}

/** Lets a logic program lead the game. It is told of each fault, and decides what follows. */
export class LogicReferee implements Referee {
  private readonly game: string;
  private readonly logic: Logic;
  private readonly setup: MatchSetup;
  private readonly table: MatchControl;
  private readonly holdsEarlyReplies: boolean;
  private readonly orders = new OrderReader();
  private wire!: WireRecorder;
  private seats: LogicSeat[] = [];
  private process?: LogicProcess;
  private turnMs = DEFAULT_LIMITS.turnMs;
  private state = 0;
  /** Counts the times that a higher state has restarted the clock. */
  private clock = 0;
  private clockEnd = 0;
  private patientUntil = 0;
  private watch?: NodeJS.Timeout;
  /** The first fault of each bot, in words. */
  private readonly causes: string[] = [];
  private hasHeardBot = false;
  private hasEnded = false;

  constructor(
    game: string,
    logic: Logic,
    setup: MatchSetup,
    table: MatchControl,
    holdsEarlyReplies: boolean,
  ) {
    this.game = game;
    this.logic = logic;
    this.setup = setup;
    this.table = table;
    this.holdsEarlyReplies = holdsEarlyReplies;
  }

  start(): void {
    const { table, logic, setup } = this;
    const { name, config } = logic;
    this.wire = new WireRecorder({
      game: this.game,
      logic: name,
      seats: table.players.length,
      seed: setup.seed,
      config,
    });
    this.seats = table.players.map((player) => ({ player, hash: createHash("sha256") }));
    for (const seat of this.seats) this.stopListening(seat);
    this.process = logic.start({
      output: (chunk) => table.step(() => this.read(chunk)),
      ended: (how) => table.step(() => this.blame(how)),
    });
    this.tell({
      player_list: table.players.map(({ hasStarted }) => Number(hasStarted)),
      player_num: table.players.length,
      config: { random_seed: setup.seed, ...logic.config },
      replay: this.process.replayFile,
    });
    this.patientUntil = performance.now() + PATIENCE_MS;
    // If the judger itself was held up, an order may be waiting: read before ruling.
    this.watch = setInterval(() => setImmediate(() => table.step(() => this.checkAlive())), WATCH_EVERY_MS);
  }

  receive(player: number, content: string, ms: number): void {
    this.hasHeardBot = true;
    this.seats[player].hash.update(content);
    this.seats[player].said = { round: this.state, text: content };
    this.wire.from(this.state, player, content, ms);
    this.tell({ player, content, time: Math.floor(ms) });
  }

  fault(index: number, fault: Fault): void {
    const seat = this.seats[index];
    if (!seat.firstFault) {
      const when = this.state > 0 ? `in round ${this.state}, ` : "";
      this.causes.push(`${when}bot ${index} ${fault.message}`);
    }
    this.wire.fault(
      { round: this.state, seat: index, verdict: fault.status, message: fault.message },
      !seat.firstFault,
    );
    seat.firstFault ??= fault;
    if (fault.kind === "timeout") seat.isLate = true;
    else if (!fault.isSkipped) seat.lastFault = fault;
    if (seat.player.isListenedTo || !this.holdsEarlyReplies) this.report(index, fault);
  }

  async close(): Promise<Uint8Array> {
    clearInterval(this.watch);
    return (await this.process?.stop(this.hasEnded ? CLOSING_MS : 0)) ?? new Uint8Array();
  }

  private tell(message: object): void {
    this.process?.write(frameForLogic(message));
  }

  private report(player: number, { status }: Fault): void {
    this.tell({ player: -1, content: JSON.stringify({ player, state: this.state, ...ERRORS[status] }) });
  }

  /** What follows the last message is not read: Python may print its buffered text there. */
  private read(chunk: Buffer): void {
    this.orders.push(chunk);
    try {
      while (!this.hasEnded) {
        const order = this.orders.next();
        if (!order) return;
        this.obey(order);
      }
    } catch (error) {
      if (error instanceof ProtocolError) this.blame(error.message);
      throw error;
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
    const seat = this.seatAt(index);
    if (seat.isLate) {
      seat.isLate = false;
      if (!seat.player.isListenedTo) this.stopListening(seat);
    }
    seat.hash.update(bytes);
    this.wire.to(this.state, index, bytes);
    seat.player.send(bytes);
  }

  private setLimits({ time, length }: Extract<Order, { kind: "limits" }>): void {
    if (time !== undefined) this.turnMs = Math.round(1000 * time);
    if (length !== undefined) for (const { player } of this.seats) player.limitLength(length);
  }

  private playRound({ state, listen, player, content }: Extract<Order, { kind: "round" }>): void {
    if (state > this.state) this.clock++;
    this.state = state;
    // Some logics write -1 for nobody.
    const listened = listen.filter((index) => index >= 0).map((index) => this.seatAt(index));
    for (const [index, seat] of this.seats.entries()) {
      if (listened.includes(seat)) this.listen(index, seat);
      else if (seat.player.isListenedTo) this.stopListening(seat);
    }
    for (const [at, text] of content.entries()) this.send(player[at], Buffer.from(text));
    this.patientUntil = listened.some(({ lastFault }) => !lastFault)
      ? this.clockEnd + PATIENCE_MS
      : Math.min(this.patientUntil, performance.now() + PATIENCE_MS);
  }

  private listen(index: number, seat: LogicSeat): void {
    if (seat.clock !== this.clock) {
      seat.clock = this.clock;
      const limitMs = this.setup.turnMs ?? this.turnMs;
      this.clockEnd = performance.now() + limitMs;
      seat.player.startTurn(this.state, limitMs);
      // A logic that plays on must not wait for a bot that is gone.
      if (seat.lastFault) this.report(index, seat.lastFault);
    }
    seat.player.listen();
  }

  private stopListening({ player, isLate }: LogicSeat): void {
    if (this.holdsEarlyReplies && !isLate) player.hold();
    else player.release();
  }

  private async answerEndState(): Promise<void> {
    this.patientUntil = performance.now() + PATIENCE_MS;
    const reports = await Promise.all(this.seats.map(({ player }) => player.stop()));
    this.table.step(() => {
      for (const [index, { fault }] of reports.entries()) {
        if (fault && !this.seats[index].firstFault) this.fault(index, fault);
      }
      this.tell({ end_state: JSON.stringify(this.seats.map(ownVerdict)) });
    });
  }

  private end(order: Extract<Order, { kind: "end" }>): void {
    const scores = this.seats.map((_, index) => order.scores[index]);
    const missing = this.seats.findIndex((_, index) => !(index in order.scores));
    if (missing >= 0) throw new ProtocolError(`gave no score for seat ${missing}`);
    const verdicts = this.seats.map((seat, index) => order.verdicts?.[index] ?? ownVerdict(seat));
    const rulings = verdicts.flatMap((verdict, index) =>
      verdict === "OK" || this.seats[index].firstFault
        ? []
        : `the logic gave bot ${index} the verdict ${verdict}${verdict === "IA" ? " (an illegal action)" : ""}`,
    );
    for (const [seat, { firstFault, said }] of this.seats.entries()) {
      const verdict = verdicts[seat];
      if (verdict === "OK" || firstFault) continue;
      const message = `got the verdict ${verdict} from the logic`;
      this.wire.fault({ round: said?.round ?? this.state, seat, verdict, message }, true);
    }
    const best = Math.max(...scores);
    const result = {
      scores,
      winner: scores.indexOf(best) === scores.lastIndexOf(best) ? scores.indexOf(best) : null,
      verdicts,
      reason: [...this.causes, ...rulings].join("; ") || "the logic ended the game",
    };
    this.hasEnded = true;
    this.wire.end(this.state, result);
    const whole = {
      ...result,
      log: this.process?.log,
      wireLog: this.wire.text,
      digest: [...scores, ...this.seats.map(({ hash }) => hash.digest("hex"))].join(),
    };
    this.table.end(whole);
  }

  private checkAlive(): void {
    if (this.table.isUntimed || performance.now() < this.patientUntil) return;
    this.blame(`hangs: for ${PATIENCE_MS / 1000} s it has neither asked a running bot nor ended the game`);
  }

  private blame(deed: string): never {
    const { rest } = this.orders;
    const log = this.process?.log.slice(-SHOWN_LOG_CHARACTERS).trimEnd();
    const count = this.seats.length;
    const mayLackSeats = /\bseat \d/.test(deed) || (!this.hasHeardBot && this.causes.length === 0);
    const lines = [
      `The logic (${this.logic.name}) ${deed}. The game has no result.`,
      rest && !deed.includes(rest) && `Its unread output is ${rest}`,
      ...this.causes.map((cause) => `Before that, ${cause}.`),
      mayLackSeats &&
        `It was given ${count} ${count === 1 ? "seat" : "seats"}. For another number, name 1 to 8 bots in judge, ` +
          "or use --seats in smoke. The arena and the tuner play only games with two seats.",
      log ? `Its standard error:\n${log}` : "It wrote nothing to standard error.",
    ];
    throw new InputError(lines.filter(Boolean).join("\n"));
  }
}

const ownVerdict = ({ firstFault }: LogicSeat): Status => firstFault?.status ?? "OK";
