/** Of the turn's limit: for a garbage collection, and the time that the turn's first message was on its way. */
const PAUSE_SHARE = 0.12;
/** The official judger takes 10 to 40 ms for an operation, the more the busier its machine. */
const FIRST_GUESS_SHARE = 0.005;
/** Room is left for round trips this many times as slow as the worst recent ones. */
const SLOWDOWN = 2;
const FORGETTING = 0.9;
/** However slow the server, this share of the limit goes to thinking. */
const LEAST_THINK_SHARE = 0.1;

/** Divides a turn between thinking and sending, by how long the judger has taken to answer so far. */
export class Pace {
  private tripMs: number;

  constructor(private readonly limitMs: number) {
    this.tripMs = FIRST_GUESS_SHARE * limitMs;
  }

  /** Takes the mean round trip of a plan that has been sent. */
  record(tripMs: number): void {
    this.tripMs = Math.max(tripMs, FORGETTING * this.tripMs);
  }

  /** How far into the turn thinking may go on, if this many operations are still to be sent. */
  thinkMs(operations: number): number {
    const reserve = PAUSE_SHARE * this.limitMs + SLOWDOWN * operations * this.tripMs;
    return Math.max(LEAST_THINK_SHARE * this.limitMs, this.limitMs - reserve);
  }

  /** The same for a new plan in mid-turn, which may also use a third of the room for a pause. */
  rethinkMs(operations: number): number {
    return this.thinkMs(operations) + (PAUSE_SHARE * this.limitMs) / 3;
  }

  /** Whether one more operation and the end of the turn still fit. A plan cut short beats a forfeit. */
  mayGoOn(elapsedMs: number, lastTripMs: number): boolean {
    const tripMs = Math.max(this.tripMs, lastTripMs);
    return elapsedMs + 2 * SLOWDOWN * tripMs + (PAUSE_SHARE * this.limitMs) / 2 < this.limitMs;
  }
}
