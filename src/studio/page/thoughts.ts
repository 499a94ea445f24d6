import type { Mark, Recording } from "../../games/view/game-view.ts";
import type { Mind, MindTurn, ShownNote } from "../../judger/mind.ts";

/** More would bury the board, and take longer than a frame to draw. */
const MAX_MARKS = 600;
/** Far later, a mind file leaves out the turns in which nothing happened. */
const MAX_OPENING_ROUNDS = 10_000;
/** The line with which a kit bot, or else the judger, stops keeping a log. */
const FULL_LOG_LINE = /^\[(?:The log is full|the judger keeps).*\n?/m;
const ILLEGAL_ACTION_LINE = /^Round \d+: an illegal action was left out.*\n/m;

export type NoteOf<Kind> = Extract<ShownNote, { kind: Kind }>;

/** What one bot did and noted in one round. */
export interface Thought {
  readonly seat: number;
  readonly turns: MindTurn[];
  readonly rescues: NoteOf<"rescue">[];
  readonly illegals: NoteOf<"illegal">[];
  readonly searches: NoteOf<"plans">[];
  readonly marks: Mark[];
  /** What was marked, or given as a unit's target, and is no cell. */
  readonly badCells: unknown[];
  /** Without what the page says in other words. */
  log: string;
  isLogFull: boolean;
  /** Why the bot forfeited. */
  fault?: string;
}

const hasTrouble = ({ turns, rescues, illegals, badCells, fault }: Thought): boolean =>
  fault !== undefined ||
  rescues.length + illegals.length + badCells.length > 0 ||
  turns.some(({ refused }) => refused);

type Board = Pick<Recording, "roundAt" | "isCell" | "rounds">;

const rescueLine = ({ round, message }: NoteOf<"rescue">): string => `Round ${round}: ${message}\n`;

function addNote(thought: Thought, note: ShownNote, board: Board, skipped = 0): void {
  const { seat } = thought;
  if (note.kind === "rescue") {
    thought.rescues.push(note);
    thought.log = thought.log.replace(rescueLine(note), "");
  } else if (note.kind === "illegal") {
    thought.illegals.push(note);
    thought.log = thought.log.replace(ILLEGAL_ACTION_LINE, "");
  } else if (note.kind === "plans") {
    thought.searches.push(note.after === undefined ? note : { ...note, after: note.after + skipped });
  } else if (note.kind === "mark") {
    if (board.isCell(note.cell)) thought.marks.push({ ...note, seat });
    else thought.badCells.push(note.cell);
  } else {
    const isBad = note.target !== undefined && !board.isCell(note.target);
    if (isBad) thought.badCells.push(note.target);
    thought.marks.push({ ...note, seat, target: isBad ? undefined : note.target });
  }
}

function thoughtsOf(
  { turns, notes, fault }: Mind["bots"][number],
  seat: number,
  board: Board,
): Map<number, Thought> {
  const firstRound = board.roundAt(0);
  const byRound = new Map<number, Thought>();
  const thoughtAt = (noted: number): Thought => {
    const round = Math.max(firstRound, noted);
    const lists = { turns: [], rescues: [], illegals: [], searches: [], marks: [], badCells: [] };
    const thought = byRound.get(round) ?? { seat, ...lists, log: "", isLogFull: false };
    byRound.set(round, thought);
    return thought;
  };
  const promptRound = (round: number): number => board.rounds?.ofPrompt(seat, round) ?? round;
  let isLogFull = false;
  for (const turn of turns) {
    const { round, log = "" } = turn;
    if (round < firstRound && log === "") continue;
    const thought = thoughtAt(promptRound(round));
    isLogFull ||= FULL_LOG_LINE.test(log);
    thought.turns.push(turn);
    thought.log += log.replace(FULL_LOG_LINE, "");
    thought.isLogFull = isLogFull;
  }
  for (const note of notes) {
    const place = board.rounds ? board.rounds.ofNote(seat, note.round) : { round: note.round, skipped: 0 };
    if (place) addNote(thoughtAt(place.round), note, board, place.skipped);
    else if (note.kind === "rescue") {
      // There is no board for its plans, but an error is in the log of the turn that it came in.
      const turn = turns.find(({ log }) => log?.includes(rescueLine(note))) ?? turns.at(-1);
      addNote(thoughtAt(promptRound(turn?.round ?? 0)), note, board);
    }
  }
  if (fault) thoughtAt(promptRound(fault.round)).fault = fault.message;
  return byRound;
}

/** A mind file, by round. What came before the first round is shown with it. */
export class Thoughts {
  /** The rounds with a refusal, an error or a forfeit, in order. */
  readonly troubledRounds: readonly number[];
  /** The rounds in which a bot was asked. Under a logic there is no random opening to tell from them. */
  private readonly askedRounds: ReadonlySet<number>;
  private readonly lastAsked: number;
  private readonly bySeat: Map<number, Thought>[];

  constructor(mind: Mind | undefined, board: Board) {
    this.bySeat = (mind?.bots ?? []).map((bot, seat) => thoughtsOf(bot, seat, board));
    const asked = mind?.wireLog
      ? []
      : (mind?.bots ?? []).flatMap(({ turns }) => turns.map(({ round }) => round));
    this.askedRounds = new Set(asked);
    this.lastAsked = Math.min(
      MAX_OPENING_ROUNDS,
      asked.reduce((last, round) => Math.max(last, round), -1),
    );
    const troubled = this.bySeat.flatMap((byRound) => [...byRound].filter(([, each]) => hasTrouble(each)));
    this.troubledRounds = [...new Set(troubled.map(([round]) => round))].sort((a, b) => a - b);
  }

  /** Whether the judger played this round at random: the bots were asked later, but not then. */
  isOpening(round: number): boolean {
    return round < this.lastAsked && !this.askedRounds.has(round);
  }

  inRound(round: number): Thought[] {
    return this.bySeat.flatMap((byRound) => byRound.get(round) ?? []);
  }

  marks(round: number): Mark[] {
    return this.inRound(round).flatMap(({ marks }) => marks.slice(0, MAX_MARKS));
  }
}
