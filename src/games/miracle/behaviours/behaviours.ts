import { note } from "../../../runtime/notes.ts";
import { cellOf, type Pos } from "../engine/board.ts";
import { cubeDistance } from "../sdk/calculator.ts";
import { type AiClient, sessionOf } from "../sdk/client.ts";
import { isUnit, type Miracle, type Unit } from "../sdk/models.ts";
import { inferAttackers } from "./attackers.ts";
import { Intent } from "./intent.ts";
import { planMove, type Traffic } from "./march.ts";
import { Agent, defaultOrders, type GroupOf, type Orders } from "./orders.ts";
import { Timers } from "./timers.ts";

/** With less of the turn left than this share, no more routes are worked out. */
const RESERVE_SHARE = 0.05;

/** Standing orders for a bot's units. Those without orders are left to the bot's own code. */
export class Behaviours {
  private readonly bot: AiClient;
  private readonly agents = new Map<number, Agent>();
  private readonly timers = new Timers();
  private readonly warnings = new Set<string>();
  /** Where each unit went for in this tick, for the viewer. */
  private readonly aims = new Map<number, Pos>();
  private caughtUpRound = -1;
  private tickedRound = -1;

  constructor(bot: AiClient) {
    this.bot = bot;
  }

  /**
   * Changes some of a unit's orders, and returns them all; assigning to those works too. Undefined restores a
   * default. Of an enemy's orders, only `group` counts.
   */
  order(unit: Unit, changes: Partial<Orders> = {}): Orders {
    this.catchUp();
    const agent = this.agents.get(unit.id) ?? new Agent(unit);
    this.agents.set(unit.id, agent);
    const defaults = defaultOrders(unit);
    for (const key of Object.keys(changes) as (keyof Orders)[]) {
      Object.assign(agent.orders, { [key]: changes[key] ?? defaults[key] });
    }
    return agent.orders;
  }

  /** Undefined for a unit that has none, or is dead. */
  ordersOf({ id }: Unit): Orders | undefined {
    this.catchUp();
    return this.bot.getUnitById(id) && this.agents.get(id)?.orders;
  }

  /** Takes a unit's orders away. */
  release({ id }: Unit): void {
    this.agents.delete(id);
  }

  /** Runs a callback at every `ticks`-th tick, `times` times or, with 0, for ever. Returns a function that stops it. */
  every(ticks: number, callback: () => void, times = 0): () => void {
    return this.timers.add(ticks, callback, times);
  }

  /** Runs the timers that are due, and carries out all orders. It does not end the turn. */
  tick(): void {
    this.catchUp();
    if (this.tickedRound !== this.bot.round) {
      this.tickedRound = this.bot.round;
      this.timers.tick();
    }
    this.aims.clear();
    // Attacks come first, since a kill opens a way and lifts an interception.
    this.attack((intent) => intent.victim());
    this.march();
    this.attack((intent) => intent.lastResort());
    this.reviewAll();
    if (this.bot.settings.watched) this.noteOrders();
  }

  private readonly groupOf: GroupOf = (thing) =>
    (isUnit(thing) ? this.agents.get(thing.id)?.orders.group : undefined) ?? thing.camp;

  /** Once a turn, lets the units react to what the opponent did. */
  private catchUp(): void {
    if (this.caughtUpRound === this.bot.round) return;
    this.caughtUpRound = this.bot.round;
    this.reviewAll();
    const absence = this.agents.size > 0 && sessionOf(this.bot).absence();
    if (!absence) return;
    for (const [victim, id] of inferAttackers(absence.left, absence.found)) {
      const attacker = this.bot.getUnitById(id);
      if (attacker) this.agents.get(victim)?.reactToHit(attacker, this.groupOf);
    }
    this.reviewAll();
  }

  private reviewAll(): void {
    for (const id of this.agents.keys()) this.intentOf(id);
  }

  /** Reviews a unit's orders against the present board, and forgets them if it has died. */
  private intentOf(id: number): Intent | undefined {
    const unit = this.bot.getUnitById(id);
    const agent = this.agents.get(id);
    if (!unit || !agent) {
      this.agents.delete(id);
      return undefined;
    }
    agent.review(unit, this.bot.map, this.groupOf);
    return new Intent(this.bot, unit, agent, this.groupOf);
  }

  private orderedUnits(): Unit[] {
    return this.bot.getUnitsByCamp(this.bot.myCamp).filter(({ id }) => this.agents.has(id));
  }

  /** The longest range goes first: its kills spare the others a strike back. */
  private attack(choose: (intent: Intent) => Unit | Miracle | undefined): void {
    const ready = this.orderedUnits().filter((unit) => unit.canAtk);
    for (const { id } of ready.sort((a, b) => b.atkRange[1] - a.atkRange[1])) {
      const intent = this.intentOf(id);
      const victim = intent && choose(intent);
      if (victim && this.bot.attack(id, victim).ok) this.aims.set(id, victim.pos);
    }
  }

  /** Those nearest their goals go first, and those who were held up try again when the rest have moved. */
  private march(): void {
    const walkers = this.orderedUnits().flatMap(({ id, pos, canMove }) => {
      const destination = canMove && this.intentOf(id)?.destinations()[0];
      return destination ? [{ id, away: cubeDistance(pos, destination.pos) }] : [];
    });
    const ids = walkers.sort((a, b) => a.away - b.away).map(({ id }) => id);
    const traffic = { passing: new Set(ids), isClaimed: this.claims() };
    const heldUp = ids.filter((id) => !this.advance(id, traffic));
    for (const id of heldUp) this.advance(id, traffic);
  }

  private claims(): Traffic["isClaimed"] {
    const posts = new Map<number, number>();
    const postAt = ({ flying }: Unit, cell: number): number => (flying ? -cell : cell);
    for (const unit of this.orderedUnits()) {
      const { state, targetPos } = (this.agents.get(unit.id) as Agent).orders;
      if (targetPos && state !== "static" && state !== "flee")
        posts.set(unit.id, postAt(unit, cellOf(targetPos)));
    }
    const claimed = new Set(posts.values());
    return (unit, cell) => claimed.has(postAt(unit, cell)) && posts.get(unit.id) !== postAt(unit, cell);
  }

  /** Returns false if the unit is held up. */
  private advance(id: number, traffic: Traffic & { passing: Set<number> }): boolean {
    const { bot } = this;
    if (bot.clock.remainingMs < bot.clock.limitMs * RESERVE_SHARE) {
      this.warn(`the turn is out of time in round ${bot.round}, so some units stay where they are`);
      return true;
    }
    const intent = this.intentOf(id);
    const progress = intent && planMove(intent, bot.map, traffic);
    if (progress?.status !== "under way" || !progress.to) traffic.passing.delete(id);
    if (!progress) return true;
    const { destination, to, status } = progress;
    this.aims.set(id, destination.pos);
    if (status === "no route" && !destination.isRetreat) {
      this.warn(`${intent.unit.type} ${id} has no route to [${destination.pos}], and stays where it is`);
    }
    if (to) bot.move(id, to);
    return to !== undefined || status !== "under way";
  }

  private warn(text: string): void {
    if (!this.warnings.has(text)) console.warn(`Behaviours: ${text}.`);
    this.warnings.add(text);
  }

  private noteOrders(): void {
    for (const { id } of this.orderedUnits()) {
      const { focus, orders } = this.agents.get(id) as Agent;
      const target = this.aims.get(id) ?? focus?.pos ?? orders.targetPos;
      note({ kind: "unit", round: this.bot.round, id, label: orders.state, target });
    }
  }
}
