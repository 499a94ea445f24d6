/** One game between a person and a bot, through the judger. */
import { freeze, type ResolvedBots } from "../../bots/frozen.ts";
import { installBot } from "../../bots/install.ts";
import type { Launch } from "../../bots/launch.ts";
import { InputError, type Seat } from "../../game.ts";
import { textOfError } from "../../games/view/language.ts";
import { Echo } from "../../judger/echo.ts";
import { playMatch, type SeatedBot } from "../../judger/match.ts";
import { type MatchPlan, type MatchRequest, planMatch } from "../../judger/match-plan.ts";
import type { Outcome } from "../../judger/outcome.ts";
import { textOf } from "../../judger/running-bot.ts";
import type { Budget } from "../../runtime/advice.ts";
import { GameFile } from "./game-file.ts";
import type { Draft, GameEnd, GameReport, Report, Start } from "./page/messages.ts";
import { type Person, personIn } from "./person.ts";

/** It only gives the person's seat a name in the saved game. */
const PERSON = freeze("you", "built-in", "");
const NO_DRAFT: Draft = { operations: [], messages: [] };
/** How a kit bot logs a turn that the kit had to end for it, with the stack. */
const RESCUE = /^Round \d+: (\w+\(\) (?:threw|returned) .*(?:\n {4}at .*)*)/m;
const KEPT_LOG_LENGTH = 8000;

export type GameFlags = Budget & Pick<MatchRequest, "turnMs" | "seed" | "data">;

interface Prepared {
  readonly plan: MatchPlan;
  readonly launch: Launch;
  readonly start: Start;
  readonly flags: GameFlags;
}

/** `opponent` has one bot, which takes all other seats. Throws an InputError if it or the position is no good. */
export async function prepareGame(opponent: ResolvedBots, start: Start, flags: GameFlags): Promise<Prepared> {
  const [bot] = opponent.bots;
  const { game } = opponent;
  const { seats = 2 } = game;
  if (start.seat >= seats) throw new InputError(`The game now has ${seats} seats. Take another.`);
  const bots = Array.from({ length: seats }, (_, seat) => (seat === start.seat ? PERSON : bot));
  const position =
    start.from === undefined ? undefined : { file: "The position", text: start.from, game: game.name };
  const { turnMs, seed, data } = flags;
  const plan = planMatch({ ...opponent, bots }, { turnMs, seed, data }, position);
  return { plan, launch: await installBot(bot, { game, data: plan.data }), start, flags };
}

/** Games and turns are numbered together, so that no two have the same number. */
let lastNumber = 0;

export class LiveGame {
  /** Resolves once the game is over and saved, and the bot has gone. */
  readonly finished: Promise<void>;
  /** How many of the seen steps every tab has. */
  toldSteps = 0;
  private readonly id = ++lastNumber;
  private readonly plan: MatchPlan;
  private readonly seat: number;
  private readonly opponent: string;
  private readonly person: Person;
  private readonly file: GameFile;
  private readonly tell: (report: Report) => void;
  /** All that the judger has heard, in order. */
  private readonly heard: [seat: number, text: string][] = [];
  private replay?: () => Uint8Array;
  private turn?: number;
  private draft = NO_DRAFT;
  /** What the bot has logged since the person's last turn. */
  private log = "";
  private end?: GameEnd;

