import type { Player } from "miracle-kit/search";
import type { Definition } from "../src/games/defined/rules/definition.ts";
import type { Display } from "./terminal.ts";

/** Players take any number of sticks from one heap, and whoever takes the last stick wins. */
export interface Nim {
  readonly heaps: readonly number[];
  readonly player: Player;
}

export interface Take {
  readonly heap: number;
  readonly sticks: number;
}

const other = (player: Player): Player => (player === 0 ? 1 : 0);

export const nim: Definition<Nim, Take> = {
  start: () => ({ heaps: [3, 4, 5], player: 0 }),
  player: ({ player }) => player,
  moves: ({ heaps }) =>
    heaps.flatMap((size, heap) => Array.from({ length: size }, (_, left) => ({ heap, sticks: size - left }))),
  play: ({ heaps, player }, { heap, sticks }) => ({
    heaps: heaps.with(heap, heaps[heap] - sticks),
    player: other(player),
  }),
  winner: ({ heaps, player }) => (heaps.every((size) => size === 0) ? other(player) : undefined),
};

const heapName = (heap: number): string => "abcdefgh"[heap];

export const nimDisplay: Display<Nim, Take> = {
  help: "Take sticks from one heap: b2 takes two from heap b. Whoever takes the last stick wins.",
  showState: ({ heaps }) => heaps.map((size, heap) => `${heapName(heap)} ${"| ".repeat(size)}`).join("\n"),
  showMove: ({ heap, sticks }) => `${heapName(heap)}${sticks}`,
};
