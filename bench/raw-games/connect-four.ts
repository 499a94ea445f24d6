// The example's Connect Four, without its evaluation.
import { defineGame } from "miracle-kit/game";
import { type Board, boardAfter, connectFour } from "../../examples/connect-four.ts";

const { player, moves, play, undo, winner, hash } = connectFour;
const DISCS = [1, 5];

export default defineGame<Board, number>({
  start: () => boardAfter(""),
  ...{ player, moves, play, undo, winner, hash },
  features: {
    disc: {
      sizes: [42],
      see(out, { cells }, seat) {
        for (let cell = 0; cell < cells.length; cell++) if (cells[cell] === DISCS[seat]) out.mark(cell);
      },
    },
  },
});