  constructor({ plan, launch, start, flags }: Prepared, opponent: string, tell: (report: Report) => void) {
    this.plan = plan;
    this.seat = start.seat;
    this.opponent = opponent;
    this.tell = tell;
    this.file = new GameFile(plan, (error) => {
      console.error(`warning: ${error.message}`);
      tell({ kind: "fault", text: textOfError(error) });
    });
    this.person = personIn(plan.game, start, () => {
      this.turn = ++lastNumber;
      this.saveSoFar();
      tell(this.news());
    });
    const settings = { thinkMs: flags.thinkMs, nodes: flags.nodes, watched: true };
    const seatedBots = plan.bots.map((_, seat) =>
      seat === this.seat ? { launch: this.person } : { launch, settings, options: plan.options?.[seat] },
    );
    this.finished = this.play(seatedBots).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      this.closeTurn();
      this.end = { winner: null, scores: [], reason: error.message, isBroken: true };
      tell(this.news());
    });
  }

  /** Of the steps that the person has seen, those before `from` are left out. */
  report(from = 0): GameReport {
    const { id, plan, opponent, seat, turn, end } = this;
    const report = { kind: "game", id, opponent, seat, turn, draft: this.draft.operations, end } as const;
    const replay = this.replay?.();
    const seen = end && !end.isBroken ? undefined : this.person.seen?.(replay);
    if (seen) return { ...report, setup: {}, seen: { from, steps: seen.slice(from) } };
    const setup = { data: plan.setup.data, from: plan.setup.from };
    return { ...report, setup, replay: replay && Buffer.from(replay).toString("base64") };
  }

  /** For the tabs that have had every report. */
  news(): GameReport {
    const report = this.report(this.toldSteps);
    this.toldSteps += report.seen?.steps.length ?? 0;
    return report;
  }

  rescueReport(): Report & { readonly text?: string } {
    return { kind: "rescue", text: RESCUE.exec(this.log)?.[1] };
  }

  /** False if that turn is over. */
  keepDraft(turn: number, draft: Draft): boolean {
    if (turn !== this.turn) return false;
    this.draft = draft;
    this.saveSoFar();
    return true;
  }

  finishTurn(turn: number, messages: readonly string[]): void {
    if (turn !== this.turn) return;
    this.closeTurn();
    this.log = "";
    this.tell(this.rescueReport());
    this.person.say(messages);
  }

  resign(): void {
    const { messages } = this.draft;
    this.closeTurn();
    this.person.resign(messages);
  }

  private closeTurn(): void {
    this.turn = undefined;
    this.draft = NO_DRAFT;
  }

  /** The person may still undo the half turn, so the judger has not seen it. A copy of the game takes it. */
  private saveSoFar(): void {
    const { game, setup } = this.plan;
    const said = [...this.heard, ...this.draft.messages.map((text) => [this.seat, text] as const)];
    const withDraft = (): Uint8Array | undefined => {
      const rules = game.createRules?.(setup);
      rules?.start();
      for (const [seat, text] of said) rules?.receive(seat as Seat, text);
      return rules?.replay();
    };
    const judged = this.replay?.();
    const hasDraft = this.draft.messages.length > 0;
    if (judged) this.file.saveSoFar(() => (hasDraft && withDraft()) || judged);
  }

  private hearLog(text: string): void {
    const before = this.rescueReport().text;
    this.log = (this.log + text).slice(-KEPT_LOG_LENGTH);
    const report = this.rescueReport();
    if (report.text !== undefined && report.text !== before) this.tell(report);
  }

  private async play(seatedBots: readonly SeatedBot[]): Promise<void> {
    const { game, setup } = this.plan;
    const echo = new Echo(seatedBots.length);
    const outcome = await playMatch({
      game,
      setup,
      seatedBots,
      onReplay: (replay) => {
        this.replay = replay;
      },
      onMessage: (seat, direction, message) => {
        if (game.logic) this.file.saveMessage(seat, direction, message);
        else if (direction === "from") this.heard.push([seat, textOf(message)]);
      },
      onStderr: (seat, text) => {
        echo.stderr(seat, text);
        this.hearLog(text);
      },
    });
    this.closeTurn();
    // The kit reads a game of the user's from the logic's messages, not from its replay.
    const { wireLog } = outcome.result;
    const record = wireLog === undefined ? outcome.replay : Buffer.from(wireLog);
    const savedAs = await this.file.saveEnd(outcome);
    for (const [seat, { fault, stderrTail }] of outcome.seats.entries())
      echo.finish(seat, fault && stderrTail);
    if (savedAs) console.error(`Saved ${savedAs}`);
    this.replay = () => record;
    this.end = { ...endOf(outcome, this.seat), savedAs };
    this.tell(this.report());
  }
}

function endOf({ result: { winner, reason, scores }, seats }: Outcome, person: number): GameEnd {
  const failed = seats.find(({ fault }, seat) => fault && seat !== person);
  const botFault = failed?.fault && {
    round: failed.turns.at(-1)?.round ?? -1,
    message: failed.fault.message,
    lastWords: failed.stderrTail,
  };
  return { winner, reason, scores, hasResigned: seats[person].fault !== undefined, botFault };
}
