import type { Channel } from "../../../runtime/channel.ts";
import type { Settings } from "../../../runtime/settings.ts";
import { formatDeck } from "../cards/deck.ts";
import { withChecks } from "../engine/apply.ts";
import { isOver } from "../engine/outcome.ts";
import { State } from "../engine/state.ts";
import { type Operation, performOperation } from "../protocol/operation.ts";
import { toText } from "../protocol/wire.ts";
import { deckOf } from "../replay/position.ts";
import { type AiClient, chooseDeck, SESSION } from "./client.ts";
import { Session, type ShownPlan } from "./session.ts";
import { loadPosition } from "./set-up.ts";

export interface TurnReport {
  /** Those that were carried out, in order, with the closing `endround`. */
  readonly operations: Operation[];
  readonly refusals: { readonly operation: Operation; readonly reason: string }[];
  /** The start of the opponent's turn, or the end of the game. */
  readonly state: State;
  /** What the bot's search weighed, best first. Empty if it does not search. */
  readonly plans: readonly ShownPlan[];
}

/** Leaves `play()` at the winning blow, where a real judger would end the process. */
class GameOver extends Error {}

/** The judger's side of one turn. */
class LocalJudger implements Channel {
  readonly report: Omit<TurnReport, "plans">;

  constructor(position: State) {
    this.report = { operations: [], refusals: [], state: position.clone() };
  }

  receive(): string {
    if (isOver(this.report.state)) throw new GameOver();
    return toText(this.report.state);
  }

  send(text: string): void {
    const { operations, refusals, state } = this.report;
    const { player, round, ...operation } = JSON.parse(text);
    if (operation.operation_type === "init") return;
    const reason = operation.operation_type === "surrender" ? undefined : performOperation(state, operation);
    if (reason === undefined) operations.push(operation);
    else refusals.push({ operation, reason });
  }
}

/**
 * Has a bot play the mover's turn in this process, where breakpoints work and a throw reaches the caller. The
 * position is not changed. A bot that has not played yet first chooses its cards, and is given the position's.
 */
export function playTurn(
  bot: AiClient,
  stateOrFile: State | string | URL,
  options: Pick<Settings, "nodes" | "thinkMs" | "turnMs" | "seed"> = {},
): TurnReport {
  const position = stateOrFile instanceof State ? stateOrFile : loadPosition(stateOrFile);
  if (isOver(position))
    throw new RangeError("The game is over in this position, so there is no turn to play.");
  const judger = new LocalJudger(position);
  const settings = { seed: position.round, ...options, deck: formatDeck(deckOf(position, position.mover)) };
  const session = new Session(judger, position.mover, position.cards, settings, position);
  session.hasSentDeck = bot[SESSION] !== undefined;
  session.keepsPlans = true;
  const report = (): TurnReport => ({ ...judger.report, plans: session.plans ?? [] });
  session.left = bot[SESSION]?.left;
  bot[SESSION] = session;
  if (!session.hasSentDeck) chooseDeck(bot);
  session.awaitTurn();
  try {
    withChecks(() => bot.play());
  } catch (error) {
    if (error instanceof GameOver) return report();
    throw error;
  }
  if (session.isMyTurn) throw new Error("play() returned without ending its turn: call endRound().");
  return report();
}
