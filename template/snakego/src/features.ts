// What the network sees. The kit calls `evaluate` first, so these read what it has worked out.
import type { Definition } from "miracle-kit/game";
import { distance, EMPTY, SIZE, STEPS, X, Y } from "./board.ts";
import { claimCount, claims, lengthOf } from "./evaluate.ts";
import { loops } from "./loops.ts";
import { roundsLeft, type Snake, type State, wallsAhead } from "./rules.ts";
import { rooms, slotOf } from "./territory.ts";

type Pieces = NonNullable<Definition<State>["pieces"]>;
type Feature = Pieces["features"][string];
type See = (
  out: Parameters<Feature["see"]>[0],
  snake: Snake,
  slot: number,
  state: State,
  seat: number,
) => void;

const ofSnake = (sizes: number[], see: See): Feature => ({
  sizes,
  see: (out, state, seat, index) => see(out, state.snakes[seat][index], slotOf(seat, index), state, seat),
});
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

const snakeFeatures: Pieces["features"] = {
  length: ofSnake([30], (out, snake, _, state) => out.mark(lengthOf(state, snake))),
  team: ofSnake([5, 2], (out, snake, _, { snakes }, seat) => out.mark(snakes[seat].length, +snake.hasMoved)),
  phase: ofSnake([11], (out, _snake, _slot, state) => out.mark(phase(state))),
  room: ofSnake([14], (out, _, slot) => out.mark(Math.sqrt(2 * rooms[slot]))),
  exits: ofSnake([4, 4], (out, { body }, _, { board }) => {
    const head = body[0];
    const exits = STEPS.reduce((sum, step) => sum + Number(board[head + step] === EMPTY), 0);
    out.mark(exits, Math.min(X[head], Y[head], SIZE - 1 - X[head], SIZE - 1 - Y[head]));
  }),
  neighbours: ofSnake([2, 9], (out, { body }, _, { snakes }, seat) => {
    for (let side = 0; side < 2; side++) out.mark(side, nearestHead(snakes[seat ^ side], body[0]));
  }),
  amounts: ofSnake([4], (out, snake, slot, state) => {
    out.add(lengthOf(state, snake) / 12, 0);
    out.add(snake.bank / 5, 1);
    out.add(loops[slot].sure / 12, 2);
    out.add(Math.sqrt(rooms[slot]) / 6, 3);
  }),
  loop: ofSnake([5], (out, _, slot) => out.add(loops[slot].hoped / 12, loops[slot].steps / 2)),
  gun: ofSnake([3], (out, snake, _, state, seat) => {
    if (!snake.hasGun) return;
    out.mark(0);
    out.add(state.walls[1 - seat] / 30, 1);
    out.add(Math.max(0, wallsAhead(state, snake, 1 - seat) - wallsAhead(state, snake, seat)) / 4, 2);
  }),
  items: ofSnake([6, 5, 5], (out, { hasGun }, slot, { round, snakes, schedule }, seat) => {
    for (let at = 0; at < claimCount; at++) {
      if (claims[at].slot !== slot) continue;
      const { comesIn, steps } = claims[at];
      const wait = Math.max(0, comesIn - round - steps);
      const isRaced = steps > 0 && nearestHead(snakes[1 - seat], schedule.cells[comesIn]) <= steps + wait + 1;
      const growth = schedule.growth[comesIn];
      const kind = growth > 0 ? 0 : hasGun ? 1 : 2;
      out.add((growth || 3) / (3 + 0.2 * steps), 2 * kind + Number(isRaced), (steps + 2) / 3, (wait + 5) / 6);
    }
  }),
};

export const pieces: Pieces = { count: (state, seat) => state.snakes[seat].length, features: snakeFeatures };
