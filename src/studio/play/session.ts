import type { ResolvedBots } from "../../bots/frozen.ts";
import { InputError } from "../../game.ts";
import type { Hints } from "./hints.ts";
import { type GameFlags, LiveGame, prepareGame, type Start } from "./live-game.ts";
import type { GameReport, Report, Request } from "./page/messages.ts";
import type { PageEvents, PageServer, Tab } from "./server.ts";

interface SessionParts {
  readonly server: PageServer;
  readonly hints: Hints;
  /** What is on the board before the first game. */
  readonly lobby: GameReport;
  /** Asked before each game, so that the bot plays as its source is now. */
  findOpponent(): Promise<ResolvedBots>;
  readonly flags: GameFlags;
}

/** Does what the page asks. The game is kept here, so a page that is loaded again loses nothing. */
export class Session implements PageEvents {
  private readonly parts: SessionParts;
  private game?: LiveGame;
  private isStarting = false;

  constructor(parts: SessionParts) {
    this.parts = parts;
  }

  welcome(): readonly Report[] {
    const { lobby, hints } = this.parts;
    return [this.game?.report() ?? lobby, { kind: "compiled", errors: hints.errors }];
  }

  request(request: Request, tab: Tab): void {
    const { game } = this;
    const { server, hints } = this.parts;
    switch (request.kind) {
      case "start":
        if (!this.isStarting) void this.start(request);
        break;
      case "draft":
        if (game?.keepDraft(request.turn, request.operations)) server.tell(game.report(), tab);
        break;
      case "finish":
        game?.finishTurn(request.turn, request.messages);
        break;
      case "resign":
        game?.resign();
        break;
      case "hint":
        void hints.give(request.position);
    }
  }

  async close(): Promise<void> {
    this.parts.server.close();
    await Promise.all([this.leaveGame(), this.parts.hints.close()]);
  }

  /** If the new game cannot begin, the old one goes on. */
  private async start(start: Start): Promise<void> {
    const { server, findOpponent, flags } = this.parts;
    this.isStarting = true;
    try {
      const prepared = await prepareGame(await findOpponent(), start, flags);
      await this.leaveGame();
      this.game = new LiveGame(prepared, (report) => server.tell(report));
      server.tell(this.game.report());
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      server.tell({ kind: "fault", text: error.message });
    } finally {
      this.isStarting = false;
    }
  }

  private async leaveGame(): Promise<void> {
    this.game?.resign();
    await this.game?.finished;
  }
}
