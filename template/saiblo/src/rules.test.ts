import { replayWireLog } from "miracle-kit/saiblo";
import { expect, test } from "vitest";
import { readMove, readSeat, readState } from "./messages.ts";
import { rules } from "./rules.ts";

// CHANGE: record a game of your own with: npm run judge -- . . --wire-log src/game.jsonl
const wireLog = new URL("game.jsonl", import.meta.url);

test.each([0, 1])("my rules agree with the logic, as seat %i saw it", (seat) => {
  replayWireLog(wireLog, seat, (game) => {
    expect(readSeat(game)).toBe(seat);
    let state = readState(game);
    for (;;) {
      const move = state.player === seat ? Number(game.readSent()) : readMove(game);
      state = rules.play(state, move);
      expect(state).toEqual(readState(game));
    }
  });
});
