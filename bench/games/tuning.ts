/** The games on which the search's constants were chosen. */
import { pig } from "../../examples/pig.ts";
import { EMPTY, type Game, leaderOf, range, raysOf, runOf } from "./game.ts";
import { amazons, hex } from "./wide.ts";

interface Board {
  readonly cells: number[];
  readonly player: number;
  readonly winner?: number | "draw";
}

const FOUR_RAYS = raysOf(7, 6);
const connectFour: Game<Board, number> = {
  start: () => ({ cells: new Array(42).fill(EMPTY), player: 0, winner: undefined }),
  player: ({ player }) => player,
  moves: ({ cells }) => [0, 1, 2, 3, 4, 5, 6].filter((column) => cells[35 + column] === EMPTY),
  play({ cells: before, player }, column) {
    const cells = before.slice();
    let cell = column;
    while (cells[cell] !== EMPTY) cell += 7;
    cells[cell] = player;
    let isWon = false;
    for (let line = 0; line < 4; line++)
      isWon ||=
        runOf(cells, FOUR_RAYS[cell][line], player) + runOf(cells, FOUR_RAYS[cell][line + 4], player) >= 3;
    return {
      cells,
      player: 1 - player,
      winner: isWon ? player : cells.includes(EMPTY, 35) ? undefined : "draw",
    };
  },
  winner: ({ winner }) => winner,
};

/** On 6 by 6. */
const breakthrough: Game<Board, { from: number; to: number }> = {
  start: () => ({
    cells: range(36).map((cell) => (cell < 12 ? 0 : cell < 24 ? EMPTY : 1)),
    player: 0,
    winner: undefined,
  }),
  player: ({ player }) => player,
  moves({ cells, player }) {
    const moves = [];
    for (let from = 0; from < 36; from++) {
      if (cells[from] !== player) continue;
      const ahead = from + (player === 0 ? 6 : -6);
      if (cells[ahead] === EMPTY) moves.push({ from, to: ahead });
      if (from % 6 > 0 && cells[ahead - 1] !== player) moves.push({ from, to: ahead - 1 });
      if (from % 6 < 5 && cells[ahead + 1] !== player) moves.push({ from, to: ahead + 1 });
    }
    return moves;
  },
  play({ cells: before, player }, { from, to }) {
    const cells = before.slice();
    cells[from] = EMPTY;
    cells[to] = player;
    const isWon = (player === 0 ? to >= 30 : to < 6) || !cells.includes(1 - player);
    return { cells, player: 1 - player, winner: isWon ? player : undefined };
  },
  winner: ({ winner }) => winner,
};

const OTHELLO_RAYS = raysOf(6, 6);
const PASS = -1;
function flipCount(cells: number[], ray: number[], player: number): number {
  let count = 0;
  while (count < ray.length && cells[ray[count]] === 1 - player) count++;
  return count < ray.length && cells[ray[count]] === player ? count : 0;
}

/** On 6 by 6. */
const othello: Game<Board & { passes: number }, number> = {
  start: () => ({
    cells: range(36).map((cell) => (cell === 15 || cell === 20 ? 0 : cell === 14 || cell === 21 ? 1 : EMPTY)),
    player: 0,
    passes: 0,
  }),
  player: ({ player }) => player,
  moves({ cells, player }) {
    const moves = [];
    for (let cell = 0; cell < 36; cell++)
      if (cells[cell] === EMPTY && OTHELLO_RAYS[cell].some((ray) => flipCount(cells, ray, player) > 0))
        moves.push(cell);
    return moves.length > 0 ? moves : [PASS];
  },
  play({ cells: before, player, passes }, cell) {
    if (cell === PASS) return { cells: before, player: 1 - player, passes: passes + 1 };
    const cells = before.slice();
    cells[cell] = player;
    for (const ray of OTHELLO_RAYS[cell])
      for (let left = flipCount(before, ray, player); left > 0; left--) cells[ray[left - 1]] = player;
    return { cells, player: 1 - player, passes: 0 };
  },
  winner({ cells, passes }) {
    if (passes < 2) return undefined;
    return leaderOf(cells.filter((disc) => disc === 0).length, cells.filter((disc) => disc === 1).length);
  },
};

function sideSum(pits: number[], seat: number): number {
  let sum = 0;
  for (let pit = 0; pit < 6; pit++) sum += pits[7 * seat + pit];
  return sum;
}

