// The logic's messages are binary. After the start, each move is one byte, which both bots are sent.
import type { Protocol } from "miracle-kit/game";
import { cellAt, SIZE, STEPS } from "./board.ts";
import { claimedBy, emptySchedule, FIRE, type Move, type State, snakeToMove, start } from "./rules.ts";

const GUN = 2;

/** A move as the logic's replay has it. */
interface Operation {
  basic: { snake: number };
  dead_snake: number[];
  extra_solid_area: { x: number; y: number }[];
  extra_length: number;
}

const ascending = (numbers: Iterable<number>): number[] => [...numbers].sort((a, b) => a - b);

export const protocol: Protocol<State, Move> = {
  turnMs: 3000,
  readStart(input) {
    const head = input.readBytes(8);
    if (head[0] !== SIZE || head[1] !== SIZE) throw new Error(`The board must be ${SIZE} by ${SIZE}.`);
    const lastRound = head.readInt16BE(2);
    const schedule = emptySchedule(lastRound);
    for (let count = head.readInt16BE(6); count > 0; count--) {
      const item = input.readBytes(7);
      const round = item.readInt16BE(3);
      schedule.cells[round] = cellAt(item[0], item[1]);
      schedule.growth[round] = item[2] === GUN ? 0 : item.readInt16BE(5);
    }
    return { seat: head[4], state: start(schedule, lastRound) };
  },
  readMove: (input) => input.readBytes(1)[0] - 1,
  writeMove: (move) => Uint8Array.of(move + 1),
  echoes: true,

  // The logic sends no states, so `npm run check` compares with its replay.
  readReplay: (file) =>
    (JSON.parse(file.toString()).operations as Operation[][]).flat().map((operation) => ({
      snake: operation.basic.snake,
      dead: ascending(operation.dead_snake),
      claimed: ascending(new Set(operation.extra_solid_area.map(({ x, y }) => cellAt(x, y)))),
      bank: operation.extra_length,
    })),
  replayEntry(state, move, before) {
    const snake = snakeToMove(before);
    const alive = state.snakes.flat();
    const after = alive.find(({ id }) => id === snake.id);
    // An item that comes with the next round is not in the entry.
    const isFed = state.round > before.round && after?.body.includes(state.schedule.cells[state.round]);
    return {
      snake: snake.id,
      dead: ascending(
        before.snakes.flat().flatMap(({ id }) => (alive.some((each) => each.id === id) ? [] : id)),
      ),
      claimed: move < FIRE ? ascending(claimedBy(before, snake, snake.body[0] + STEPS[move])) : [],
      bank:
        (after?.bank ?? 0) -
        (isFed && state.round <= state.lastRound ? state.schedule.growth[state.round] : 0),
    };
  },
};
