// EinStein würfelt nicht. A die says which of six stones moves towards the far corner, and a stone takes any other.
import { defineGame, type Random } from "miracle-kit/game";

/** The cell of each seat's six stones, or -1 for one that was taken. `die` counts from 0. */
type State = { stones: number[]; player: number; die: number };
/** 25 times the stone's index, plus the cell that it enters. */
type Move = number;

const SIZE = 5;
const CELLS = SIZE * SIZE;
const STONES = 6;
const HOME = [0, 1, 2, 5, 6, 10];
const GOALS = [CELLS - 1, 0];

function shuffled(random: Random): number[] {
  const left = [...HOME];
  return HOME.map(() => left.splice(random.below(left.length), 1)[0]);
}

/** The die's own stone, or else the nearest above and below it. */
function movable({ stones, player, die }: State): number[] {
  const first = STONES * player;
  if (stones[first + die] >= 0) return [first + die];
  const found: number[] = [];
  for (const step of [-1, 1]) {
    let stone = die + step;
    while (stone >= 0 && stone < STONES && stones[first + stone] < 0) stone += step;
    if (stone >= 0 && stone < STONES) found.push(first + stone);
  }
  return found;
}

export default defineGame<State, Move>({
  start: (random) => ({
    stones: [...shuffled(random), ...shuffled(random).map((cell) => CELLS - 1 - cell)],
    player: 0,
    die: random.below(STONES),
  }),
  player: ({ player }) => player,
  moves(state) {
    const moves: Move[] = [];
    const sign = state.player === 0 ? 1 : -1;
    const edge = state.player === 0 ? SIZE - 1 : 0;
    for (const stone of movable(state)) {
      const cell = state.stones[stone];
      const canCross = cell % SIZE !== edge;
      const canClimb = Math.floor(cell / SIZE) !== edge;
      if (canCross && canClimb) moves.push(CELLS * stone + cell + sign * (SIZE + 1));
      if (canCross) moves.push(CELLS * stone + cell + sign);
      if (canClimb) moves.push(CELLS * stone + cell + sign * SIZE);
    }
    return moves;
  },
  play({ stones: before, player }, move, random) {
    const to = move % CELLS;
    const stones = before.map((cell) => (cell === to ? -1 : cell));
    stones[(move - to) / CELLS] = to;
    return { stones, player: 1 - player, die: random.below(STONES) };
  },
  winner({ stones }) {
    let alive = 0;
    for (let stone = 0; stone < 2 * STONES; stone++) {
      const seat = Number(stone >= STONES);
      if (stones[stone] === GOALS[seat]) return seat;
      if (stones[stone] >= 0) alive |= 1 << seat;
    }
    return alive === 3 ? undefined : alive - 1;
  },
  features: {
    stone: {
      sizes: [STONES, CELLS],
      see(out, { stones }, seat) {
        for (let stone = 0; stone < STONES; stone++) {
          if (stones[STONES * seat + stone] >= 0) out.mark(stone, stones[STONES * seat + stone]);
        }
      },
    },
  },
});
