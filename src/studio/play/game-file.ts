/** Saves a person's game as it goes, so that it opens as it was whenever the command is killed. */
import { InputError, type Message } from "../../game.ts";
import { WIRE_LOG_SUFFIX } from "../../games/wire-log/wire-log.ts";
import { Journal } from "../../judger/journal.ts";
import { placeReplay, saveGame } from "../../judger/judge.ts";
import { CUT_SHORT } from "../../judger/match.ts";
import type { MatchPlan } from "../../judger/match-plan.ts";
import { fingerprint, MIND_SUFFIX, mindText } from "../../judger/mind.ts";
import type { Outcome } from "../../judger/outcome.ts";
import type { Direction } from "../../judger/timed-seat.ts";
import { WireLogFile } from "../../judger/wire-log.ts";
import { saveOutput } from "../../system/output-file.ts";

export class GameFile {
  private readonly plan: MatchPlan;
  private readonly onFault: (error: InputError) => void;
  private path?: string;
  private wireLog?: WireLogFile;
  private hasLostMessages = false;
  /** The fingerprint of the replay that was written last. */
  private onDisk?: string;
  private writing: Promise<unknown> = Promise.resolve();
  /** The latest state of the game that has yet to be written. */
  private waiting?: () => Uint8Array;

  constructor(plan: MatchPlan, onFault: (error: InputError) => void) {
    this.plan = plan;
    this.onFault = onFault;
  }

  saveSoFar(replay: () => Uint8Array): void {
    this.waiting = replay;
    void this.inTurn(async () => {
      const latest = this.waiting;
      this.waiting = undefined;
      if (!latest) return;
      const seats = this.plan.bots.map(() => new Journal().report([]));
      await this.write({ result: CUT_SHORT, replay: latest(), record: [], seats });
    });
  }

  /** Under a logic there is no replay until the end, and the messages stand for it. */
  saveMessage(seat: number, direction: Direction, message: Message): void {
    if (this.hasLostMessages) return;
    try {
      this.wireLog ??= new WireLogFile(this.place() + WIRE_LOG_SUFFIX, 2);
      this.wireLog.add(seat, direction, message);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.hasLostMessages = true;
      this.onFault(error);
    }
  }

  /** Resolves with the replay's path, unless it could not be saved. */
  saveEnd(outcome: Outcome): Promise<string | undefined> {
    this.waiting = undefined;
    this.wireLog?.close();
    return this.inTurn(async () => {
      const path = await this.write(outcome);
      await saveGame(path, this.plan, outcome);
      return path;
    });
  }

  private place(): string {
    // With `view`, a folder that takes no replay is an error.
    this.path ??= placeReplay(this.plan, { view: true }) as string;
    return this.path;
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    const done = this.writing.then(work).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      this.onFault(error);
      return undefined;
    });
    this.writing = done;
    return done;
  }

  /** The mind file holds the cards and the first position. It goes first, and fits both the old replay and the new. */
  private async write(outcome: Outcome): Promise<string> {
    const { game, setup, bots } = this.plan;
    const path = this.place();
    const names = bots.map(({ name }) => name);
    await saveOutput(
      path + MIND_SUFFIX,
      mindText({ game, setup, names, outcome, earlierReplay: this.onDisk }),
    );
    await saveOutput(path, outcome.replay);
    this.onDisk = fingerprint(outcome.replay);
    return path;
  }
}
