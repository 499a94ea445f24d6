/** The `play` command: a page on which a person plays a bot, one game after another. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ResolvedBots } from "../../bots/frozen.ts";
import { resolveBots } from "../../bots/resolve/resolve.ts";
import { type Game, InputError } from "../../game.ts";
import { protocolOf } from "../../games/defined/protocol/follower.ts";
import { loadRules } from "../../games/defined/referee/load-rules.ts";
import { LOGIC_GAME } from "../../games/index.ts";
import type { KnownSetup } from "../../games/view/game-view.ts";
import { WIRE_LOG_SUFFIX } from "../../games/wire-log/wire-log.ts";
import { readPosition } from "../../judger/match-plan.ts";
import { MIND_SUFFIX } from "../../judger/mind.ts";
import { findProject, type Project, readProject } from "../../project/project.ts";
import { isFile, readHead } from "../../system/files.ts";
import { KIT_FOLDER } from "../../system/kit.ts";
import { findReplay, readGame } from "../replay-files.ts";
import { projectViews } from "../views.ts";
import { Hints } from "./hints.ts";
import type { GameFlags } from "./live-game.ts";
import type { GameReport, Report } from "./page/messages.ts";
import { PlayPage } from "./play-page.ts";
import { PageServer } from "./server.ts";
import { Session } from "./session.ts";

const HINT_MS = 1000;

export interface PlayOptions extends GameFlags {
  readonly from?: string;
  readonly port?: number;
  readonly logic?: string | false;
}

/** What `--from` names. */
interface Opening extends Pick<GameReport, "setup" | "replay"> {
  readonly game: string;
}

async function readOpening(path: string): Promise<Opening> {
  const views = await projectViews();
  const isPosition =
    isFile(path) &&
    !path.endsWith(MIND_SUFFIX) &&
    !isFile(path + WIRE_LOG_SUFFIX) &&
    !views.some((view) => view.isReplay(readHead(path)));
  if (isPosition) {
    const { game, text } = readPosition(path);
    return { game, setup: { from: text } };
  }
  const { view, files, mind, recording } = readGame(await findReplay(path, views), views);
  if (!recording.positions)
    throw new InputError(`${path} has no positions to play on from. Leave out --from.`);
  const setup = { data: mind?.setup.data, from: mind?.setup.from };
  return { game: view.name, setup, replay: Buffer.from(files.replay.bytes).toString("base64") };
}

/** `--data` gives the cards of a replay that does not say them, and must agree with a file that does. */
function setupOf({ setup }: Opening, { game, data }: ResolvedBots, options: PlayOptions): KnownSetup {
  if (options.data === undefined) return setup;
  const own = setup.from === undefined ? setup.data : game.checkPosition?.(setup.from, "The position").data;
  const [changed] = (own && game.data?.changes(own, data)) || [];
  if (changed)
    throw new InputError(`${options.from} and ${options.data} differ in ${changed}. Leave out --data.`);
  return { ...setup, data };
}

/** The opponent's source if it has one, and else the project that the command runs in. */
function projectFor(botText: string, { bots: [bot], game }: ResolvedBots): Project | undefined {
  if (bot.kind === "node" && !bot.isZip) return readProject(botText);
  const current = findProject(".");
  return (current?.game ?? game.name) === game.name ? current : undefined;
}

function checkPlayable({ name, definition, logic }: Game): void {
  if (definition && logic) protocolOf(loadRules(definition));
  if (definition || existsSync(join(KIT_FOLDER, "src/games", name, "play"))) return;
  throw new InputError(
    name === LOGIC_GAME
      ? "A person can play only a game whose rules the page knows. Write them with defineGame in src/game.ts."
      : `${name} has no page on which a person can play. Let two bots play it with judge.`,
  );
}

export interface Playing {
  readonly address: string;
  /** A game that still runs is given up, and saved. */
  close(): Promise<void>;
}

/** Throws an InputError if the bot, the game or the file is no good. */
export async function startPlaying(botText: string, options: PlayOptions): Promise<Playing> {
  const opening = options.from === undefined ? undefined : await readOpening(options.from);
  const resolve = (logic: string | false | undefined): Promise<ResolvedBots> =>
    resolveBots([botText], { game: opening?.game, data: options.data, logic, isForOneGame: true });
  /** A logic cannot start from a position, and a game of the kit's is played by the kit's rules. */
  const findOpponent = async (isFromPosition: boolean): Promise<ResolvedBots> => {
    const found = await resolve(isFromPosition ? false : options.logic);
    return found.game.logic && found.game.name !== LOGIC_GAME ? resolve(false) : found;
  };
  const opponent = await findOpponent(opening !== undefined);
  const { game, bots, data } = opponent;
  checkPlayable(game);
  if (opening?.replay === undefined && opening?.setup.from)
    game.checkPosition?.(opening.setup.from, String(options.from));

  const server = new PageServer();
  const tell = (report: Report): void => server.tell(report);
  const { nodes, thinkMs = HINT_MS } = options;
  const hints = new Hints(game, projectFor(botText, opponent), nodes ? { nodes } : { thinkMs }, tell);
  const { replay } = opening ?? {};
  const setup = opening ? setupOf(opening, opponent, options) : { data };
  const lobby: GameReport = { kind: "game", id: 0, opponent: bots[0].name, setup, replay };
  const page = new PlayPage(game);
  await page.build();
  const session = new Session({ server, page, hints, lobby, findOpponent, flags: options });
  const address = await server.listen(page, options.port ?? 0, session);
  await Promise.all([
    hints.watch(),
    session.watchData(opponent),
    page.watch(
      () => tell({ kind: "reload" }),
      (text) => tell({ kind: "fault", text }),
    ),
  ]);
  return { address, close: () => session.close() };
}
