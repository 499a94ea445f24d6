import type { MatchResult } from "../../../game.ts";
import { FAULTS, sayOfBot } from "../../referee/sentences.ts";
import type { WireRecorder } from "../../wire-log/recorder.ts";
import { UnfinishedGame } from "../../wire-log/unfinished-game.ts";
import { explainFailure, type Failure } from "./failure.ts";
import type { LogicSeat } from "./logic-seat.ts";
import { rulingsOn, winnerOf } from "./rulings.ts";

/** Keeps the faults of a game under a logic, and makes its result from them and from the logic's last word. */
export class Scorer {
  private readonly seats: readonly LogicSeat[];
  private readonly wire: WireRecorder;
  private readonly log: () => string;
  /** The first fault of each bot, in words. */
  private readonly causes: string[] = [];

  /** `log` gives the logic's standard error so far. */
  constructor(seats: readonly LogicSeat[], wire: WireRecorder, log: () => string) {
    this.seats = seats;
    this.wire = wire;
    this.log = log;
  }

  noteFault(seat: number, round: number, verdict: string, message: string): void {
    const isFirst = !this.seats[seat].firstFault;
    if (isFirst) this.causes.push(sayOfBot(seat, message, round || undefined));
    this.wire.fault({ round, seat, verdict, message }, isFirst);
  }

  /** Undefined if the verdicts blame a bot with no ground. */
  result(round: number, scores: readonly number[], verdicts: readonly string[]): MatchResult | undefined {
    const { seats, wire, causes, log } = this;
    const rulings = rulingsOn(seats, verdicts, log());
    for (const [seat, ruling] of rulings.entries()) {
      if (ruling) this.noteFault(seat, ruling.round, verdicts[seat], ruling.fault.message);
    }
    if (causes.length === 0 && verdicts.some((verdict) => verdict !== "OK")) return undefined;
    const reason = causes.join("; ") || FAULTS.logicEnded.en;
    const result = { scores, winner: winnerOf(scores), verdicts, reason };
    wire.end(round, result);
    return {
      ...result,
      rulings,
      // It may write more until it is stopped.
      get log() {
        return log();
      },
      wireLog: wire.text,
      start: wire.start,
      digest: [...scores, ...seats.map(({ hash }) => hash.digest("hex"))].join(),
    };
  }

  failure(how: Pick<Failure, "name" | "deed" | "rest">): UnfinishedGame {
    const { seats, causes, wire } = this;
    return new UnfinishedGame(explainFailure({ ...how, causes, seats, log: this.log() }), wire.text);
  }
}
