/** What a unit's orders come to on the present board: whom to attack, and where to go. */
import {
  type Cell,
  cellOf,
  contains,
  distance,
  MAP_CELLS,
  MIRACLE_CELLS,
  OPEN_CELLS,
  type Pos,
} from "../engine/board.ts";
import { cubeDistance, layerOf } from "../sdk/calculator.ts";
import type { AiClient } from "../sdk/client.ts";
import { isUnit, type Miracle, type Unit } from "../sdk/models.ts";
import type { Agent, GroupOf, Target } from "./orders.ts";

type Prey = Unit | Miracle;

/** A set of cells to get to. */
export interface Destination {
  /** What the unit heads for, or flees from. */
  readonly pos: Pos;
  isGoal(cell: Cell): boolean;
  /** Decides between cells that are equally far from a goal. Lower is better. */
  drawback(cell: Cell): number;
  /** Whether `auto` means running, however near `pos` is. */
  readonly isRetreat?: boolean;
  /** The destination is dropped if its route is longer. */
  readonly longestRoute?: number;
}

function keepRange(unit: Unit, pos: Pos, min: number, max: number): Destination {
  const centre = cellOf(pos);
  return {
    pos,
    isGoal: (cell) => distance(cell, centre) >= min && distance(cell, centre) <= max,
    drawback: (cell) => Math.abs(distance(cell, centre) - max),
    isRetreat: cubeDistance(unit.pos, pos) < min,
  };
}

const goTo = (unit: Unit, pos: Pos): Destination =>
  keepRange(unit, pos, 0, Number(MIRACLE_CELLS.includes(cellOf(pos))));

const follow = (unit: Unit, target: Target): Destination =>
  isUnit(target) ? keepRange(unit, target.pos, 0, 1) : goTo(unit, target.pos);

function flight(unit: Unit, threats: readonly Pos[], safeBeyond: number): Destination[] {
  const nearby = threats.filter((pos) => cubeDistance(unit.pos, pos) <= safeBeyond);
  if (nearby.length === 0) return [];
  const cells = threats.map(cellOf);
  const clearance = (cell: Cell): number =>
    cells.reduce((least, threat) => Math.min(least, distance(cell, threat)), Infinity);
  const isSafe = (cell: Cell): boolean => clearance(cell) > safeBeyond;
  const canBeSafe = MAP_CELLS.some((cell) => contains(OPEN_CELLS[layerOf(unit)], cell) && isSafe(cell));
  const here = cellOf(unit.pos);
  return [
    {
      pos: nearby[0],
      isGoal: canBeSafe ? isSafe : (cell) => clearance(cell) > clearance(here),
      drawback: (cell) => -clearance(cell),
      isRetreat: true,
    },
  ];
}

/** A unit with its orders, as of one state of the board. */
export class Intent {
  readonly unit: Unit;
  readonly agent: Agent;
  private readonly bot: AiClient;
  private readonly groupOf: GroupOf;

  constructor(bot: AiClient, unit: Unit, agent: Agent, groupOf: GroupOf) {
    this.bot = bot;
    this.unit = unit;
    this.agent = agent;
    this.groupOf = groupOf;
  }

  /** Whom to attack rather than move. */
  victim(): Prey | undefined {
    const { state, target } = this.agent.orders;
    if (state === "hostile" && !target) return this.bestInRange();
    const chosen = state === "static" ? target : state === "hostile" ? this.agent.focus : undefined;
    return chosen && this.isPrey(chosen) && this.bot.canAttack(this.unit, chosen) ? chosen : undefined;
  }

  /** Whom to attack once the unit has arrived, or is held up. */
  lastResort(): Prey | undefined {
    return this.victim() ?? (this.agent.orders.state === "hostile" ? this.bestInRange() : undefined);
  }

  /** Where to go, the first choice first. */
  destinations(): Destination[] {
    const { unit } = this;
    const { focus, orders } = this.agent;
    const { state, target, targetPos } = orders;
    if (state === "static") return [];
    if (state === "flee") {
      const named = focus?.pos ?? targetPos;
      return flight(unit, named ? [named] : this.strangers().map(({ pos }) => pos), orders.distance);
    }
    if (focus) {
      const isHunted = state === "hostile" && this.isPrey(focus);
      return [isHunted ? keepRange(unit, focus.pos, ...unit.atkRange) : follow(unit, focus)];
    }
    const destinations = state === "hostile" && !target ? this.sorties() : [];
    return targetPos ? [...destinations, goTo(unit, targetPos)] : destinations;
  }

  /** A long way round would take the unit out of sight of its prey, and it would turn back, for ever. */
  private sorties(): Destination[] {
    const { unit } = this;
    return this.noticed()
      .sort((a, b) => cubeDistance(unit.pos, a.pos) - cubeDistance(unit.pos, b.pos))
      .map(({ pos }) => ({
        ...keepRange(unit, pos, ...unit.atkRange),
        longestRoute: this.agent.orders.distance,
      }));
  }

  /** The miracle first, then a unit that the blow kills, then the weakest. */
  private bestInRange(): Prey | undefined {
    const rank = (prey: Prey): number => {
      if (!isUnit(prey)) return -Infinity;
      return prey.hp <= this.unit.atk && !prey.holyShield ? -prey.level : prey.hp;
    };
    return this.noticed()
      .filter((prey) => this.bot.canAttack(this.unit, prey))
      .sort((a, b) => rank(a) - rank(b))[0];
  }

  private noticed(): Prey[] {
    const { units, miracles } = this.bot.map;
    return [...miracles, ...units].filter(
      (thing) => cubeDistance(this.unit.pos, thing.pos) <= this.agent.orders.distance && this.isPrey(thing),
    );
  }

  private strangers(): Unit[] {
    return this.bot.map.units.filter((other) => this.groupOf(other) !== this.agent.orders.group);
  }

  /** Whether the unit would and could attack it from the right range. */
  private isPrey(thing: Target): thing is Prey {
    const { atk, camp, flying, atkFlying } = this.unit;
    if (!("id" in thing) || thing.camp === camp || atk <= 0) return false;
    if (isUnit(thing) && thing.flying && !flying && !atkFlying) return false;
    return this.groupOf(thing) !== this.agent.orders.group;
  }
}
