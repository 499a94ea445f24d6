import type { Definition } from "../src/games/defined/rules/definition.ts";

export interface CoinRow {
  readonly coins: readonly number[];
  readonly purses: readonly number[];
  readonly player: number;
}

/** Any number of seats, and a margin. Each in turn takes a coin from one end of a row, and the richest wins. */
export const coinRow = (seats = 3, length = 4 * seats): Definition<CoinRow, "left" | "right"> => ({
  seats,
  start: (random) => ({
    coins: Array.from({ length }, () => 1 + random.below(20)),
    purses: new Array(seats).fill(0),
    player: 0,
  }),
  player: ({ player }) => player,
  moves: () => ["left", "right"],
  play: ({ coins, purses, player }, end) => ({
    coins: end === "left" ? coins.slice(1) : coins.slice(0, -1),
    purses: purses.with(player, purses[player] + coins[end === "left" ? 0 : coins.length - 1]),
    player: (player + 1) % seats,
  }),
  scores: ({ purses }) => purses,
  winner({ coins, purses }) {
    if (coins.length > 0) return undefined;
    const most = Math.max(...purses);
    return purses.indexOf(most) === purses.lastIndexOf(most) ? purses.indexOf(most) : "draw";
  },
});
