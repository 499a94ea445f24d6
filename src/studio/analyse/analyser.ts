/** From replay files to analysed games. */
import { existsSync } from "node:fs";
import type { FrozenBot } from "../../bots/frozen.ts";
import { resolveBots } from "../../bots/resolve/resolve.ts";
import { InputError } from "../../game.ts";
import { loadGame } from "../../games/index.ts";
import { findProject } from "../../project/project.ts";
import { Adviser } from "../advice/adviser.ts";
import type { Analysis } from "../page/analysis.ts";
import type { OpenGame } from "../page/open-game.ts";
import { canBeRated, type ReviewedRecording, rateTurns } from "./rate-turns.ts";

export interface AnalyseOptions {
  /** A BOT argument. Without it the current project's bot thinks, or outside a project the default one. */
  readonly bot?: string;
  /** For each position. */
  readonly nodes: number;
  readonly concurrency: number;
}

export interface ReadyGame extends OpenGame {
  readonly recording: ReviewedRecording;
}

export interface AnalysedGame extends ReadyGame {
  readonly analysis: Analysis;
}

export function checkGame(game: OpenGame): ReadyGame {
  const { recording, files, view } = game;
  if (canBeRated(recording)) return { ...game, recording };
  throw new InputError(`${files.replay.name} is a game of ${view.name}, which cannot be analysed.`);
}

async function freezeBot(game: string, asked?: string): Promise<FrozenBot | undefined> {
  const text = asked ?? findProject(".")?.folder;
  if (text === undefined) return undefined;
  const [bot] = (await resolveBots([text], { game })).bots;
  // Any word passes for a command line, so a typing mistake would go unseen.
  if (bot.kind === "command" && !existsSync(text)) {
    throw new InputError(`${text} does not exist. Name a project folder, a source file or a zip.`);
  }
  return bot;
}

/** Analyses games one after another, with the same bot processes for as long as the cards are the same. */
export class Analyser {
  private readonly options: AnalyseOptions;
  private bot?: Promise<FrozenBot | undefined>;
  private current?: { readonly data?: string; readonly adviser: Adviser };

  constructor(options: AnalyseOptions) {
    this.options = options;
  }

  /** Throws an InputError if the bot does not compile, or fails. */
  async analyse(game: ReadyGame, onProgress?: (share: number) => void): Promise<AnalysedGame> {
    this.bot ??= freezeBot(game.view.name, this.options.bot);
    const adviser = await this.adviserFor(game);
    const turns = await rateTurns(game.recording, {
      adviser,
      nodes: this.options.nodes,
      onProgress,
    });
    const analysis = { bot: await adviser.plannerName(), notice: adviser.notice, turns };
    return { ...game, analysis, files: { ...game.files, analysis } };
  }

  async close(): Promise<void> {
    await this.current?.adviser.close();
  }

  private async adviserFor({ view, mind }: ReadyGame): Promise<Adviser> {
    const data = mind?.setup.data;
    if (this.current && this.current.data === data) return this.current.adviser;
    await this.close();
    const { concurrency } = this.options;
    const adviser = new Adviser(await this.bot, { game: await loadGame(view.name), data, concurrency });
    this.current = { data, adviser };
    return adviser;
  }
}
