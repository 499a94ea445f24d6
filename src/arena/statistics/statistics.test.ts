import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Random } from "../../search/random.ts";
import { headToHead, noPairs, scoreOfElo } from "./pentanomial.ts";
import { rate } from "./ratings.ts";
import { ERROR_RATE, sprt } from "./sprt.ts";

/** Kinds of match. `lopsided` is the share of openings that decide both games for one seat. */
const KINDS = {
  "wins and losses only": { draws: 0, lopsided: 0 },
  "many draws": { draws: 0.5, lopsided: 0 },
  "lopsided openings": { draws: 0.05, lopsided: 0.6 },
};

/** The half-points of one simulated pair, whose mean score is exactly that of `elo`. */
function playPair(random, elo, { draws, lopsided }) {
  if (random.next() < lopsided) return 2;
  const score = 0.5 + (scoreOfElo(elo) - 0.5) / (1 - lopsided);
  const game = () => {
    const roll = random.next();
    return roll < draws ? 1 : roll < draws / 2 + score ? 2 : 0;
  };
  return game() + game();
}

function playMatch(random, elo, kind, length) {
  const pairs = noPairs();
  for (let pair = 0; pair < length; pair++) pairs[playPair(random, elo, kind)]++;
  return pairs;
}

const share = (trials, happens) => Array.from({ length: trials }, happens).filter(Boolean).length / trials;

// The numbers are those of fastchess's own tests (app/tests/elo_test.cpp and sprt_test.cpp at 74deac23).
describe("agrees with fastchess", () => {
  test.each([
    { pairs: [34, 54, 63, 64, 75], elo: 55.58, error: 27.65 },
    { pairs: [332, 433, 498, 333, 334], elo: -8.64, error: 10.33 },
    { pairs: [7895, 8757, 5685, 568, 9999], elo: -21.04, error: 2.95 },
  ])("on $elo ± $error Elo", ({ pairs, elo, error }) => {
    const ours = headToHead(pairs);
    expect(ours.elo).toBeCloseTo(elo, 1);
    // Within half a percent, since fastchess takes the normal quantile and not Student's.
    expect((ours.high - ours.low) / 2 / error).toBeCloseTo(1, 2);
  });

  test.each([
    { pairs: [223, 9863, 21279, 10037, 246], low: 0.5, high: 2.5, llr: -3.07 },
    { pairs: [871, 26175, 55983, 26678, 821], low: 0, high: 2, llr: -4.98 },
  ])("on a log-likelihood ratio of $llr", ({ pairs, low, high, llr }) => {
    expect(sprt(pairs, { low, high }).llr).toBeCloseTo(llr, 2);
  });
});

describe.each(Object.entries(KINDS))("simulated matches with %s", (name, kind) => {
  test.each([
    { elo: 0, wrong: "accepted" },
    { elo: 60, wrong: "rejected" },
  ])("the SPRT has $wrong $elo Elo one time in twenty", ({ elo, wrong }) => {
    const random = new Random(1);
    const errors = share(1000, () => {
      const pairs = noPairs();
      for (;;) {
        pairs[playPair(random, elo, kind)]++;
        const { verdict } = sprt(pairs, { low: 0, high: 60 });
        if (verdict !== "undecided") return verdict === wrong;
      }
    });
    console.log(`${name}: ${wrong} ${elo} Elo in ${errors} of the tests`);
    // 0.021 is three standard errors of the simulation itself.
    expect(Math.abs(errors - ERROR_RATE)).toBeLessThan(0.021);
  });

  test.each([20, 200])("the interval from %i pairs holds the true Elo 95 times in 100", (length) => {
    const random = new Random(2);
    const covered = share(1000, () => {
      const elo = 160 * random.next() - 80;
      const { low, high } = headToHead(playMatch(random, elo, kind, length));
      return low <= elo && elo <= high;
    });
    console.log(`${name}: ${length} pairs cover ${covered}`);
    expect(Math.abs(covered - 0.95)).toBeLessThan(0.025);
  });
});

test("the intervals of a round robin hold the true Elo 95 times in 100", () => {
  const random = new Random(3);
  const elos = [150, 80, -40, 0];
  const covered = share(600, (_, trial) => {
    const pairings = elos.flatMap((_, second) =>
      elos.slice(0, second).map((elo, first) => ({
        first,
        second,
        pairs: playMatch(random, elo - elos[second], { draws: 0.1, lopsided: 0.2 }, 50),
      })),
    );
    const { low, high } = rate(4, pairings, 3)[trial % 3];
    return low <= elos[trial % 3] && elos[trial % 3] <= high;
  });
  console.log(`round robin: covers ${covered}`);
  expect(Math.abs(covered - 0.95)).toBeLessThan(0.025);
});

test.each([3, 5, 7, 10, 15])("%i pairs tell equal bots apart at most one time in twenty", (length) => {
  const random = new Random(4);
  const errors = share(2000, () => {
    const { low, high } = headToHead(playMatch(random, 0, KINDS["wins and losses only"], length));
    return low > 0 || high < 0;
  });
  // 0.015 is three standard errors of the simulation itself.
  expect(errors).toBeLessThan(0.05 + 0.015);
});

test("a short sweep or a few split pairs prove nothing", () => {
  expect(headToHead([0, 0, 0, 0, 2])).toMatchObject({ high: Infinity });
  expect(headToHead([0, 0, 0, 0, 2]).low).toBeLessThan(0);
  expect(headToHead([0, 0, 3, 0, 0]).high).toBeGreaterThan(100);
  expect(sprt([0, 0, 0, 0, 5], { low: 0, high: 30 }).verdict).toBe("undecided");
});

test("a chain of matches adds up", () => {
  const pairs = [10, 0, 30, 0, 60];
  const chain = [0, 1].map((first) => ({ first, second: first + 1, pairs }));
  expect(rate(3, chain, 2)[0].elo).toBeCloseTo(2 * headToHead(pairs).elo, 2);
});

test("any counts give a finite Elo inside its interval, mirrored for the opponent", () => {
  const counts = fc.array(fc.oneof(fc.constant(0), fc.nat(5000)), { minLength: 5, maxLength: 5 });
  fc.assert(
    fc.property(counts, (pairs) => {
      fc.pre(pairs.some(Boolean));
      const [ours, theirs] = [headToHead(pairs), headToHead(pairs.toReversed())];
      expect(ours.low).toBeLessThan(ours.elo);
      expect(ours.high).toBeGreaterThan(ours.elo);
      expect(ours.elo).toBeCloseTo(-theirs.elo, 3);
      expect(scoreOfElo(ours.low)).toBeCloseTo(1 - scoreOfElo(theirs.high), 5);
    }),
    { seed: 1 },
  );
});
