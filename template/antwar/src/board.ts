export const SIZE = 19;

/** Ants walk on ".". Seat 0 builds on "A" and seat 1 on "B". "#" is rock, and "-" is off the map. */
const MAP = [
  " - - - - . . . . . . . . . . - - - - -",
  "- - - - . . A A . # . B B . . - - - -",
  " - - - . A . A . A B . B . B . - - - -",
  "- - - . A A . . . . . . . B B . - - -",
  " - - . . . . A . A B . B . . . . - - -",
  "- - . # # . . A . # . B . . # # . - -",
  " - . . # . A . . . . . . B . # . . - -",
  "- . # . . A A . A # B . B B . . # . -",
  " . # # . . . . A . . B . . . . # # . -",
  "# . . . A A A . . # . . B B B . . . #",
  " . # # . . . . A . . B . . . . # # . -",
  "- . # . . A A . A # B . B B . . # . -",
  " - . . # . A . . . . . . B . # . . - -",
  "- - . # # . . A . # . B . . # # . - -",
  " - - . . . . A . A B . B . . . . - - -",
  "- - - . A A . . . . . . . B B . - - -",
  " - - - . A . A . A B . B . B . - - - -",
  "- - - - . . A A . # . B B . . - - - -",
  " - - - - . . . . . . . . . . - - - - -",
].map((row) => row.replaceAll(" ", ""));

const places = MAP.flatMap((row, y) => [...row].map((ground, x) => ({ x, y, ground })));
/** A cell is an index into this list. The paths come first, so that only they need pheromones. */
export const PLACES = [
  ...places.filter(({ ground }) => ground === "."),
  ...places.filter(({ ground }) => ground !== "."),
];
export const CELLS = PLACES.map((_, cell) => cell);
export const NOWHERE = -1;

const cellsOf = (ground: string): number[] => CELLS.filter((cell) => PLACES[cell].ground === ground);
export const PATHS = cellsOf(".");
/** By seat, where it may build. */
export const SITES = [cellsOf("A"), cellsOf("B")];

const byPlace = new Map(PLACES.map(({ x, y }, cell) => [y * SIZE + x, cell]));
export const cellAt = (x: number, y: number): number =>
  (x >= 0 && x < SIZE ? byPlace.get(y * SIZE + x) : undefined) ?? NOWHERE;
export const BASES = [cellAt(2, 9), cellAt(16, 9)];

/** In half cells from the left, since the even rows are shifted. */
const across = (cell: number): number => 2 * PLACES[cell].x + 1 - (PLACES[cell].y % 2);

const COUNT = CELLS.length;
const DISTANCES = new Uint8Array(COUNT * COUNT);
for (const a of CELLS) {
  for (const b of CELLS) {
    const rows = Math.abs(PLACES[a].y - PLACES[b].y);
    DISTANCES[a * COUNT + b] = rows + Math.max(0, Math.abs(across(a) - across(b)) - rows) / 2;
  }
}
export const distance = (a: number, b: number): number => DISTANCES[a * COUNT + b];

/** In the order in which an ant prefers them, when they smell alike. */
function neighbours(cell: number): number[] {
  const { x, y } = PLACES[cell];
  const left = x - (y % 2);
  return [
    cellAt(left, y + 1),
    cellAt(x - 1, y),
    cellAt(left, y - 1),
    cellAt(left + 1, y - 1),
    cellAt(x + 1, y),
    cellAt(left + 1, y + 1),
  ].filter((next) => PLACES[next]?.ground === ".");
}

/** By seat and cell, where an ant can go. `pull` multiplies the pheromone there, and favours the other base. */
export const STEPS = BASES.toReversed().map((goal) =>
  PATHS.map((from) =>
    neighbours(from).map((cell) => ({ cell, pull: 1 + (distance(from, goal) - distance(cell, goal)) / 4 })),
  ),
);
