import { cellAt, distance, NOWHERE, PATHS, SIZE } from "./board.ts";
import { WEAPON_RANGE, WEAPONS } from "./units.ts";

export const ROUNDS = 512;
export const BASE_HP = 50;
/** A round so long ago that nothing of it is left. */
export const NEVER = -1000;

export interface Tower {
  id: number;
  cell: number;
  type: number;
  /** Rounds until it can fire. */
  wait: number;
  /** A tower takes one operation a round. */
  changedIn: number;
}

/** The cells that an ant has been on, the latest first. It never changes, so copies of a state share it. */
export interface Trail {
  readonly cell: number;
  readonly earlier: Trail | undefined;
}

export interface Ant {
  cell: number;
  /** It does not step straight back there, unless it has stood still. */
  from: number;
  trail: Trail;
  hp: number;
  level: number;
  bornIn: number;
  frozenIn: number;
  /** How many hits it will evade. */
  evasions: number;
}

export interface Side {
  seat: number;
  hp: number;
  coins: number;
  kills: number;
  /** Its ants that the other side has missed. */
  diedOfAge: number;
  towers: Tower[];
  /** The oldest first. */
  ants: Ant[];
  /** By path cell. Only the side's own ants smell them. */
  pheromones: Float64Array;
  /** The levels of the base: how often ants hatch, and how tough they are. */
  speed: number;
  armour: number;
  upgradedIn: number;
  /** The last use of each super weapon. */
  weapons: readonly { readonly cell: number; readonly usedIn: number }[];
  weaponsUsed: number;
  /** When the ant was born that took the base's last point. */
  felledBy: number;
}

export interface State {
  round: number;
  player: number;
  sides: Side[];
  nextTowerId: number;
}

/** The first pheromones come from the logic's random numbers, and nothing after that is left to chance. */
export function start(seed: bigint): State {
  let dice = seed;
  const sides = [0, 1].map((seat): Side => {
    const pheromones = new Float64Array(PATHS.length);
    for (let at = 0; at < SIZE * SIZE; at++) {
      dice = BigInt.asUintN(48, 25214903917n * dice);
      const cell = cellAt(Math.floor(at / SIZE), at % SIZE);
      if (cell < PATHS.length) pheromones[cell] = 8 + Number(dice) / 2 ** 46;
    }
    return {
      seat,
      hp: BASE_HP,
      coins: 50,
      kills: 0,
      diedOfAge: 0,
      towers: [],
      ants: [],
      pheromones,
      speed: 0,
      armour: 0,
      upgradedIn: NEVER,
      weapons: WEAPONS.map(() => ({ cell: NOWHERE, usedIn: NEVER })),
      weaponsUsed: 0,
      felledBy: NEVER,
    };
  });
  return { round: 0, player: 0, sides, nextTowerId: 0 };
}

const copySide = (side: Side): Side => ({
  ...side,
  towers: side.towers.map((tower) => ({ ...tower })),
  ants: side.ants.map((ant) => ({ ...ant })),
  pheromones: side.pheromones.slice(),
});

export const copy = (state: State): State => ({ ...state, sides: state.sides.map(copySide) });

export function towerAt({ towers }: Side, cell: number): Tower | undefined {
  for (const tower of towers) if (tower.cell === cell) return tower;
  return undefined;
}

/** The middle of a side's super weapon while that works, or else NOWHERE. */
export function centreOf(side: Side, weapon: number, round: number): number {
  const { cell, usedIn } = side.weapons[weapon];
  return round < usedIn + WEAPONS[weapon].rounds ? cell : NOWHERE;
}

export const isReady = (side: Side, weapon: number, round: number): boolean =>
  round >= side.weapons[weapon].usedIn + WEAPONS[weapon].cooldown;

export const covers = (centre: number, cell: number): boolean =>
  centre !== NOWHERE && distance(centre, cell) <= WEAPON_RANGE;
