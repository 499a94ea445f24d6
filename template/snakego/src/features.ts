// What the network sees. The kit calls `evaluate` first, so these read what it has worked out.
import type { Definition } from "miracle-kit/game";
import { distance, EMPTY, ROW, SIZE, X, Y } from "./board.ts";
import { claimCount, claims, lengthOf, roundsLeft, wallsAhead } from "./evaluate.ts";
import { loops } from "./loops.ts";
import type { Snake, State } from "./rules.ts";
import { rooms, slotOf } from "./territory.ts";

/** Small numbers each get a case, and larger ones share theirs. */
const coarse = (count: number): number => Math.sqrt(2 * count);
const phase = (state: State): number => Math.sqrt(roundsLeft(state)) / 2;

function nearestHead(snakes: readonly Snake[], cell: number): number {
  let least = 2 * SIZE;
  for (const { body } of snakes) if (body[0] !== cell) least = Math.min(least, distance(body[0], cell));
  return least;
}

export const features: Definition<State>["features"] = {
  snakes: { sizes: [5], see: (out, { snakes }, seat) => out.mark(snakes[seat].length) },
  walls: { sizes: [11], see: (out, state, seat) => out.add(state.walls[seat] / 40, phase(state)) },
};

export const pieces: Definition<State>["pieces"] = {
  count: (state, seat) => state.snakes[seat].length,
  features: {
    length: {
      sizes: [30],
      see: (out, state, seat, index) => out.mark(lengthOf(state, state.snakes[seat][index])),
    },
    team: {
      sizes: [5, 2],
      see: (out, { snakes }, seat, index) =>
        out.mark(snakes[seat].length, Number(snakes[seat][index].hasMoved)),
    },
    phase: { sizes: [11], see: (out, state) => out.mark(phase(state)) },
    room: { sizes: [14], see: (out, _, seat, index) => out.mark(coarse(rooms[slotOf(seat, index)])) },
    exits: {
      sizes: [4, 4],
      see(out, { snakes, board }, seat, index) {
        const head = snakes[seat][index].body[0];
        let exits = 0;
        for (const step of [1, -1, ROW, -ROW]) if (board[head + step] === EMPTY) exits++;
        out.mark(exits, Math.min(X[head], Y[head], SIZE - 1 - X[head], SIZE - 1 - Y[head]));
      },
    },
    neighbours: {
      sizes: [2, 9],
      see(out, { snakes }, seat, index) {
        const head = snakes[seat][index].body[0];
        out.mark(0, nearestHead(snakes[seat], head));
        out.mark(1, nearestHead(snakes[1 - seat], head));
      },
    },
    amounts: {
      sizes: [4],
      see(out, state, seat, index) {
        const snake = state.snakes[seat][index];
        out.add(lengthOf(state, snake) / 12, 0);
        out.add(snake.bank / 5, 1);
        out.add(loops[slotOf(seat, index)].sure / 12, 2);
        out.add(Math.sqrt(rooms[slotOf(seat, index)]) / 6, 3);
      },
    },
    loop: {
      sizes: [5],
      see: (out, _, seat, index) =>
        out.add(loops[slotOf(seat, index)].hoped / 12, loops[slotOf(seat, index)].steps / 2),
    },
    gun: {
      sizes: [3],
      see(out, state, seat, index) {
        const snake = state.snakes[seat][index];
        if (!snake.hasGun) return;
        out.mark(0);
        out.add(state.walls[1 - seat] / 30, 1);
        if (snake.body.length > 1)
          out.add(Math.max(0, wallsAhead(state, snake, 1 - seat) - wallsAhead(state, snake, seat)) / 4, 2);
      },
    },
    items: {
      sizes: [6, 5, 5],
      see(out, state, seat, index) {
        for (let at = 0; at < claimCount; at++) {
          const { slot, comesIn, steps } = claims[at];
          if (slot !== slotOf(seat, index)) continue;
          const wait = Math.max(0, comesIn - state.round - steps);
          const rival = nearestHead(state.snakes[1 - seat], state.schedule.cells[comesIn]);
          const isContested = steps > 0 && rival <= steps + wait + 1;
          const growth = state.schedule.growth[comesIn];
          const kind = growth > 0 ? 0 : state.snakes[seat][index].hasGun ? 1 : 2;
          out.add(
            (growth || 3) / (3 + 0.2 * steps),
            2 * kind + Number(isContested),
            (steps + 2) / 3,
            (wait + 5) / 6,
          );
        }
      },
    },
  },
};
