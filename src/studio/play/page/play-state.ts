/** What the page knows. A click changes it at once, by the same rules as the judger's, and the server is told. */
import { InputError } from "../../../game.ts";
import type { Plan } from "../../../games/view/game-view.ts";
import type { Text } from "../../../games/view/language.ts";
import type { GameSoFar, PlayView } from "../../../games/view/play-view.ts";
import { fromBase64 } from "../../page/files.ts";
import { Playback } from "../../page/playback.ts";
import type { GameReport, HintReport, Report, Request } from "./messages.ts";

/** A bot's turn may have twenty operations. */
const FIRST_SPEED = 2;

export interface Shown {
  readonly game: GameSoFar;
  readonly playback: Playback;
}

export interface Hint {
  /** The step that it is for, and that step's position. */
  readonly start: number;
  readonly position: string;
  /** Missing while the bot thinks. */
  readonly answer?: HintReport;
}

/** Undefined until there is a position to show. */
function openGame(playView: PlayView, report: GameReport, seen: readonly string[]): GameSoFar | undefined {
  const { replay, setup, seat = 0 } = report;
  if (report.seen) return seen.length > 0 ? playView.openSeen?.(seen, seat) : undefined;
  try {
    if (replay !== undefined) return playView.openReplay(fromBase64(replay), setup);
  } catch (error) {
    // The game has not begun.
    if (!(error instanceof InputError)) throw error;
  }
  return setup.from === undefined ? undefined : playView.openPosition(setup.from);
}

export class PlayState {
  report?: GameReport;
  shown?: Shown;
  /** The person's operations in this turn, which the judger has not seen yet. */
  draft: Plan = [];
  /** The dialog for a new game, with the position that it would go on from. */
  dialog?: { readonly from?: { readonly position: string; readonly mover: number } };
  isStarting = false;
  compileErrors?: string;
  fault?: Text;
  /** Why the kit ended the bot's last turn for it. */
  rescue?: string;
  /** The data file of the next game. */
  data?: string;
  isConnected = true;
  readonly playView: PlayView;
  private readonly send: (request: Request) => void;
  private readonly draw: () => void;
  /** The game as the judger has it. */
  private judged?: GameSoFar;
  private seen: string[] = [];
  private asked?: Hint;
  /** The bot's turn is being played back, and not an earlier part that the person wants to see. */
  private isCatchingUp = false;

  constructor(playView: PlayView, send: (request: Request) => void, draw: () => void) {
    this.playView = playView;
    this.send = send;
    this.draw = draw;
  }

  get isLive(): boolean {
    return this.report?.seat !== undefined && !this.report.end && this.isConnected;
  }

  /** Whether the person is to move in the position on show. */
  get canAct(): boolean {
    const playback = this.shown?.playback;
    return this.isLive && this.report?.turn !== undefined && playback?.step === playback?.lastStep;
  }

  /** Otherwise the person looks at an earlier part, or the game is over. */
  get isInGame(): boolean {
    const playback = this.shown?.playback;
    return this.isLive && (this.isCatchingUp || playback?.step === playback?.lastStep);
  }

  /** The position on show, if a game can go on from it. */
  get isOpen(): boolean {
    const playback = this.shown?.playback;
    return this.isConnected && (playback?.recording.positions?.isOpen(playback.step) ?? false);
  }

  /** Not once its position has been undone. */
  get hint(): Hint | undefined {
    const { asked } = this;
    const playback = this.shown?.playback;
    if (!asked || !playback || playback.step < asked.start) return undefined;
    return playback.recording.positions?.text(asked.start) === asked.position ? asked : undefined;
  }

  change(changes: Partial<Pick<PlayState, "dialog" | "fault" | "compileErrors" | "isConnected">>): void {
    Object.assign(this, changes);
    this.draw();
  }

  hear(report: Exclude<Report, { kind: "reload" }>): void {
    if (report.kind === "game") this.takeGame(report);
    else if (report.kind === "edit") this.rethink();
    else if (report.kind === "rescue") this.rescue = report.text;
    else if (report.kind === "data") [this.data, this.fault] = [report.text, undefined];
    else if (report.kind === "compiled") [this.compileErrors, this.fault] = [report.errors, undefined];
    else if (report.kind === "fault") [this.fault, this.isStarting] = [report.text, false];
    else if (report.position === this.asked?.position) this.asked = { ...this.asked, answer: report };
    this.draw();
  }

