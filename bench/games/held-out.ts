/** Games that had no part in choosing the search's constants. Keep it so: tune on the others. */
import type { Random } from "../../src/search/random.ts";
import { EMPTY, freeCells, type Game, leaderOf, range } from "./game.ts";
import { clobber, domineering, gomoku, isola } from "./held-out-boards.ts";

/** Each box's four lines, on 4 by 4 boxes: 20 lines across, and then 20 down. */
const BOXES = range(16).map((box) => [box, box + 4, 20 + box + (box >> 2), 21 + box + (box >> 2)]);
const BOXES_AT = range(40).map((line) => BOXES.filter((box) => box.includes(line)));

const dotsAndBoxes: Game<{ lines: number[]; boxes: number[]; player: number }, number> = {
  start: () => ({ lines: new Array(40).fill(EMPTY), boxes: [0, 0], player: 0 }),
  player: ({ player }) => player,
  moves: ({ lines }) => freeCells(lines),
  play({ lines: before, boxes, player }, line) {
    const lines = before.slice();
    lines[line] = 1;
    const closed = BOXES_AT[line].filter((box) => box.every((side) => lines[side] === 1)).length;
    if (closed === 0) return { lines, boxes, player: 1 - player };
    return { lines, boxes: boxes.with(player, boxes[player] + closed), player };
  },
  winner: ({ boxes }) => (boxes[0] + boxes[1] < 16 ? undefined : leaderOf(boxes[0], boxes[1])),
};

const THREES = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const HAS_THREE = range(512).map((marks) => THREES.some((three) => (marks & three) === three));
/** After the nine small boards of each seat, as bits, comes its large one. */
const LARGE = 18;

const ultimateTicTacToe: Game<{ marks: number[]; closed: number; next: number; player: number }, number> = {
  start: () => ({ marks: new Array(20).fill(0), closed: 0, next: EMPTY, player: 0 }),
  player: ({ player }) => player,
  moves({ marks, closed, next }) {
    const moves = [];
    for (let board = 0; board < 9; board++) {
      if (next === EMPTY ? (closed >> board) & 1 : board !== next) continue;
      const taken = marks[2 * board] | marks[2 * board + 1];
      for (let cell = 0; cell < 9; cell++) if (!((taken >> cell) & 1)) moves.push(9 * board + cell);
    }
    return moves;
  },
  play({ marks: before, closed: closedBefore, player }, move) {
    const marks = before.slice();
    const board = Math.floor(move / 9);
    marks[2 * board + player] |= 1 << (move % 9);
    const isWon = HAS_THREE[marks[2 * board + player]];
    if (isWon) marks[LARGE + player] |= 1 << board;
    const isClosed = isWon || (marks[2 * board] | marks[2 * board + 1]) === 511;
    const closed = closedBefore | (isClosed ? 1 << board : 0);
    return { marks, closed, next: (closed >> (move % 9)) & 1 ? EMPTY : move % 9, player: 1 - player };
  },
  winner: ({ marks, closed, player }) =>
    HAS_THREE[marks[LARGE + 1 - player]] ? 1 - player : closed === 511 ? "draw" : undefined,
};

function shuffled(items: number[], random: Random): number[] {
  const left = [...items];
  return items.map(() => left.splice(random.below(left.length), 1)[0]);
}

/** On 5 by 5. `places` has the cell of each of the twelve numbered cubes. */
const einstein: Game<{ places: number[]; die: number; player: number }, { cube: number; to: number }> = {
  start(random) {
    const corner = [0, 1, 2, 5, 6, 10];
    const places = [...shuffled(corner, random), ...shuffled(corner, random).map((cell) => 24 - cell)];
    return { places, die: random.below(6), player: 0 };
  },
  player: ({ player }) => player,
  moves({ places, die, player }) {
    let lower = die;
    let higher = die;
    while (lower >= 0 && places[6 * player + lower] === EMPTY) lower--;
    while (higher < 6 && places[6 * player + higher] === EMPTY) higher++;
    const moves = [];
    for (const number of lower === higher ? [die] : [lower, higher]) {
      if (number < 0 || number > 5) continue;
      const cube = 6 * player + number;
      const from = player === 0 ? places[cube] : 24 - places[cube];
      for (const step of from % 5 === 4 ? [5] : [1, 5, 6])
        if (from + step < 25) moves.push({ cube, to: player === 0 ? from + step : 24 - from - step });
    }
    return moves;
  },
  play: ({ places, player }, { cube, to }, random) => ({
    places: places.map((cell, each) => (each === cube ? to : cell === to ? EMPTY : cell)),
    die: random.below(6),
    player: 1 - player,
  }),
  winner({ places, player }) {
    const arrived = places.indexOf(player === 0 ? 0 : 24, 6 * (1 - player));
    const isHome = arrived >= 0 && arrived < 6 * (2 - player);
    const hasCubes = places.some((cell, cube) => cell !== EMPTY && cube < 6 === (player === 0));
    return isHome || !hasCubes ? 1 - player : undefined;
  },
};

interface Yacht {
  readonly dice: number[];
  readonly rollsLeft: number;
  readonly used: number[];
  readonly points: number[];
  readonly turn: number;
}

const rolled = (kept: number[], random: Random): number[] =>
  [0, 1, 2, 3].map((die) => kept[die] ?? 1 + random.below(6)).sort((a, b) => a - b);

/** Four dice and the rows 3 to 6. Twice a turn the dice of one face may be kept and the others rolled. */
const yacht: Game<Yacht, string> = {
  start: (random) => ({ dice: rolled([], random), rollsLeft: 2, used: [0, 0], points: [0, 0], turn: 0 }),
  player: ({ turn }) => turn % 2,
  moves({ rollsLeft, used, turn }) {
    const moves = ["score 3", "score 4", "score 5", "score 6"].filter(
      (_, row) => !((used[turn % 2] >> row) & 1),
    );
    return rollsLeft > 0 ? [...moves, "keep 3", "keep 4", "keep 5", "keep 6"] : moves;
  },
  play({ dice, rollsLeft, used, points, turn }, move, random) {
    const face = Number(move[move.length - 1]);
    const kept = dice.filter((die) => die === face);
    if (move[0] === "k") return { dice: rolled(kept, random), rollsLeft: rollsLeft - 1, used, points, turn };
    const seat = turn % 2;
    return {
      dice: rolled([], random),
      rollsLeft: 2,
      used: used.with(seat, used[seat] | (1 << (face - 3))),
      points: points.with(seat, points[seat] + face * kept.length),
      turn: turn + 1,
    };
  },
  winner: ({ points, turn }) => (turn < 8 ? undefined : leaderOf(points[0], points[1])),
};

export const HELD_OUT_GAMES: Record<string, Game> = {
  Gomoku: gomoku,
  Domineering: domineering,
  Clobber: clobber,
  Isola: isola,
  "Dots and Boxes": dotsAndBoxes,
  "Ultimate Tic-Tac-Toe": ultimateTicTacToe,
  EinStein: einstein,
  Yacht: yacht,
};
