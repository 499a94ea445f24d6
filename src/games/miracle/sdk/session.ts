import type { Channel } from "../../../runtime/channel.ts";
import { TurnClock } from "../../../runtime/clock.ts";
import type { Settings } from "../../../runtime/settings.ts";
import { Random } from "../../../search/random.ts";
import type { Cards } from "../cards/cards.ts";
import type { Deck } from "../cards/deck.ts";
import type { Camp } from "../cards/names.ts";
import { TURN_MS } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { initText, type Operation, operationText, performOperation } from "../protocol/operation.ts";
import { fromMessage } from "../protocol/rebuild.ts";
import { Tracker } from "../protocol/tracker.ts";
import type { StateMessage } from "../protocol/wire.ts";
import { type GameMap, type Player, toMap, toPlayers } from "./models.ts";

/** What became of an operation. */
export type OperationResult =
  { readonly ok: true; readonly reason?: undefined } | { readonly ok: false; readonly reason: string };

/** A turn that a search weighed. */
export interface ShownPlan {
  /** For the mover. Unless `exact` is set, the plan is worth this at most. */
  readonly score: number;
  readonly exact: boolean;
  /** The mover's chance of winning, from 0 to 1. Only a LearningBot knows it. */
  readonly chance?: number;
  /** Without the closing `endround`. */
  readonly steps: Operation[];
  /** The opponent's answer that the bot expects, if it tried any. */
  readonly reply?: Operation[];
}

type Use = Extract<Operation, { operation_type: "use" }>;

const ACCEPTED: OperationResult = Object.freeze({ ok: true });
const UNEXPLAINED =
  "the judger refused it, although the kit's rules allow it: is Data.json the judger's copy?";

/** One state message, and what has been worked out from it so far. */
export interface Snapshot {
  readonly text: string;
  message?: StateMessage;
  map?: GameMap;
  players?: readonly Player[];
  shown?: State;
}

function messageOf(snapshot: Snapshot): StateMessage {
  snapshot.message ??= JSON.parse(snapshot.text) as StateMessage;
  return snapshot.message;
}

/** A bot's conversation with the judger. A round trip parses nothing until somebody asks. */
export class Session {
  readonly cards: Cards;
  readonly settings: Settings;
  readonly clock: TurnClock;
  readonly random: Random;
  camp: Camp;
  /** -1 while the decks are chosen. */
  round = -1;
  isMyTurn = false;
  hasSentDeck = false;
  /** How many operations the judger has accepted in this turn. */
  acceptedCount = 0;
  /** Set by `playTurn`, which returns the `plans` of the turn's first search. */
  keepsPlans = false;
  plans: ShownPlan[] | undefined;
  /** The state message in which the bot last ended a turn. */
  left: Snapshot | undefined;
  /** The one with which this turn began. */
  private found: Snapshot | undefined;
  private readonly channel: Channel;
  private readonly tracker: Tracker;
  private latest: Snapshot | undefined;
  /** The messages that the tracker has yet to see, each with the operation that it answers. */
  private readonly untracked: { text: string; operation?: string }[] = [];
  private tracked: State | undefined;
  private hasWarned = false;

  constructor(channel: Channel, camp: Camp, cards: Cards, settings: Settings, start?: State) {
    this.channel = channel;
    this.camp = camp;
    this.cards = cards;
    this.settings = settings;
    this.clock = new TurnClock(TURN_MS, settings);
    this.random = new Random(settings.seed ?? Date.now());
    this.tracker = new Tracker(cards, start);
  }

  get map(): GameMap {
    this.snapshot.map ??= toMap(this.message);
    return this.snapshot.map;
  }

  get players(): readonly Player[] {
    this.snapshot.players ??= toPlayers(this.message);
    return this.snapshot.players;
  }

  /** With all that the tracker remembers. The first call in a long while has many messages to go through. */
  get state(): State {
    let latest: State | undefined;
    for (const { text, operation } of this.untracked.splice(0)) {
      latest = this.tracker.observe(text, operation && JSON.parse(operation));
    }
    if (latest) this.tracked = latest.clone();
    return this.tracked ?? this.shown;
  }

