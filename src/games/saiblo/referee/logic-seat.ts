import { createHash } from "node:crypto";
import type { Fault, SeatControl, Status } from "../../../game.ts";
import { ProtocolError } from "./messages.ts";
import type { Conduct } from "./rulings.ts";

const MAX_UNREAD_MEGABYTES = 32;

/** One seat under a logic: what it owes, and what becomes of what it says while nobody listens. */
export class LogicSeat implements Conduct {
  readonly index: number;
  readonly player: SeatControl;
  /** Of all that it was sent and has said. */
  readonly hash = createHash("sha256");
  said?: Conduct["said"];
  firstFault?: Fault;
  /** The fault after which it can say no more. */
  lastFault?: Fault;
  /** The clock that it was last listened to under. */
  clock?: number;
  /** It has been asked, and has neither answered nor failed. */
  isThinking = false;
  /** The logic listens, but has yet to say what it wants. */
  awaitsPrompt = false;
  private readonly holdsEarlyReplies: boolean;
  /** The clock that it has run out of. */
  private spentClock?: number;
  /** It ran out of time and has been sent nothing since, so what it says now is late, not early. */
  private isLate = false;
  /** It has been sent something since it last spoke. */
  private hasNews = false;

  constructor(index: number, player: SeatControl, holdsEarlyReplies: boolean) {
    this.index = index;
    this.player = player;
    this.holdsEarlyReplies = holdsEarlyReplies;
    this.stopListening();
  }

  get verdict(): Status {
    return this.firstFault?.status ?? "OK";
  }

  /** The logic listens, and the bot has time left or may have. */
  get isInPlay(): boolean {
    return this.player.isListenedTo && !this.lastFault && this.spentClock !== this.clock;
  }

  /** A logic may open a turn, and work for long before it sends what the bot is to answer. */
  listen(mayPromptLater: boolean): void {
    this.awaitsPrompt = mayPromptLater && !this.hasNews && !this.firstFault;
    this.player.listen(this.awaitsPrompt);
    this.isThinking = this.isInPlay && !this.awaitsPrompt;
  }

  stopListening(): void {
    this.isThinking = false;
    if (this.holdsEarlyReplies && !this.isLate) this.player.hold();
    else this.player.release();
  }

  send(bytes: Uint8Array): void {
    if (this.isLate) {
      this.isLate = false;
      if (!this.player.isListenedTo) this.stopListening();
    }
    this.hasNews = true;
    if (this.awaitsPrompt && this.player.isListenedTo) this.listen(false);
    this.hash.update(bytes);
    if (this.player.unreadBytes <= MAX_UNREAD_MEGABYTES * 2 ** 20) this.player.send(bytes);
    // A logic may play on with a bot that hangs.
    else if (!this.firstFault) {
      throw new ProtocolError(
        `floods bot ${this.index}, which has over ${MAX_UNREAD_MEGABYTES} MB still to read`,
      );
    }
  }

  hear(round: number, text: string): void {
    this.hash.update(text);
    this.said = { round, text };
    this.hasNews = false;
    this.awaitsPrompt = false;
    this.isThinking = false;
  }

  noteFault(fault: Fault): void {
    this.firstFault ??= fault;
    this.isThinking = false;
    if (fault.kind === "timeout") {
      this.isLate = true;
      this.spentClock = this.clock;
    } else if (!fault.isSkipped) this.lastFault = fault;
  }
}
