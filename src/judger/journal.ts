import type { Fault } from "../game.ts";
import type { Note } from "../runtime/notes.ts";
import type { SeatReport, TurnReport } from "./outcome.ts";

const MAX_LOG_BYTES = 2 ** 20;
const TAIL_CHARACTERS = 4096;
const MAX_REFUSALS_A_TURN = 50;
const MAX_REFUSALS = 5000;
const MAX_QUIET_TURNS = 300_000;
const BEFORE_THE_GAME = -1;

/** What one seat did in each of its turns, in bounded memory however much it says. */
export class Journal {
  dropped = 0;
  fault?: Fault;
  private readonly turns: TurnReport[] = [];
  private turnCount = 0;
  private refusalsKept = 0;
  private stderrBytes = 0;
  private stderrTail = "";

  /** A bot may log or fail before it is first spoken to. */
  get turn(): TurnReport {
    return this.turns.at(-1) ?? this.startTurn(BEFORE_THE_GAME);
  }

  startTurn(round: number, limitMs?: number): TurnReport {
    const last = this.turns.at(-1);
    if (last?.round === round) return last;
    if (round >= 0) this.turnCount++;
    // A solo game may never end.
    if (this.turns.length > MAX_QUIET_TURNS && !last?.log && !last?.refused) this.turns.pop();
    this.turns.push({ round, ms: 0, limitMs, log: "", refused: 0, refusals: [] });
    return this.turn;
  }

  refuse(message: string, reason: string): void {
    const { turn } = this;
    turn.refused++;
    const same = turn.refusals.find((refusal) => refusal.message === message && refusal.reason === reason);
    if (same) {
      same.count++;
    } else if (turn.refusals.length < MAX_REFUSALS_A_TURN && this.refusalsKept < MAX_REFUSALS) {
      turn.refusals.push({ message, reason, count: 1 });
      this.refusalsKept++;
    }
  }

  log(text: string): void {
    const bytes = Buffer.byteLength(text);
    if (this.stderrBytes < MAX_LOG_BYTES) {
      const isLast = this.stderrBytes + bytes >= MAX_LOG_BYTES;
      this.turn.log += isLast ? `${text}\n[the judger keeps 1 MB of standard error]\n` : text;
    }
    this.stderrBytes += bytes;
    this.stderrTail = (this.stderrTail + text).slice(-TAIL_CHARACTERS);
  }

  /** A line that is logged after the turn's last message may arrive in the next turn. A kit bot says where it belongs. */
  private sortLateLines(notes: readonly Note[]): void {
    const ends = new Map(notes.flatMap((note) => (note.kind === "logged" ? [[note.round, note.bytes]] : [])));
    let bytes = 0;
    for (const [index, turn] of this.turns.entries()) {
      const next = this.turns[index + 1];
      const missing = Number(ends.get(turn.round)) - bytes - Buffer.byteLength(turn.log);
      if (next && missing > 0) {
        const text = Buffer.from(next.log);
        turn.log += text.toString("utf8", 0, missing);
        next.log = text.toString("utf8", missing);
      }
      bytes += Buffer.byteLength(turn.log);
    }
  }

  report(notes: readonly Note[]): SeatReport {
    this.sortLateLines(notes);
    const { turns, turnCount, dropped, stderrBytes, stderrTail, fault } = this;
    const refused = turns.reduce((sum, turn) => sum + turn.refused, 0);
    return { turns, turnCount, refused, dropped, stderrBytes, stderrTail, notes, fault };
  }
}
