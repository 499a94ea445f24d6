// A schedule says what one seat will do in the coming rounds.
import type { Random } from "miracle-kit/game";
import { NOWHERE, PATHS, SITES } from "./board.ts";
import { allows, type Move, play, priceOf } from "./rules.ts";
import { covers, ROUNDS, type Side, type State, towerAt } from "./state.ts";
import { BASIC, NO_TOWER, PARENTS, STORM, TOWERS } from "./units.ts";

/** How many rounds a schedule is for. */
export const HORIZON = 48;

/** An order names a goal and not an operation, so it still makes sense when earlier orders change. */
export interface Order {
  readonly round: number;
  readonly cell: number;
  /** The tower that the cell should have. */
  readonly type: number;
  /** A super weapon for the cell instead. Towers are sold to pay for it. */
  readonly weapon?: number;
}

/** Sorted by round. */
export type Schedule = readonly Order[];

const typeAt = (side: Side, cell: number): number => towerAt(side, cell)?.type ?? NO_TOWER;

/** The next operation on the way from one type of tower to another. */
function stepTowards(cell: number, now: number, wanted: number): Move & { cell: number } {
  let type = wanted;
  while (type !== NO_TOWER && PARENTS[type] !== now) type = PARENTS[type];
  if (type === NO_TOWER) return { kind: "downgrade", cell };
  return type === BASIC ? { kind: "build", cell } : { kind: "upgrade", cell, type };
}

/** Plays what is due in this round, but not on the towers that `isLocked`. Returns the orders that are left. */
export function obey(state: State, schedule: Schedule, played: Move[], emp = NOWHERE): Schedule {
  if (schedule.length === 0 || schedule[0].round > state.round) return schedule;
  const side = state.sides[state.player];
  const attempt = (move: Move & { cell: number }): void => {
    if (!allows(state, move) || (move.kind !== "weapon" && covers(emp, move.cell))) return;
    play(state, move);
    played.push(move);
  };
  return schedule.filter(({ round, cell, type, weapon }) => {
    if (round > state.round) return true;
    if (weapon !== undefined) {
      const strike = { kind: "weapon", cell, weapon } as const;
      for (const tower of side.towers.toReversed())
        if (side.coins < priceOf(side, strike)) attempt({ kind: "downgrade", cell: tower.cell });
      attempt(strike);
      return false;
    }
    if (typeAt(side, cell) !== type) attempt(stepTowards(cell, typeAt(side, cell), type));
    // The best towers take three rounds.
    return state.round < round + 2 && typeAt(side, cell) !== type;
  });
}

/** Cheap towers are tried more often. */
const TYPES = TOWERS.flatMap(({ level }, type) => new Array<number>([30, 6, 1][level]).fill(type));
const UPGRADES = TYPES.filter((type) => type !== BASIC);

/** The cells that have a tower in a round, if all orders work out. */
function towersIn(side: Side, schedule: Schedule, round: number): number[] {
  const cells = new Set(side.towers.map(({ cell }) => cell));
  for (const order of schedule) {
    if (order.round > round) break;
    if (order.type === NO_TOWER) cells.delete(order.cell);
    else cells.add(order.cell);
  }
  return [...cells];
}

/** Sells, builds, upgrades, or several of these at once. Now and then it calls a storm. */
function newOrders(side: Side, schedule: Schedule, round: number, random: Random): Order[] {
  if (random.below(12) === 0) return [{ round, cell: random.pick(PATHS), type: NO_TOWER, weapon: STORM }];
  const towers = towersIn(side, schedule, round);
  const orders: Order[] = [];
  while (orders.length < towers.length && random.below(2 + 2 * orders.length) === 0)
    orders.push({ round, cell: random.pick(towers), type: NO_TOWER });
  if (orders.length > 0 && random.below(4) === 0) return orders;
  if (towers.length > 0 && random.below(4) === 0)
    return [
      ...orders,
      { round, cell: random.pick(towers), type: random.pick(random.below(4) ? UPGRADES : TYPES) },
    ];
  return [...orders, { round, cell: random.pick(SITES[side.seat]), type: random.pick(TYPES) }];
}

/** Drops an order, or moves it in time or place together with those that belong to it. */
function changeOrder(side: Side, schedule: Schedule, now: number, random: Random): Order[] {
  const old = random.pick(schedule);
  const choice = random.below(3);
  if (choice === 0) return schedule.toSpliced(schedule.indexOf(old), 1 + random.below(2));
  if (choice === 1) {
    const round = Math.max(now, old.round + random.below(9) - 4);
    return schedule.map((order) => (order.round === old.round ? { ...order, round } : order));
  }
  const cell = random.pick(old.weapon === undefined ? SITES[side.seat] : PATHS);
  return schedule.map((order) =>
    order.cell === old.cell && order.round >= old.round ? { ...order, cell } : order,
  );
}

/** A schedule like this one, but for a small change. */
export function vary(side: Side, now: number, schedule: Schedule, random: Random): Schedule {
  const round = now + Math.floor(Math.min(0.85 * HORIZON, ROUNDS - now) * random.next() ** 1.5);
  const orders =
    schedule.length > 0 && random.below(3) === 0
      ? changeOrder(side, schedule, now, random)
      : [...schedule, ...newOrders(side, schedule, round, random)];
  // A change sends the ants other ways, so the later orders may be of no use any more.
  const last = random.below(4) === 0 ? round : ROUNDS;
  return orders.filter((order) => order.round <= last).sort((a, b) => a.round - b.round);
}
