import type { ResolvedBots } from "../../bots/frozen.ts";
import { textOfError } from "../../games/view/language.ts";
import { readData } from "../../project/data-file.ts";
import { isFile } from "../../system/files.ts";
import type { Hints } from "./hints.ts";
import { type GameFlags, LiveGame, prepareGame } from "./live-game.ts";
import type { GameReport, Report, Request, Start } from "./page/messages.ts";
import type { PlayPage } from "./play-page.ts";
import type { PageEvents, PageServer, Tab } from "./server.ts";
import { type Watcher, watchEdits } from "./watch.ts";

interface SessionParts {
  readonly server: PageServer;
  readonly page: PlayPage;
  readonly hints: Hints;
  /** What is on the board before the first game. */
  readonly lobby: GameReport;
  /** Asked before each game, so that the bot plays as its source is now. */
  findOpponent(isFromPosition: boolean): Promise<ResolvedBots>;
  readonly flags: GameFlags;
}

/** Does what the page asks. The game is kept here, so a page that is loaded again loses nothing. */
export class Session implements PageEvents {
  private readonly parts: SessionParts;
  private game?: LiveGame;
  private isStarting = false;
  private data?: string;
  private dataWatcher?: Watcher;

  constructor(parts: SessionParts) {
    this.parts = parts;
  }

  welcome(): readonly Report[] {
    const { lobby, hints } = this.parts;
    return [
      { kind: "data", text: this.data },
      ...(this.game ? [this.game.report(), this.game.rescueReport()] : [lobby]),
      { kind: "compiled", errors: hints.errors },
    ];
  }

  /** Keeps the page's choices before a game in step with the data file. */
  async watchData({ game, data, dataSource }: ResolvedBots): Promise<void> {
    const { server } = this.parts;
    const kind = game.data;
    this.data = data;
    if (!kind || !dataSource || !isFile(dataSource)) return;
    this.dataWatcher = await watchEdits(dataSource, {}, () => {
      try {
        this.data = readData(dataSource, kind);
        server.tell({ kind: "data", text: this.data });
      } catch (error) {
        server.tell({ kind: "fault", text: textOfError(error) });
      }
    });
  }

  request(request: Request, tab: Tab): void {
    const { game } = this;
    const { server, hints } = this.parts;
    switch (request.kind) {
      case "start":
        if (!this.isStarting) void this.start(request);
        break;
      case "draft":
        if (game?.keepDraft(request.turn, request)) server.tell(game.report(game.toldSteps), tab);
        break;
      case "finish":
        game?.finishTurn(request.turn, request.messages);
        break;
      case "resign":
        game?.resign();
        break;
      case "hint":
        void hints.give(request.position, request.seat);
    }
  }

  async close(): Promise<void> {
    this.parts.server.close();
    await Promise.all([
      this.leaveGame(),
      this.parts.hints.close(),
      this.parts.page.close(),
      this.dataWatcher?.close(),
    ]);
  }

  /** If the new game cannot begin, the old one goes on. */
  private async start(start: Start): Promise<void> {
    const { server, page, findOpponent, flags } = this.parts;
    this.isStarting = true;
    try {
      const opponent = await findOpponent(start.from !== undefined);
      const prepared = await prepareGame(opponent, start, flags);
      const hasOtherRules = await page.build(opponent.game);
      await this.leaveGame();
      this.game = new LiveGame(prepared, opponent.bots[0].name, (report) => server.tell(report));
      server.tell(hasOtherRules ? { kind: "reload" } : this.game.news());
    } catch (error) {
      server.tell({ kind: "fault", text: textOfError(error) });
    } finally {
      this.isStarting = false;
    }
  }

  private async leaveGame(): Promise<void> {
    this.game?.resign();
    await this.game?.finished;
  }
}
