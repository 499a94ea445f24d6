import { expect, it } from "vitest";
import { Journal } from "./journal.ts";

it("stops growing in an endless game, but keeps the count, the logs and the last round", () => {
  const journal = new Journal();
  for (let round = 0; round < 400_000; round++) {
    journal.startTurn(round);
    if (round === 350_000) journal.log("late");
  }
  const { turns, turnCount } = journal.report([]);
  expect([turnCount, turns.length]).toEqual([400_000, 300_002]);
  expect(turns.slice(-2)).toMatchObject([{ round: 350_000, log: "late" }, { round: 399_999 }]);
});
