import type { Definition } from "../src/games/defined/rules/definition.ts";

export interface Pig {
  readonly banked: readonly number[];
  /** The points of this turn, which a roll of 1 loses. */
  readonly atStake: number;
  readonly player: number;
}

/** Chance, and turns of many moves: roll a die as often as you dare, and then hold. The first to `goal` wins. */
export const pig = (goal = 50, seats = 2): Definition<Pig, "roll" | "hold"> => ({
  seats,
  start: () => ({ banked: new Array(seats).fill(0), atStake: 0, player: 0 }),
  player: ({ player }) => player,
  moves: ({ atStake }) => (atStake > 0 ? ["roll", "hold"] : ["roll"]),
  play({ banked, atStake, player }, move, random) {
    const next = (player + 1) % seats;
    if (move === "hold")
      return { banked: banked.with(player, banked[player] + atStake), atStake: 0, player: next };
    const die = 1 + random.below(6);
    return die === 1 ? { banked, atStake: 0, player: next } : { banked, atStake: atStake + die, player };
  },
  winner: ({ banked, atStake, player }) => (banked[player] + atStake >= goal ? player : undefined),
});
