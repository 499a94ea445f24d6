import type { Definition } from "../src/games/defined/rules/definition.ts";

/** For each cell, the seat that holds it, or -1. */
export type Marks = Int8Array;

const CELLS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

const free = (marks: Marks): number[] => CELLS.filter((cell) => marks[cell] < 0);
const player = (marks: Marks): number => (free(marks).length + 1) % 2;

/** A draw with best play. */
export const ticTacToe: Definition<Marks, number> = {
  start: () => new Int8Array(9).fill(-1),
  player,
  moves: free,
  play: (marks, cell) => marks.with(cell, player(marks)),
  winner(marks) {
    const line = LINES.find(([a, b, c]) => marks[a] >= 0 && marks[a] === marks[b] && marks[a] === marks[c]);
    if (line) return marks[line[0]];
    return marks.includes(-1) ? undefined : "draw";
  },
};
