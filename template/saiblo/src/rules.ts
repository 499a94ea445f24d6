// CHANGE: your own copy of the game's rules, for the search. A bot that does not search needs none.
import { defineParameters, type Player, type Rules } from "miracle-kit/saiblo";
import tuned from "./tuned.json" with { type: "json" };

export interface State {
  readonly player: Player;
  readonly pits: readonly number[];
}

/** The pit to take the stones from. */
export type Move = number;

/** By player. Pits nearer to the store come first, as they are more often the best move. */
const PITS = [
  [5, 4, 3, 2, 1, 0],
  [12, 11, 10, 9, 8, 7],
];
const STORES = [6, 13];

// `npm run tune` looks for better values, and saves them in tuned.json.
const weights = defineParameters(
  {
    stoneInPit: { value: 0, min: -1, max: 1 },
    emptyPit: { value: 0, min: -2, max: 2 },
  },
  tuned,
);

const other = (player: Player): Player => (player === 0 ? 1 : 0);
const stonesInPits = ({ pits }: State, player: Player): number =>
  PITS[player].reduce((sum, pit) => sum + pits[pit], 0);

export function legalMoves({ player, pits }: State): Move[] {
  return PITS[player].filter((pit) => pits[pit] > 0);
}

function play(state: State, move: Move): State {
  const { player } = state;
  const pits = state.pits.with(move, 0);
  let last = move;
  for (let stones = state.pits[move]; stones > 0; stones--) {
    last = (last + 1) % pits.length;
    if (last === STORES[other(player)]) last = (last + 1) % pits.length;
    pits[last]++;
  }
  if (PITS[player].includes(last) && pits[last] === 1) {
    pits[STORES[player]] += pits[12 - last];
    pits[12 - last] = 0;
  }
  return { player: last === STORES[player] ? player : other(player), pits };
}

function winner(state: State): Player | "draw" | undefined {
  const [left0, left1] = [stonesInPits(state, 0), stonesInPits(state, 1)];
  if (left0 > 0 && left1 > 0) return undefined;
  const lead = state.pits[STORES[0]] + left0 - state.pits[STORES[1]] - left1;
  if (lead === 0) return "draw";
  return lead > 0 ? 0 : 1;
}

function worth(state: State, player: Player): number {
  const emptyPits = PITS[player].filter((pit) => state.pits[pit] === 0).length;
  const stored = state.pits[STORES[player]];
  return stored + weights.stoneInPit * stonesInPits(state, player) + weights.emptyPit * emptyPits;
}

export const rules: Rules<State, Move> = {
  player: (state) => state.player,
  moves: legalMoves,
  play,
  winner,
  evaluate: (state) => worth(state, state.player) - worth(state, other(state.player)),
};
