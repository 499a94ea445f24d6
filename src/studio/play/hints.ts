import { existsSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { FrozenBot } from "../../bots/frozen.ts";
import { freezeProject } from "../../bots/sources.ts";
import { checkTypes } from "../../bundler/type-check.ts";
import { type Game, InputError } from "../../game.ts";
import { textOfError } from "../../games/view/language.ts";
import type { Project } from "../../project/project.ts";
import type { Budget } from "../../runtime/advice.ts";
import { Adviser } from "../advice/adviser.ts";
import type { HintReport, Report } from "./page/messages.ts";
import { type Watcher, watchEdits } from "./watch.ts";

const KEPT_LOG_LENGTH = 8000;
const LATE_LOG_MS = 10;

/** One state of the source. */
interface Edition {
  /** Undefined stands for the default bot. */
  readonly bot: Promise<FrozenBot | undefined>;
  /** By the text of the data file. */
  readonly advisers: Map<string | undefined, Adviser>;
}

function messageOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  throw error;
}

export class Hints {
  /** What the compiler said of the latest edit. */
  errors: string | undefined;
  private readonly game: Game;
  private readonly project: Project | undefined;
  private readonly budget: Budget;
  private readonly tell: (report: Report) => void;
  private log = "";
  private edition?: Edition;
  private watcher?: Watcher;

  /** Without a project, the default bot gives the hints. */
  constructor(game: Game, project: Project | undefined, budget: Budget, tell: (report: Report) => void) {
    this.game = game;
    this.project = project;
    this.budget = budget;
    this.tell = tell;
  }

  async watch(): Promise<void> {
    if (!this.project) return;
    const { folder, entry } = this.project;
    const sources = join(folder, "src");
    // A lone file may lie in a folder of any size.
    const isLone = !entry.startsWith(sources);
    const ignored = (path: string, stats?: Stats): boolean =>
      stats?.isFile() === true && !/\.([cm]?[jt]s|json)$/i.test(path);
    const onEdit = (): void => {
      void this.retire();
      this.tell({ kind: "edit" });
      void this.compile();
    };
    this.watcher = await (isLone
      ? watchEdits(dirname(entry), { depth: 0, ignored }, onEdit)
      : watchEdits(sources, {}, onEdit));
    void this.compile();
  }

  /** Says nothing if the source changes first, since the page then asks again. */
  async give(position: string, seat: number): Promise<void> {
    this.edition ??= this.freeze();
    const { edition } = this;
    this.log = "";
    const found = await this.think(edition, position, seat).catch((error) => ({ fault: textOfError(error) }));
    // What the bot printed last may come just after its answer.
    await setTimeout(LATE_LOG_MS);
    if (edition === this.edition)
      this.tell({ kind: "hint", position, adviser: this.project?.name, log: this.log, ...found });
  }

  async close(): Promise<void> {
    await Promise.all([this.watcher?.close(), this.retire()]);
  }

  private freeze(): Edition {
    const bot = this.project ? freezeProject(this.project) : Promise.resolve(undefined);
    return { bot, advisers: new Map() };
  }

  private async retire(): Promise<void> {
    const advisers = [...(this.edition?.advisers.values() ?? [])];
    this.edition = undefined;
    await Promise.all(advisers.map((adviser) => adviser.close()));
  }

  private async think(edition: Edition, position: string, seat: number): Promise<Partial<HintReport>> {
    const { game } = this;
    const bot = await edition.bot;
    if (edition !== this.edition) return {};
    const data = game.checkPosition?.(position, "The position").data;
    const onLog = (text: string): void => {
      this.log = (this.log + text).slice(-KEPT_LOG_LENGTH);
    };
    const adviser = edition.advisers.get(data) ?? new Adviser(bot, { game, data, concurrency: 1, onLog });
    edition.advisers.set(data, adviser);
    const { steps, plans } = await adviser.plan(position, this.budget, seat);
    return { steps, chance: plans[0]?.chance };
  }

  private async compile(): Promise<void> {
    this.edition ??= this.freeze();
    const { edition } = this;
    const report = (errors: string | undefined): void => {
      if (edition !== this.edition) return;
      this.errors = errors;
      this.tell({ kind: "compiled", errors });
    };
    try {
      await edition.bot;
      report(undefined);
      // The bot runs with wrong types too, so its plan does not wait for this.
      const { project } = this;
      if (project && existsSync(join(project.folder, "tsconfig.json"))) await checkTypes(project);
    } catch (error) {
      report(messageOf(error));
    }
  }
}
