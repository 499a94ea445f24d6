import type { Definition } from "../src/games/defined/rules/definition.ts";

/** Both seats choose at once. `chances[a][b]` is how often seat 0 wins with choice a against choice b. */
function matrixGame(chances: readonly number[][]): Definition<{ chosen: number[]; winner?: number }, number> {
  return {
    start: () => ({ chosen: [] }),
    simultaneous: () => [0, 1],
    player: ({ chosen }) => chosen.length % 2,
    moves: () => chances.map((_, choice) => choice),
    play({ chosen: [first] }, choice, random) {
      if (first === undefined) return { chosen: [choice] };
      return { chosen: [first, choice], winner: random.next() < chances[first][choice] ? 0 : 1 };
    },
    winner: ({ winner }) => winner,
  };
}

/** Seat 0 wins if both show the same side. Best play is each side half of the time. */
export const matchingPennies = matrixGame([
  [1, 0],
  [0, 1],
]);

/** Rock's win over scissors counts double. Best play is rock 1/4, paper 1/2 and scissors 1/4 of the time. */
export const biasedRockPaperScissors = matrixGame([
  [0.5, 0.25, 1],
  [0.75, 0.5, 0.25],
  [0, 0.75, 0.5],
]);
