import { expect, test } from "vitest";
import { Battle } from "../engine/battle.ts";
import { bestDrop, CONTROLLERS } from "../engine/controllers.ts";
import { ReplayWriter } from "../engine/replay.ts";
import { History } from "./history.ts";

test.each([
  { garbage: "staggered" },
  { garbage: "one-hole" },
  { garbage: "staggered", solo: true, soloGoal: 120 },
])("every frame, asked for from the last to the first, has the engine's cells: %o", (rules) => {
  const battle = new Battle({ seed: 2, ...rules });
  const writer = new ReplayWriter(battle.setup);
  const positions = [battle.clone().players];
  while (!battle.result) {
    const weights = [CONTROLLERS.bcts, CONTROLLERS["el-tetris"]];
    const moves = battle.players.map(({ matrix }, seat) => [bestDrop(matrix, battle.piece, weights[seat])]);
    if (battle.round === 400) moves[0] = [];
    writer.addRound(moves);
    battle.play(moves);
    positions.push(battle.clone().players);
  }
  expect(battle.round).toBeGreaterThan(130);

  const history = new History(writer.finish(battle));
  for (const [round, players] of [...positions.entries()].reverse()) {
    const { sides } = history.frameAt(round);
    const drawn = sides.map(({ paint }) =>
      paint
        .join("\n")
        .replace(/[A-Z]/g, "#")
        .replace(/^(\.{10}\n?)*/, ""),
    );
    expect(drawn).toEqual(players.map(({ matrix }) => matrix.toString()));
    expect(history.heights[0][round]).toBe(players[0].matrix.height);
  }
  expect(history.scores[0].at(-1)).toBe(battle.result.scores[0]);
});
