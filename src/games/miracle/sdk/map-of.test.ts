import { expect, test } from "vitest";
import { randomGame } from "../../../../test/support/random-games.ts";
import { toMessage } from "../protocol/wire.ts";
import { mapOf } from "./map-of.ts";
import { toMap } from "./models.ts";

test.each([1, 2, 3])("a state gives the map that its message gives, in game %i", (seed) => {
  let step = 0;
  for (const [state] of randomGame(seed)) {
    if (step++ % 25 === 0) expect(mapOf(state)).toEqual(toMap(toMessage(state)));
  }
  expect(step).toBeGreaterThan(100);
});
