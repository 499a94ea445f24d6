// The example game, Kalah. For a real game, change this file: no other knows which game is played.
import { defineGame, defineParameters, type Reader } from "miracle-kit/game";
import tuned from "./tuned.json" with { type: "json" };

/** Seat 0 has the pits 0 to 5 and the store 6. Seat 1 has the pits 7 to 12 and the store 13. */
type State = { player: number; pits: number[] };
/** The pit to take the stones from. */
type Move = number;

// `npm run tune` looks for better values, and saves them in tuned.json.
const weights = defineParameters({ stoneInPit: { value: 0, min: -1, max: 1 } }, tuned);

const SEATS = [0, 1];
const PITS = SEATS.map((seat) => [5, 4, 3, 2, 1, 0].map((pit) => 7 * seat + pit));
const STORES = [6, 13];
const inPits = ({ pits }: State, seat: number): number => PITS[seat].reduce((sum, pit) => sum + pits[pit], 0);
const scores = (state: State): number[] =>
  SEATS.map((seat) => state.pits[STORES[seat]] + inPits(state, seat));
const cellOf = (pit: number): [number, number] => (pit < 7 ? [pit + 1, 1] : [13 - pit, 0]);

function readState(input: Reader): State {
  const [player, ...pits] = input.readNumbers();
  return { player, pits };
}

export default defineGame<State, Move>({
  start(random) {
    const side = [...PITS[0].map(() => 2 + random.below(5)), 0];
    return { player: 0, pits: [...side, ...side] };
  },
  player: (state) => state.player,
  moves: ({ player, pits }) => PITS[player].filter((pit) => pits[pit] > 0),
  play({ player, pits: before }, move) {
    const pits = before.with(move, 0);
    let last = move;
    for (let stones = before[move]; stones > 0; stones--) {
      last = (last + 1) % 14;
      if (last === STORES[1 - player]) last = (last + 1) % 14;
      pits[last]++;
    }
    if (PITS[player].includes(last) && pits[last] === 1) {
      pits[STORES[player]] += pits[12 - last];
      pits[12 - last] = 0;
    }
    return { player: last === STORES[player] ? player : 1 - player, pits };
  },
  winner(state) {
    if (inPits(state, 0) > 0 && inPits(state, 1) > 0) return undefined;
    const [first, second] = scores(state);
    return first === second ? "draw" : Number(second > first);
  },

  // All that follows is optional.
  scores,
  evaluate: (state) =>
    SEATS.map((seat) => state.pits[STORES[seat]] + weights.stoneInPit * inPits(state, seat)),
  features: {
    stones: {
      sizes: [7, 25],
      see(out, { pits }, seat) {
        for (let place = 0; place < 7; place++) out.mark(place, pits[7 * seat + place]);
      },
    },
  },

  // The logic's messages, which the bot needs on Saiblo.
  protocol: {
    turnMs: 1000,
    readStart: (input) => ({ seat: input.readNumbers()[0], state: readState(input) }),
    readMove: (input) => input.readNumbers()[0],
    writeMove: (pit) => String(pit),
    readState,
  },

  title: "Kalah",
  help: {
    en: "Click a pit to sow its stones. If the last lands in your store, move again. The most stones win.",
    zh: "点一个坑，把石子逐个播下。最后一颗落进自己的仓库就再走一步。石子多的一方获胜。",
  },
  describe: (pit, { pits }) => ({ en: `pit ${pit} (${pits[pit]})`, zh: `${pit} 号坑（${pits[pit]}）` }),
  cells: (pit) => [cellOf(pit)],
  draw(canvas, { pits }) {
    canvas.squares(8, 2);
    for (const seat of SEATS) {
      for (const pit of PITS[seat]) canvas.disc(cellOf(pit), { seat, text: pits[pit], faint: !pits[pit] });
      canvas.square([seat === 0 ? 7 : 0, 0.5], { seat, size: [0.8, 1.8], text: pits[STORES[seat]] });
      canvas.stat(seat, { en: "store", zh: "仓库" }, pits[STORES[seat]]);
    }
  },
});
