import type { Seat } from "../../game.ts";
import type { Mind, MindTurn, ShownNote } from "../../judger/mind.ts";
import type { Mark } from "../game-view.ts";

/** More would bury the board, and take longer than a frame to draw. */
const MAX_MARKS = 600;

/** What one bot did and noted in one round. */
export interface Thought {
  readonly seat: Seat;
  readonly turns: MindTurn[];
  readonly notes: ShownNote[];
}

/** A mind file, by round. What came before the first round is shown with it. */
export class Thoughts {
  /** The rounds with a refusal or a rescue, in order. */
  readonly troubledRounds: readonly number[];
  private readonly bySeat: Map<number, Thought>[];

  constructor(mind: Mind | undefined, firstRound: number) {
    const troubled = new Set<number>();
    this.bySeat = (mind?.bots ?? []).map(({ turns, notes }, seat) => {
      const byRound = new Map<number, Thought>();
      const thoughtAt = (noted: number, isTrouble: boolean): Thought => {
        const round = Math.max(firstRound, noted);
        if (isTrouble) troubled.add(round);
        const thought = byRound.get(round) ?? { seat: seat as Seat, turns: [], notes: [] };
        byRound.set(round, thought);
        return thought;
      };
      for (const turn of turns) {
        if (turn.round >= firstRound || turn.log)
          thoughtAt(turn.round, Boolean(turn.refused)).turns.push(turn);
      }
      for (const note of notes) thoughtAt(note.round, note.kind === "rescue").notes.push(note);
      return byRound;
    });
    this.troubledRounds = [...troubled].sort((a, b) => a - b);
  }

  inRound(round: number): Thought[] {
    return this.bySeat.flatMap((byRound) => byRound.get(round) ?? []);
  }

  marks(round: number): Mark[] {
    const marks = this.inRound(round).flatMap(({ seat, notes }) =>
      notes
        .filter((note) => note.kind === "mark" || note.kind === "unit")
        .map((note) => ({ ...note, seat }) as Mark),
    );
    return marks.slice(0, MAX_MARKS);
  }
}
