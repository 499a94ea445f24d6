/** Whole runs on made-up games of three to eight seats, some of which are far better than others. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { planPair, randomFor } from "./play/pairs.ts";
import { halfPoints, winningBot } from "./play/records.ts";
import { Tally } from "./tally.ts";

const bots = ["new", "old"].map((name) => ({ name, bot: name, settings: {} }));
const plan = (seed, seats, pair = 0) => planPair({ botOptions: {} }, { seed, seats }, { pair }, bots);

test("in a pair each bot has each seat once, on one seed, and the seats are shared evenly", () => {
  const property = fc.property(fc.nat(), fc.integer({ min: 2, max: 8 }), (seed, seats) => {
    const [first, second] = plan(seed, seats);
    expect(first.setup.seed).toBe(second.setup.seed);
    expect(first.seats.filter((bot, seat) => bot !== second.seats[seat])).toHaveLength(seats);
    expect(first.seats.filter((bot) => bot === bots[0])).toHaveLength(Math.ceil(seats / 2));
  });
  fc.assert(property, { seed: 1 });
});

/** A seat wins in proportion to its bot's strength, times `edge` for seat 0. */
function rating(seed, seats, elo, edge) {
  const tally = new Tally(["new", "old"], { openingTurns: 2 });
  for (let pair = 0; pair < 50; pair++) {
    const games = plan(seed, seats, pair).map(({ leg, setup, seats }) => {
      const random = randomFor(setup.seed, leg);
      const strengths = seats.map(
        (bot, seat) => (bot === bots[0] ? 10 ** (elo / 400) : 1) * (seat ? 1 : edge),
      );
      const scores = strengths.map((strength) => Math.log(random.next()) / strength);
      return { bots: seats.map(({ name }) => name), scores, winner: scores.indexOf(Math.max(...scores)) };
    });
    tally.addPair(games);
  }
  return tally.ratings(1)[0];
}

test.each([
  { seats: 3, elo: 0, edge: 5 },
  { seats: 4, elo: 100, edge: 1 },
  { seats: 7, elo: 100, edge: 1 },
  { seats: 8, elo: 0, edge: 5 },
])("with $seats seats, $elo Elo is in the interval 95 times in 100", ({ seats, elo, edge }) => {
  const ratings = Array.from({ length: 300 }, (_, seed) => rating(seed, seats, elo, edge));
  const covered = ratings.filter(({ low, high }) => low <= elo && elo <= high).length / ratings.length;
  // Three standard errors of the simulation itself.
  expect(Math.abs(covered - 0.95)).toBeLessThan(0.038);
});

test("a bot wins a tie between its own seats, and loses by the forfeit of any, whatever the margin", () => {
  const game = { bots: ["a", "b", "a"], scores: [9, 1, 9], winner: null };
  expect([winningBot(game), winningBot({ ...game, scores: [9, 9, 1] })]).toEqual(["a", undefined]);
  const crashed = { ...game, scores: [9, 1, 0], winner: 0, troubles: [{}, {}, { crashes: 1 }] };
  const other = { bots: ["b", "a", "b"], scores: [0, 99, 0], winner: 1 };
  expect([winningBot(crashed), halfPoints([crashed, other]), halfPoints([crashed, other], true)]).toEqual([
    "b",
    2,
    0,
  ]);
});
