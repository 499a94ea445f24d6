import { type Cards, levelOf, STOCK_CARDS } from "../cards/cards.ts";
import { CAMPS, type Camp, otherCamp } from "../cards/names.ts";
import type { State } from "../engine/state.ts";
import { FIRST_UNIT_ID } from "../engine/turn.ts";
import { type Operation, performOperation } from "./operation.ts";
import { fromMessage } from "./rebuild.ts";
import { type StateMessage, toText } from "./wire.ts";

/** Follows a game through one bot's messages, and remembers what the wire leaves out. */
export class Tracker {
  private readonly cards: Cards;
  private latest: State | undefined;
  /** The units that were alive when last heard of, by id. */
  private living = new Map<number, { camp: Camp; level: number }>();
  private readonly firstRound: number = 0;
  private hasBegun = false;
  private kills = [0, 0];
  private nextId = FIRST_UNIT_ID;

  /** `start` is the saved position that the game goes on from, if it does. */
  constructor(cards: Cards = STOCK_CARDS, start?: State) {
    this.cards = cards;
    if (!start) return;
    this.firstRound = start.round;
    this.latest = start.clone();
    this.nextId = start.nextId;
    this.kills = CAMPS.map((camp) => start.kills(camp));
    for (const unit of start.units()) {
      this.living.set(start.id(unit), { camp: start.camp(unit), level: levelOf(start.kind(unit)) });
    }
  }

  /**
   * Takes the next state message, with the operation that it answers if there was one, and returns a state to
   * clone. That is the engine's prediction if the wire agrees, since this keeps the Priests' lists; else the wire wins.
   */
  observe(text: string, answered?: Operation): State {
    // The judger may first play a throw-away round, in which bots on the official SDK set themselves up.
    this.hasBegun ||= JSON.parse(text).round >= this.firstRound;
    if (!this.hasBegun) return fromMessage(JSON.parse(text), this.cards);
    const predicted = this.latest;
    if (predicted && answered) performOperation(predicted, answered);
    const isRight = predicted !== undefined && toText(predicted) === text;
    // Most operations are moves, after which the same units live, and the message need not be parsed.
    if (isRight && predicted.nextId === this.nextId && predicted.unitCount === this.living.size)
      return predicted;

    const message: StateMessage = JSON.parse(text);
    this.countKills(message);
    const state = isRight ? predicted : fromMessage(message, this.cards);
    this.nextId = Math.max(this.nextId, state.nextId);
    state.nextId = this.nextId;
    for (const camp of CAMPS) state.setKills(camp, this.kills[camp]);
    this.latest = state;
    return state;
  }

  private countKills({ map, players }: StateMessage): void {
    const before = this.living;
    for (const camp of CAMPS) {
      const [, , , , newIds] = players[camp];
      // A unit that came and died within the opponent's turn is never shown, and counts as level 1.
      for (const id of newIds) if (id >= this.nextId) before.set(id, { camp, level: 1 });
    }
    this.living = new Map(map.units.map(([id, camp, , , , , , , , , , level]) => [id, { camp, level }]));
    for (const [id, { camp, level }] of before)
      if (!this.living.has(id)) this.kills[otherCamp(camp)] += level;
  }
}
