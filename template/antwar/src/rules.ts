// The rules of AntWar. `npm run check` compares them with the official logic.
import { battle } from "./battle.ts";
import { CELLS, NOWHERE, PLACES, SITES } from "./board.ts";
import { centreOf, covers, isReady, ROUNDS, type Side, type State, type Tower, towerAt } from "./state.ts";
import {
  BASE_PRICES,
  BASIC,
  buildPrice,
  EMP,
  EVASION,
  PARENTS,
  refund,
  TOWERS,
  UPGRADE_PRICES,
  WEAPONS,
} from "./units.ts";

/** A turn is any number of operations, and then "end". */
export type Move =
  | { kind: "build"; cell: number }
  | { kind: "downgrade"; cell: number }
  | { kind: "upgrade"; cell: number; type: number }
  | { kind: "weapon"; cell: number; weapon: number }
  | { kind: "speed" | "armour" }
  | { kind: "end" };

export const END: Move = { kind: "end" };

const UPGRADES = TOWERS.map((_, type) => [...TOWERS.keys()].filter((next) => PARENTS[next] === type));
const BUILDS = SITES.map((sites) => sites.map((cell): Move => ({ kind: "build", cell })));
/** The logic lets a weapon strike off the map too. */
const STRIKES = WEAPONS.map((_, weapon) => CELLS.map((cell): Move => ({ kind: "weapon", cell, weapon })));

/** The logic looks for an EMP at (-1, -1) instead of at the tower. So only one in that corner locks towers, all at once. */
function locksTowers(emp: number): boolean {
  return emp !== NOWHERE && PLACES[emp].x <= ([3, 1, 2][PLACES[emp].y] ?? -1);
}

/** What a move costs. A downgrade pays. */
export function priceOf(side: Side, move: Move): number {
  switch (move.kind) {
    case "build":
      return buildPrice(side.towers.length);
    case "upgrade":
      return UPGRADE_PRICES[TOWERS[move.type].level];
    case "downgrade": {
      const { level } = TOWERS[(towerAt(side, move.cell) as Tower).type];
      return -refund(level === 0 ? buildPrice(side.towers.length - 1) : UPGRADE_PRICES[level]);
    }
    case "weapon":
      return WEAPONS[move.weapon].price;
    case "end":
      return 0;
    default:
      return BASE_PRICES[side[move.kind]];
  }
}

function isPossible({ sides, player, round }: State, move: Move): boolean {
  const side = sides[player];
  const emp = centreOf(sides[1 - player], EMP, round);
  switch (move.kind) {
    case "build":
      return SITES[player].includes(move.cell) && !towerAt(side, move.cell) && !covers(emp, move.cell);
    case "upgrade":
    case "downgrade": {
      const tower = towerAt(side, move.cell);
      if (!tower || tower.changedIn === round || locksTowers(emp)) return false;
      return move.kind === "downgrade" || PARENTS[move.type] === tower.type;
    }
    case "weapon":
      return isReady(side, move.weapon, round);
    case "end":
      return true;
    default:
      return side.upgradedIn < round && side[move.kind] < BASE_PRICES.length;
  }
}

export function allows(state: State, move: Move): boolean {
  const side = state.sides[state.player];
  return isPossible(state, move) && priceOf(side, move) <= side.coins;
}

export function moves(state: State): Move[] {
  const ideas: Move[] = [END, { kind: "speed" }, { kind: "armour" }];
  for (const { cell, type: now } of state.sides[state.player].towers) {
    ideas.push({ kind: "downgrade", cell });
    for (const type of UPGRADES[now]) ideas.push({ kind: "upgrade", cell, type });
  }
  ideas.push(...BUILDS[state.player]);
  const strikes = STRIKES.filter(([first]) => allows(state, first));
  return ideas.filter((move) => allows(state, move)).concat(...strikes);
}

function changeTower(side: Side, tower: Tower, type: number, round: number): void {
  if (type < BASIC) side.towers.splice(side.towers.indexOf(tower), 1);
  else [tower.type, tower.wait, tower.changedIn] = [type, TOWERS[type].interval, round];
}

function strike(side: Side, weapon: number, cell: number, round: number): void {
  side.weapons = side.weapons.with(weapon, { cell, usedIn: round });
  side.weaponsUsed++;
  if (weapon === EVASION) for (const ant of side.ants) if (covers(cell, ant.cell)) ant.evasions = 2;
}

function endTurn(state: State): void {
  const { sides, round } = state;
  state.player = 1 - state.player;
  if (state.player === 1) return;
  battle(sides[0], sides[1], round);
  battle(sides[1], sides[0], round);
  state.round++;
}

/** Changes the state. */
export function play(state: State, move: Move): State {
  const { round } = state;
  const side = state.sides[state.player];
  side.coins -= priceOf(side, move);
  switch (move.kind) {
    case "build": {
      const wait = TOWERS[BASIC].interval;
      side.towers.push({ id: state.nextTowerId++, cell: move.cell, type: BASIC, wait, changedIn: round });
      break;
    }
    case "upgrade":
    case "downgrade": {
      const tower = towerAt(side, move.cell) as Tower;
      changeTower(side, tower, move.kind === "upgrade" ? move.type : PARENTS[tower.type], round);
      break;
    }
    case "weapon":
      strike(side, move.weapon, move.cell, round);
      break;
    case "end":
      endTurn(state);
      break;
    default:
      side[move.kind]++;
      side.upgradedIn = round;
  }
  return state;
}

/** Where all else is equal, the logic prefers the bot that thought less, which these rules cannot know. */
export function winner({ sides: [first, second], round }: State): number | "draw" | undefined {
  // Of two bases that fall in one round, the older ant's falls first.
  if (first.hp === 0 && second.hp === 0) return second.felledBy <= first.felledBy ? 0 : 1;
  if (first.hp > 0 && second.hp > 0 && round < ROUNDS) return undefined;
  const lead = first.hp - second.hp || first.kills - second.kills || second.weaponsUsed - first.weaponsUsed;
  return lead === 0 ? "draw" : lead > 0 ? 0 : 1;
}

export const scores = ({ sides }: State): number[] => sides.map(({ hp }) => hp);
