/** Miracle's default bot against that of version 0.2.0. About an hour on two cores. */
import { type Benchmark, compare } from "./benchmark.ts";
import { besideRelease, json, PEER } from "./released-kit.ts";

/** Training never plays the arena's seeds: it draws its own. */
const MATCHES = [
  { name: "own decks at 50 ms", goal: 300, flags: ["--games=400", "--think-ms=50"] },
  { name: "random decks at 50 ms", goal: 150, flags: ["--games=400", "--think-ms=50", "--deck=random"] },
  { name: "own decks at 500 ms", goal: 200, flags: ["--games=100", "--think-ms=500"] },
];

const benchmark: Benchmark = () =>
  besideRelease(async ([ours], zips) => {
    for (const { name, goal, flags } of MATCHES) {
      const [{ elo }] = (await json(ours, "arena", ...zips, ...flags)).bots;
      compare({
        what: name,
        unit: `Elo over ${PEER}`,
        ours: elo,
        peer: "least",
        theirs: goal,
        better: "higher",
        goal: 1,
      });
    }
  });

export default benchmark;
