import type { Fault, Game } from "../../game.ts";
import { LogicSeat } from "../../games/defined/play/logic-seat.ts";
import { Witness } from "../../games/defined/play/seen.ts";
import { loadRules } from "../../games/defined/referee/load-rules.ts";
import type { CheckedRules } from "../../games/defined/rules/checked-rules.ts";
import { type BotEvents, type RunningBot, startStreamPlayer } from "../../judger/running-bot.ts";
import type { Start } from "./page/messages.ts";

const RESIGNED: Fault = { kind: "protocol", status: "OK", message: "resigned" };
/** A seat's answer to the greeting of a user's own rules. */
const EMPTY_PLAN = "[]";

/** A person in a bot's seat. There is no clock. */
export interface Person {
  start(events: BotEvents): RunningBot;
  /** Only while the person is awaited. */
  say(messages: readonly string[]): void;
  /** `halfTurn` is said first where that can be, so that the saved game has it. */
  resign(halfTurn: readonly string[]): void;
  /** Set if the page is to be told of the game only as the seat sees it. */
  seen?(replay: Uint8Array | undefined): readonly string[];
}

/** `onAwaited` is called when the judger asks for more than the person has said. */
export function personIn(
  { definition, logic }: Game,
  { seat, greeting }: Start,
  onAwaited: () => void,
): Person {
  if (!definition) return new PromptedPerson(greeting, onAwaited);
  const rules = loadRules(definition);
  if (logic) return underLogic(rules, onAwaited);
  const witness = new Witness(rules, seat);
  const seen = (replay: Uint8Array | undefined): readonly string[] => {
    if (replay) witness.catchUp(replay);
    return witness.seen;
  };
  return Object.assign(new PromptedPerson([EMPTY_PLAN], onAwaited), { seen });
}

function underLogic(rules: CheckedRules, onAwaited: () => void): Person {
  let running: { readonly bot: RunningBot; readonly events: BotEvents } | undefined;
  let isLeaving = false;
  const leave = (): void => running?.events.fault(RESIGNED);
  const seat = new LogicSeat(rules, () => (isLeaving ? setImmediate(leave) : onAwaited()));
  const say = (messages: readonly string[]): void => {
    for (const text of messages) seat.say(text);
    // Wakes it.
    running?.bot.send("");
  };
  return {
    start(events) {
      running = { bot: startStreamPlayer(seat, events), events };
      return running.bot;
    },
    say,
    resign(halfTurn) {
      if (isLeaving) return;
      isLeaving = true;
      if (halfTurn.length > 0) say(halfTurn);
      else leave();
    },
    seen: () => seat.seen,
  };
}

/** Each prompt of the kit's own referees gets one message. */
class PromptedPerson implements Person {
  private readonly unsent: string[];
  private readonly onAwaited: () => void;
  private events?: BotEvents;
  private isLeaving = false;

  constructor(greeting: readonly string[], onAwaited: () => void) {
    this.unsent = [...greeting];
    this.onAwaited = onAwaited;
  }

  start(events: BotEvents): RunningBot {
    this.events = events;
    return {
      isTimed: false,
      send: () => void setImmediate(() => this.answer()),
      explainSilence: () => undefined,
      stop: async () => [],
    };
  }

  say(messages: readonly string[]): void {
    this.unsent.push(...messages);
    this.answer();
  }

  resign(halfTurn: readonly string[]): void {
    if (this.isLeaving) return;
    this.isLeaving = true;
    if (halfTurn.length > 0) this.say(halfTurn);
    else this.leave();
  }

  private leave(): void {
    this.events?.fault(RESIGNED);
  }

  private answer(): void {
    const message = this.unsent.shift();
    if (message !== undefined) this.events?.message(message);
    else if (this.isLeaving) this.leave();
    else this.onAwaited();
  }
}
