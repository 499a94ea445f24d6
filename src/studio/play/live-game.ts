/** One game between a person and a bot, through the judger. */
import { freeze, type ResolvedBots } from "../../bots/frozen.ts";
import { installBot } from "../../bots/install.ts";
import type { Launch } from "../../bots/launch.ts";
import { InputError, type Seat } from "../../game.ts";
import type { Plan } from "../../games/view/game-view.ts";
import { Echo } from "../../judger/echo.ts";
import { placeReplay, saveGame } from "../../judger/judge.ts";
import { playMatch, type SeatedBot } from "../../judger/match.ts";
import { type MatchPlan, type MatchRequest, planMatch } from "../../judger/match-plan.ts";
import type { Outcome } from "../../judger/outcome.ts";
import type { Budget } from "../../runtime/advice.ts";
import { saveOutput } from "../../system/output-file.ts";
import type { GameEnd, GameReport, Report, Request } from "./page/messages.ts";
import { Person } from "./person.ts";

/** It only gives the person's seat a name in the saved game. */
const PERSON = freeze("you", "built-in", "");

export type GameFlags = Budget & Pick<MatchRequest, "turnMs" | "seed">;
export type Start = Extract<Request, { kind: "start" }>;

interface Prepared {
  readonly plan: MatchPlan;
  readonly launch: Launch;
  readonly start: Start;
  readonly flags: GameFlags;
}

/** `opponent` has one bot. Throws an InputError if it or the position is no good. */
export async function prepareGame(opponent: ResolvedBots, start: Start, flags: GameFlags): Promise<Prepared> {
  const [bot] = opponent.bots;
  const bots = start.seat === 0 ? [PERSON, bot] : [bot, PERSON];
  const { game } = opponent;
  const position =
    start.from === undefined ? undefined : { file: "The position", text: start.from, game: game.name };
  const plan = planMatch({ ...opponent, bots }, { turnMs: flags.turnMs, seed: flags.seed }, position);
  return { plan, launch: await installBot(bot, { game, data: plan.data }), start, flags };
}

/** Games and turns are numbered together, so that no two have the same number. */
let lastNumber = 0;

export class LiveGame {
  /** Resolves once the game is over and saved, and the bot has gone. */
  readonly finished: Promise<void>;
  private readonly id = ++lastNumber;
  private readonly plan: MatchPlan;
  private readonly seat: Seat;
  private readonly person: Person;
  private readonly tell: (report: Report) => void;
  private replay?: () => Uint8Array;
  private turn?: number;
  private draft: Plan = [];
  private end?: GameEnd;
  private file?: string;
  private saving = Promise.resolve();

  constructor({ plan, launch, start, flags }: Prepared, tell: (report: Report) => void) {
    this.plan = plan;
    this.seat = start.seat;
    this.tell = tell;
    this.person = new Person(start.greeting, () => {
      this.turn = ++lastNumber;
      this.saving = this.saving.then(() => this.saveSoFar());
      tell(this.report());
    });
    const settings = { thinkMs: flags.thinkMs, nodes: flags.nodes, watched: true };
    this.finished = this.play({ launch, settings, options: plan.options?.[1 - this.seat] });
  }

  report(): GameReport {
    const { id, plan, seat, turn, draft, end } = this;
    const replay = this.replay && Buffer.from(this.replay()).toString("base64");
    const setup = { data: plan.setup.data, from: plan.setup.from };
    return { kind: "game", id, opponent: plan.bots[1 - seat].name, setup, replay, seat, turn, draft, end };
  }

  /** False if that turn is over. */
  keepDraft(turn: number, operations: Plan): boolean {
    if (turn === this.turn) this.draft = operations;
    return turn === this.turn;
  }

  finishTurn(turn: number, messages: readonly string[]): void {
    if (turn !== this.turn) return;
    this.closeTurn();
    this.person.say(messages);
  }

  resign(): void {
    this.person.resign();
  }

  private closeTurn(): void {
    this.turn = undefined;
    this.draft = [];
  }

  private async play(bot: SeatedBot): Promise<void> {
    const { plan, seat, person } = this;
    const botSeat = (1 - seat) as Seat;
    const echo = new Echo(plan.bots.length);
    const outcome = await playMatch({
      game: plan.game,
      setup: plan.setup,
      seatedBots: seat === 0 ? [{ launch: person }, bot] : [bot, { launch: person }],
      onReplay: (replay) => {
        this.replay = replay;
      },
      onStderr: (from, text) => echo.stderr(from, text),
    });
    this.closeTurn();
    this.replay = () => outcome.replay;
    const { fault, stderrTail } = outcome.seats[botSeat];
    const lastWords = fault && stderrTail;
    echo.finish(botSeat, lastWords);
    const { winner, reason } = outcome.result;
    const hasResigned = outcome.seats[seat].fault !== undefined;
    this.end = { winner, reason, hasResigned, lastWords, savedAs: await this.save(outcome) };
    this.tell(this.report());
  }

  private replayFile(): string {
    // With `view`, a folder that takes no replay is an error.
    this.file ??= placeReplay(this.plan, { view: true }) as string;
    return this.file;
  }

  /** A person's game is long, and a kill or a full disk should cost no more than a turn of it. */
  private async saveSoFar(): Promise<void> {
    try {
      if (this.replay) await saveOutput(this.replayFile(), this.replay());
    } catch (error) {
      this.warn(error);
    }
  }

  private warn(error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    console.error(`warning: ${error.message}`);
    this.tell({ kind: "fault", text: error.message });
  }

  private async save(outcome: Outcome): Promise<string | undefined> {
    await this.saving;
    try {
      const file = this.replayFile();
      await saveGame(file, this.plan, outcome);
      console.error(`Saved ${file}`);
      return file;
    } catch (error) {
      this.warn(error);
      return undefined;
    }
  }
}