/** Six pits of four seeds. */
const kalah: Game<{ pits: number[]; player: number }, number> = {
  start: () => ({ pits: range(14).map((pit) => (pit % 7 === 6 ? 0 : 4)), player: 0 }),
  player: ({ player }) => player,
  moves: ({ pits, player }) => [0, 1, 2, 3, 4, 5].filter((pit) => pits[7 * player + pit] > 0),
  play({ pits: before, player }, pit) {
    const pits = before.slice();
    const store = 7 * player + 6;
    let at = 7 * player + pit;
    let seeds = pits[at];
    for (pits[at] = 0; seeds > 0; seeds--) {
      at = (at + (at + 1 === (store + 7) % 14 ? 2 : 1)) % 14;
      pits[at]++;
    }
    if (at < store && at >= store - 6 && pits[at] === 1 && pits[12 - at] > 0) {
      pits[store] += 1 + pits[12 - at];
      pits[at] = pits[12 - at] = 0;
    }
    return { pits, player: at === store ? player : 1 - player };
  },
  winner({ pits }) {
    const first = sideSum(pits, 0);
    const second = sideSum(pits, 1);
    return first > 0 && second > 0 ? undefined : leaderOf(first + pits[6], second + pits[13]);
  },
};

interface Soldier {
  readonly seat: number;
  readonly x: number;
  readonly y: number;
  readonly hp: number;
  readonly hasMoved: boolean;
  readonly hasStruck: boolean;
}
export interface Skirmish {
  readonly units: Soldier[];
  readonly turn: number;
}
type Order =
  ["move", unit: number, x: number, y: number] | ["strike", unit: number, target: number] | ["end"];

const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
/** A seat's hit points, and one more for each soldier on the middle row. */
export const strengthOf = ({ units }: Skirmish, seat: number): number =>
  units.reduce(
    (sum, unit) => sum + (unit.seat === seat && unit.hp > 0 ? unit.hp + (unit.y === 2 ? 1 : 0) : 0),
    0,
  );

/** On 5 by 5, for ten turns. In a turn each of four soldiers may step and strike, in any order. */
export const skirmish: Game<Skirmish, Order> = {
  start: (random) => ({
    units: range(8).map((id) => ({
      seat: id >> 2,
      x: (id % 4) + (id >> 2),
      y: id < 4 ? random.below(2) : 4 - random.below(2),
      hp: 3,
      hasMoved: false,
      hasStruck: false,
    })),
    turn: 0,
  }),
  player: ({ turn }) => turn % 2,
  moves({ units, turn }) {
    const orders: Order[] = [["end"]];
    units.forEach((unit, id) => {
      if (unit.seat !== turn % 2 || unit.hp <= 0 || unit.hasStruck) return;
      for (const [right, down] of STEPS) {
        const x = unit.x + right;
        const y = unit.y + down;
        if (x < 0 || x > 4 || y < 0 || y > 4) continue;
        const target = units.findIndex((other) => other.hp > 0 && other.x === x && other.y === y);
        if (target < 0 && !unit.hasMoved) orders.push(["move", id, x, y]);
        if (target >= 0 && units[target].seat !== unit.seat) orders.push(["strike", id, target]);
      }
    });
    return orders;
  },
  play({ units: before, turn }, order) {
    if (order[0] === "end")
      return {
        units: before.map((unit) => ({ ...unit, hasMoved: false, hasStruck: false })),
        turn: turn + 1,
      };
    const units = before.slice();
    if (order[0] === "move")
      units[order[1]] = { ...units[order[1]], x: order[2], y: order[3], hasMoved: true };
    else {
      units[order[1]] = { ...units[order[1]], hasStruck: true };
      units[order[2]] = { ...units[order[2]], hp: units[order[2]].hp - 1 };
    }
    return { units, turn };
  },
  winner(state) {
    const isOver =
      state.turn === 10 || !state.units.some(({ seat, hp }) => hp > 0 && seat !== state.turn % 2);
    return isOver ? leaderOf(strengthOf(state, 0), strengthOf(state, 1)) : undefined;
  },
};

export const TUNING_GAMES: Record<string, Game> = {
  "Connect Four": connectFour,
  Breakthrough: breakthrough,
  Othello: othello,
  Kalah: kalah,
  Pig: pig(50) as Game,
  Skirmish: skirmish,
  Hex: hex,
  Amazons: amazons,
};
