/** From replays and positions to verdicts. */
import type { FrozenBot } from "../../bots/frozen.ts";
import { resolveBot } from "../../bots/resolve/resolve.ts";
import { type Game, InputError } from "../../game.ts";
import { LOGIC_GAME, loadDefinedGame, loadGame } from "../../games/index.ts";
import type { GameView, Recording } from "../../games/view/game-view.ts";
import { fill, type Label, LabelledError } from "../../games/view/language.ts";
import type { PlayedTurn, TurnStart } from "../../games/view/turn-review.ts";
import { findProject } from "../../project/project.ts";
import { Adviser } from "../advice/adviser.ts";
import type { Analysis, Verdict } from "../page/analysis.ts";
import { ANALYSIS_WORDS } from "../page/analysis-words.ts";
import type { OpenGame } from "../page/open-game.ts";
import { chooseNodes } from "./choose-nodes.ts";
import { rateOwnTurn, rateTurns, searchCount } from "./rate-turns.ts";

const POSITION_NODES = 1000;

export interface AnalyseOptions {
  /** A BOT argument: the bot under test. Without it that is the current project's, if there is one. */
  readonly bot?: string;
  /** For each position. */
  readonly nodes?: number;
  readonly concurrency: number;
}

export interface ReadyGame extends OpenGame {
  readonly recording: Recording & Required<Pick<Recording, "review">>;
}

export interface AnalysedGame extends ReadyGame {
  readonly analysis: Analysis;
}

export function checkGame(game: OpenGame): ReadyGame {
  const { recording, files, view } = game;
  const { review } = recording;
  if (review) return { ...game, recording: { ...recording, review } };
  const lack = view.definition ? "doesNotFitRules" : "hasNoRules";
  const why = ANALYSIS_WORDS[view.name === LOGIC_GAME ? lack : "cannotBeAnalysed"];
  throw new LabelledError(fill(why, { file: files.replay.name, game: view.name }));
}

/** A turn in which the replay stops counts only for the seat that forfeited in it. */
function turnsToRate({ recording: { review, ending }, mind }: ReadyGame): PlayedTurn[] {
  const faulty = mind?.bots.flatMap(({ fault }, seat) => (fault ? seat : [])) ?? [];
  const hasForfeited = (seat: number): boolean =>
    faulty.length > 0 ? faulty.includes(seat) : ending?.isForfeit === true && ending.winner !== seat;
  return review.turns().filter(({ isUnfinished, seat }) => !isUnfinished || (ending && hasForfeited(seat)));
}

export const gameOf = ({ name, definition }: GameView): Promise<Game> =>
  definition ? loadDefinedGame(definition) : loadGame(name);

/** The bot under test is missing or does not compile, which is no fault of a replay. */
export class UnfitBot extends InputError {}

/** The bot under test, or why there is none. */
interface Subject {
  readonly bot?: FrozenBot;
  readonly notice?: Label;
}

async function subjectOf(game: Game, asked?: string): Promise<Subject> {
  const project = asked === undefined ? findProject(".") : undefined;
  if (project?.game !== undefined && project.game !== game.name)
    return { notice: fill(ANALYSIS_WORDS.playsOtherGame, { bot: project.name, game: project.game }) };
  const text = asked ?? project?.folder;
  if (text === undefined) return {};
  const bot = await resolveBot(text, game).catch((error) => {
    throw error instanceof InputError ? new UnfitBot(error.message) : error;
  });
  return bot.kind === "node" ? { bot } : { notice: fill(ANALYSIS_WORDS.cannotBeAsked, { bot: bot.name }) };
}

/** The processes that think about one game with one data file. */
interface Panel extends Subject {
  readonly name: string;
  readonly data?: string;
  readonly reference: Adviser;
  readonly tested?: Adviser;
}

/** Analyses games one after another, with the same processes for as long as the rules are the same. */
export class Analyser {
  private readonly options: AnalyseOptions;
  /** By game. */
  private readonly subjects = new Map<string, Subject>();
  private panel?: Panel;

  constructor(options: AnalyseOptions) {
    this.options = options;
  }

  /** Throws an InputError if the bot does not compile, or the game's rules fail. */
  async analyse(game: ReadyGame, onProgress?: (share: number) => void): Promise<AnalysedGame> {
    const { review, seatCount } = game.recording;
    const panel = await this.panelFor(game.view, game.mind?.setup.data);
    const played = turnsToRate(game);
    const { concurrency } = this.options;
    const searches = searchCount(played.length, seatCount);
    const nodes =
      this.options.nodes ??
      review.nodes ??
      (played.length > 0 ? await chooseNodes(panel.reference, played[played.length >> 2], searches) : 1);
    const turns = await rateTurns(played, { ...panel, nodes, concurrency, onProgress });
    const analysis = { bot: panel.bot?.name, notice: panel.notice, nodes, turns };
    return { ...game, analysis, files: { ...game.files, analysis } };
  }

  /** Rates what the bot under test plays in a position. */
  async tryBot(
    view: GameView,
    data: string | undefined,
    start: TurnStart,
  ): Promise<{ bot: string; verdict: Verdict }> {
    const panel = await this.panelFor(view, data);
    if (!panel.bot) {
      const why = panel.notice?.en ?? "A position has no turn to rate but a bot's.";
      throw new InputError(`${why} Go to your project's folder, or name it with --bot.`);
    }
    const { concurrency, nodes = POSITION_NODES } = this.options;
    return { bot: panel.bot.name, verdict: await rateOwnTurn(start, { ...panel, nodes, concurrency }) };
  }

  async close(): Promise<void> {
    await Promise.all([this.panel?.reference.close(), this.panel?.tested?.close()]);
  }

  private async panelFor(view: GameView, data: string | undefined): Promise<Panel> {
    const { name } = view;
    if (this.panel?.name === name && this.panel.data === data) return this.panel;
    await this.close();
    const game = await gameOf(view);
    const subject = this.subjects.get(name) ?? (await subjectOf(game, this.options.bot));
    this.subjects.set(name, subject);
    const options = { game, data, concurrency: this.options.concurrency };
    const tested = subject.bot && new Adviser(subject.bot, options);
    this.panel = { ...subject, name, data, reference: new Adviser(undefined, options), tested };
    return this.panel;
  }
}
