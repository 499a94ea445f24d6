import type { Pos } from "../engine/board.ts";
import { cubeDistance, samePos } from "../sdk/calculator.ts";
import { type Barrack, type GameMap, isUnit, type Miracle, type Unit } from "../sdk/models.ts";

export type BehaviourState = "static" | "peaceful" | "flee" | "neutral" | "hostile";
export type Target = Unit | Miracle | Barrack;
export type Group = number | string;

/** What a unit does each turn until told otherwise. */
export interface Orders {
  state: BehaviourState;
  /** What to follow, attack or flee from. */
  target: Target | undefined;
  /** A cell to go to, or to flee from. It wins over a `target` that you set. */
  targetPos: Pos | undefined;
  /** How far the unit notices others, chases and flees. */
  distance: number;
  /** Keeps `target` whatever happens, until it is destroyed. */
  force: boolean;
  /** Units of one group never react to each other. By default it is the camp. */
  group: Group;
  /** What a neutral unit turns into when it is hit. */
  neutral: "hostile" | "flee";
  /** One cell a turn, the full move, or whichever suits the distance. */
  moveState: "walk" | "run" | "auto";
  /** In `auto`, the unit runs when it is further off than this. */
  runBeyond: number;
}

export const defaultOrders = ({ camp }: Unit): Orders => ({
  state: "peaceful",
  target: undefined,
  targetPos: undefined,
  distance: 5,
  force: false,
  group: camp,
  neutral: "hostile",
  moveState: "auto",
  runBeyond: 2,
});

export type GroupOf = (thing: Unit | Miracle) => Group;

/** One unit's orders, and the rules by which they change on their own. */
export class Agent {
  readonly orders: Orders;
  /** The target's id, once that has been within `distance`. */
  private nearId: number | undefined;
  /** The target's id, if the unit took it in answer to a hit. */
  private attackerId: number | undefined;

  constructor(unit: Unit) {
    this.orders = defaultOrders(unit);
  }

  /** The target, unless `targetPos` wins over it. That never keeps a unit from answering an attacker. */
  get focus(): Target | undefined {
    const { state, target, targetPos } = this.orders;
    const isAnswering = (state === "hostile" || state === "flee") && idOf(target) === this.attackerId;
    return !targetPos || (isAnswering && this.attackerId !== undefined) ? target : undefined;
  }

  reactToHit(attacker: Unit, groupOf: GroupOf): void {
    const { orders } = this;
    if (orders.state === "static" || orders.state === "peaceful" || groupOf(attacker) === orders.group)
      return;
    if (orders.state === "neutral") orders.state = orders.neutral;
    if (orders.force && orders.target) return;
    orders.target = attacker;
    this.attackerId = attacker.id;
  }

  /** Brings the target up to date, or clears it. */
  review(self: Unit, map: GameMap, groupOf: GroupOf): void {
    const { orders } = this;
    const target = orders.target && latest(orders.target, map);
    if (idOf(target) !== this.nearId) this.nearId = undefined;
    if (idOf(target) !== this.attackerId) this.attackerId = undefined;
    orders.target = target;
    if (!target || !isUnit(target)) return;

    const isNear = cubeDistance(self.pos, target.pos) <= orders.distance;
    const hasLeft = this.nearId !== undefined && !isNear;
    const isFollowing = orders.state === "peaceful" || orders.state === "neutral";
    if (isNear) this.nearId = target.id;
    if (orders.force || !(hasLeft || (!isFollowing && groupOf(target) === orders.group))) return;
    orders.target = this.nearId = this.attackerId = undefined;
  }
}

const idOf = (target: Target | undefined): number | undefined =>
  target && "id" in target ? target.id : undefined;

function latest(target: Target, { units, miracles, barracks }: GameMap): Target | undefined {
  if (!("id" in target)) return barracks.find(({ pos }) => samePos(pos, target.pos));
  return isUnit(target) ? units.find(({ id }) => id === target.id) : miracles[target.id];
}