  start(seat: number, choice: string): void {
    const from = this.dialog?.from?.position;
    const { pregame } = this.playView;
    this.send({ kind: "start", seat, greeting: pregame ? [pregame.greeting(seat, choice)] : [], from });
    this.isStarting = true;
    this.change({ fault: undefined });
  }

  offerToPlayOn(): void {
    const position = this.position();
    if (!this.shown || position === undefined) return;
    const { game, playback } = this.shown;
    playback.stop();
    this.change({ dialog: { from: { position, mover: game.moverAt(playback.step) } } });
  }

  act(operations: Plan): void {
    if (!this.canAct) return;
    const draft = [...this.draft, ...operations];
    const settled = this.judged?.settledPart?.(draft);
    if (settled) this.finish(settled);
    else this.setDraft(draft);
    // There is no turn to end after a blow that wins the game.
    if (!this.isOpen) this.endTurn();
  }

  undo(): void {
    if (this.canAct && this.draft.length > 0) this.setDraft(this.draft.slice(0, -1));
  }

  endTurn(): void {
    const last = this.judged?.endOfTurn;
    if (last !== undefined) this.finish([...this.draft, last]);
  }

  private finish(turn: Plan): void {
    const { report, judged } = this;
    if (!this.canAct || !judged || report?.turn === undefined) return;
    this.send({ kind: "finish", turn: report.turn, messages: judged.messagesFor(turn) });
    this.report = { ...report, turn: undefined };
    this.draft = [];
    this.show(judged.after(turn)).go(Number.POSITIVE_INFINITY);
  }

  resign(): void {
    this.send({ kind: "resign" });
  }

  askHint(): void {
    const position = this.position();
    this.asked = undefined;
    if (this.shown && position !== undefined) {
      const { game, playback } = this.shown;
      playback.stop();
      this.asked = { start: playback.step, position };
      this.send({ kind: "hint", position, seat: game.moverAt(playback.step) });
    }
    this.draw();
  }

  /** After an edit. A game that is being played back goes on. */
  private rethink(): void {
    if (this.shown?.playback.isPlaying) this.asked = undefined;
    else this.askHint();
  }

  private takeStep(playback: Playback): void {
    this.isCatchingUp &&= playback.isPlaying;
    // Before the first game only the page knows the step, and a reload must not lose it.
    if (this.report?.seat === undefined && !playback.isPlaying) history.replaceState(playback.step, "");
    this.draw();
  }

  private position(): string | undefined {
    const playback = this.shown?.playback;
    return playback && this.isOpen ? playback.recording.positions?.text(playback.step) : undefined;
  }

  private setDraft(operations: Plan): void {
    const turn = this.report?.turn;
    if (!this.judged || turn === undefined) return;
    this.draft = operations;
    this.send({
      kind: "draft",
      turn,
      operations: [...operations],
      messages: this.judged.messagesFor(operations),
    });
    this.show(this.judged.after(operations)).go(Number.POSITIVE_INFINITY);
  }

  /** Stays at the step that was on show. */
  private show(game: GameSoFar): Playback {
    const before = this.shown?.playback;
    before?.stop();
    const playback: Playback = new Playback(game.recording, () => this.takeStep(playback));
    playback.step = Math.min(before?.step ?? 0, playback.lastStep);
    playback.speed = before?.speed ?? FIRST_SPEED;
    this.shown = { game, playback };
    return playback;
  }

  private takeGame(report: GameReport): void {
    const [isFirst, isNew] = [!this.report, report.id !== this.report?.id];
    this.report = report;
    this.draft = report.draft ?? [];
    if (isNew) this.seen = [];
    const { from = 0, steps = [] } = report.seen ?? {};
    for (const step of steps.slice(this.seen.length - from)) this.seen.push(step);
    this.judged = openGame(this.playView, report, this.seen);
    if (isNew) {
      this.shown?.playback.stop();
      [this.shown, this.asked, this.rescue, this.isStarting] = [undefined, undefined, undefined, false];
      this.dialog = report.seat === undefined && !this.judged ? {} : undefined;
    }
    if (!this.judged) return;
    const before = this.shown?.playback;
    const isFollowing = !before || this.isCatchingUp || before.step === before.lastStep;
    this.isCatchingUp = false;
    const playback = this.show(this.judged.after(this.draft));
    if (report.seat === undefined) {
      if (report.replay === undefined) this.offerToPlayOn();
      else playback.go(Number(history.state));
    } else if (isFirst) playback.go(playback.lastStep);
    else if (isFollowing && playback.step < playback.lastStep) {
      this.isCatchingUp = true;
      playback.toggle();
    }
  }
}
