import { expect, test } from "vitest";
import { Random } from "../../../search/random.ts";
import { Tally } from "./tally.ts";

test("a kind of move with one place is not hidden by a kind with a thousand", () => {
  const moves = [
    { kind: "upgrade" },
    ...Array.from({ length: 1000 }, (_, cell) => ({ kind: "strike", cell })),
  ];
  const [tally, random] = [new Tally(), new Random(1)];
  for (let count = 0; count < 20; count++) tally.add(random.pick(tally.rarest(moves).moves));
  expect(tally.kinds()).toEqual([
    { name: 'kind "upgrade"', count: 10 },
    { name: 'kind "strike"', count: 10 },
  ]);
});

test("a move that was legal and never played is reported first", () => {
  const tally = new Tally();
  tally.rarest([0, 1, 2]);
  for (const move of [0, 2, 2]) tally.add(move);
  expect(tally.kinds().map(({ name, count }) => `${name}: ${count}`)).toEqual([
    "move 1: 0",
    "move 0: 1",
    "move 2: 2",
  ]);
});
