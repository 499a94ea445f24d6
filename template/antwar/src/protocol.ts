// The logic's messages are lines of numbers. A bot is sent the other side's operations, and the state after each round.
import type { Protocol, Reader } from "miracle-kit/game";
import { cellAt, NOWHERE, PATHS, PLACES } from "./board.ts";
import { END, type Move, winner } from "./rules.ts";
import { type Side, type State, start, towerAt } from "./state.ts";
import { BASIC, TOWERS, typeOf } from "./units.ts";

const [BUILD, UPGRADE, DOWNGRADE, FIRST_WEAPON, SPEED, ARMOUR] = [11, 12, 13, 21, 31, 32];
/** The message also lists the ants whose life has just ended. */
const [WALKING, FROZEN] = [0, 4];

/** A round as the logic's replay has it. */
interface Recorded {
  round_state: { pheromone: number[][][]; speedLv: number[]; anthpLv: number[] };
}

/** The logic also takes upgrades to types that do not exist. They must not stop the bot. */
const knownType = (code: number): number => Math.max(BASIC, typeOf(code));

function numbersOf(move: Move, side: Side): number[] {
  if (!("cell" in move)) return [move.kind === "speed" ? SPEED : ARMOUR];
  const { x, y } = PLACES[move.cell];
  const id = towerAt(side, move.cell)?.id ?? -1;
  if (move.kind === "weapon") return [FIRST_WEAPON + move.weapon, x, y];
  if (move.kind !== "upgrade") return move.kind === "build" ? [BUILD, x, y] : [DOWNGRADE, id];
  if (move.type === BASIC) throw new Error("The logic would take the coins for this, and upgrade nothing.");
  return [UPGRADE, id, TOWERS[move.type].code];
}

function readOperation(next: () => number, side: Side): Move {
  const nextTower = (id = next()): number => side.towers.find((tower) => tower.id === id)?.cell ?? NOWHERE;
  const code = next();
  if (code === BUILD) return { kind: "build", cell: cellAt(next(), next()) };
  if (code === UPGRADE) return { kind: "upgrade", cell: nextTower(), type: knownType(next()) };
  if (code === DOWNGRADE) return { kind: "downgrade", cell: nextTower() };
  if (code === SPEED || code === ARMOUR) return { kind: code === SPEED ? "speed" : "armour" };
  return { kind: "weapon", cell: cellAt(next(), next()), weapon: code - FIRST_WEAPON };
}

const readTable = (input: Reader): number[][] =>
  Array.from({ length: input.readNumbers()[0] }, () => input.readNumbers());

export const protocol: Protocol<State, Move> = {
  turnMs: 1000,
  readStart(input) {
    const [seat, seed] = input.readLine().split(" ");
    return { seat: Number(seat), state: start(BigInt(seed)) };
  },
  writeTurn(moves, { sides, player }) {
    const lines = moves.slice(0, -1).map((move) => numbersOf(move, sides[player]).join(" "));
    return `${[lines.length, ...lines].join("\n")}\n`;
  },
  readTurn(input, { sides, player }) {
    // The logic passes on the other bot's text as it is, wherever its lines break.
    let line: number[] = [];
    const next = (): number => {
      while (line.length === 0) line = input.readNumbers();
      return line.shift() as number;
    };
    return [...Array.from({ length: next() }, () => readOperation(next, sides[player])), END];
  },
  readState(input, state) {
    // The last round's state is cut off where a base falls.
    if (state.player === 1 || winner(state) !== undefined) return undefined;
    [state.round] = input.readNumbers();
    const towers = readTable(input);
    const ants = readTable(input).filter((ant) => ant[7] === WALKING || ant[7] === FROZEN);
    const [coins, hp] = [input.readNumbers(), input.readNumbers()];
    for (const [seat, side] of state.sides.entries()) {
      const isOwn = (row: number[]): boolean => row[1] === seat;
      side.towers = towers.filter(isOwn).map(([id, , x, y, code, wait], at) => {
        return { ...side.towers[at], id, cell: cellAt(x, y), type: knownType(code), wait };
      });
      side.ants = ants.filter(isOwn).map(([, , x, y, hp, level, age], at) => {
        return { ...side.ants[at], cell: cellAt(x, y), hp, level, bornIn: state.round - 1 - age };
      });
      [side.coins, side.hp] = [coins[seat], hp[seat]];
    }
    return state;
  },

  // The messages leave out the pheromones and the bases' levels, so `npm run check` takes those from the replay.
  readReplay: (file) =>
    (JSON.parse(file.toString()) as Recorded[]).map(({ round_state: told }) =>
      told.pheromone.map((grid, seat) => ({
        pheromones: PATHS.map((cell) => grid[PLACES[cell].x][PLACES[cell].y]),
        speed: told.speedLv[seat],
        armour: told.anthpLv[seat],
      })),
    ),
  replayEntry: (state, _move, before) =>
    state.round === before.round
      ? undefined
      : state.sides.map(({ pheromones, speed, armour }) => ({
          pheromones: pheromones.map((amount) => Math.round(amount * 1e4) / 1e4),
          speed,
          armour,
        })),
};