  /** The latest state message. */
  get text(): string {
    return this.snapshot.text;
  }

  /** What the latest message alone shows, which is enough to judge by. It is never handed to the bot. */
  get shown(): State {
    return this.shownBy(this.snapshot);
  }

  /** The positions on either side of the opponent's latest turn. */
  absence(): { left: State; found: State } | undefined {
    const { left, found } = this;
    return left && found && { left: this.shownBy(left), found: this.shownBy(found) };
  }

  sendDeck({ artifact, creatures }: Deck): void {
    this.channel.send(initText(this.camp, [artifact], creatures));
    this.hasSentDeck = true;
  }

  awaitTurn(): void {
    const text = this.channel.receive();
    this.clock.start();
    this.take(text);
    this.found = this.snapshot;
    this.round = this.message.round;
    this.camp = this.message.camp;
    this.isMyTurn = true;
    this.hasWarned = false;
    this.acceptedCount = 0;
  }

  perform(operation: Operation): OperationResult {
    const type = operation.operation_type;
    if (!this.isMyTurn) return this.refuseOutOfTurn(type);
    const text = this.textOf(operation);
    if (type === "endround" || type === "surrender") {
      this.isMyTurn = false;
      this.left = this.snapshot;
      this.channel.send(text);
      return ACCEPTED;
    }
    this.channel.send(text);
    const answer = this.channel.receive();
    if (answer === this.snapshot.text) return { ok: false, reason: this.explain(operation) };
    this.acceptedCount++;
    this.take(answer, text);
    return ACCEPTED;
  }

  /** Promises to perform these next, for as long as each leads to the expected state message. */
  announce(steps: readonly { readonly operation: Operation; readonly expected: string }[]): void {
    if (!this.isMyTurn || steps.length < 2) return;
    this.channel.sendAhead?.(steps.map(({ operation, expected }) => [this.textOf(operation), expected]));
  }

  private textOf(operation: Operation): string {
    const isUse = operation.operation_type === "use";
    const renumbered = isUse ? renumberArtifact(operation, this.camp, this.artifactId) : operation;
    return operationText(this.camp, this.round, renumbered);
  }

  /** The judger would not answer, and the wait would swallow the next turn's state, so nothing is sent. */
  private refuseOutOfTurn(type: string): OperationResult {
    const reason = this.round < 0 ? "the game has not begun" : "the turn has already been ended";
    if (!this.hasWarned && type !== "endround") {
      console.error(`Round ${this.round}: ${type} was not sent, as ${reason}.`);
      this.hasWarned = true;
    }
    return { ok: false, reason };
  }

  private explain(operation: Operation): string {
    const isUse = operation.operation_type === "use";
    const renumbered = isUse ? renumberArtifact(operation, this.artifactId, this.camp) : operation;
    return performOperation(this.shown.clone(), renumbered) ?? UNEXPLAINED;
  }

  private take(text: string, operation?: string): void {
    this.latest = { text };
    this.untracked.push({ text, operation });
  }

  private shownBy(snapshot: Snapshot): State {
    snapshot.shown ??= fromMessage(messageOf(snapshot), this.cards);
    return snapshot.shown;
  }

  private get artifactId(): number {
    return this.players[this.camp].artifact[0].id;
  }

  private get message(): StateMessage {
    return messageOf(this.snapshot);
  }

  private get snapshot(): Snapshot {
    if (!this.latest) throw new Error("There is no board before the first turn: look at it in play().");
    return this.latest;
  }
}

/** The engine numbers an artifact by its camp. So does the server, until somebody sends it a second deck. */
function renumberArtifact(operation: Use, from: number, to: number): Use {
  const { card, target } = operation.operation_parameters;
  return { ...operation, operation_parameters: { card: card === from ? to : card, target } };
}
