import {
  boundedScore,
  ELO_PER_LOGIT,
  headToHead,
  type Pentanomial,
  type Rating,
  scoreInterval,
  scoreOfElo,
  sum,
} from "./pentanomial.ts";

/** The pairs that two bots have played, counted for `first`. */
export interface Pairing {
  readonly first: number;
  readonly second: number;
  readonly pairs: Pentanomial;
}

type Matrix = number[][];

/** Ties every bot faintly to 0, so that one who has not played yet leaves the system solvable. */
const TETHER = 1e-9;
const MAX_STEP_ELO = 200;

/** Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
function invert(matrix: Matrix): Matrix {
  const rows = matrix.map((row, at) => [...row, ...row.map((_, column) => Number(column === at))]);
  for (let at = 0; at < rows.length; at++) {
    const pivot = rows[at].map((value) => value / rows[at][at]);
    rows.forEach((row, other) => {
      rows[other] = other === at ? pivot : row.map((value, column) => value - row[at] * pivot[column]);
    });
  }
  return rows.map((row) => row.slice(rows.length));
}

/** How many Elo each bot moves for each point that another scores beyond expectation. */
function sensitivity(elos: readonly number[], pairings: readonly Pairing[], anchor: number): Matrix {
  const information = elos.map((_, row) => elos.map((_, column) => (row === column ? TETHER : 0)));
  for (const { first, second, pairs } of pairings) {
    const expected = scoreOfElo(elos[first] - elos[second]);
    const weight = (sum(pairs) * expected * (1 - expected)) / ELO_PER_LOGIT;
    information[first][first] += weight;
    information[second][second] += weight;
    information[first][second] -= weight;
    information[second][first] -= weight;
  }
  information[anchor][anchor] += 1 / TETHER;
  return invert(information);
}

/**
 * Bradley-Terry ratings, by Newton's method, with `anchor` at 0. The intervals carry each pairing's own
 * uncertainty through the fit, so they allow for draws and for the link between the games of a pair.
 */
export function rate(botCount: number, allPairings: readonly Pairing[], anchor: number): Rating[] {
  const pairings = allPairings.filter(({ pairs }) => sum(pairs) > 0);
  let elos = Array.from({ length: botCount }, () => 0);
  let response: Matrix = [];
  for (let largest = Infinity, round = 0; largest > 0.001 && round < 100; round++) {
    response = sensitivity(elos, pairings, anchor);
    const surprises = pairings.map(
      ({ first, second, pairs }) =>
        sum(pairs) * (boundedScore(pairs) - scoreOfElo(elos[first] - elos[second])),
    );
    const steps = response.map((row) =>
      sum(pairings.map(({ first, second }, at) => (row[first] - row[second]) * surprises[at])),
    );
    largest = Math.max(...steps.map(Math.abs));
    elos = elos.map((elo, bot) => elo + steps[bot] * Math.min(1, MAX_STEP_ELO / largest));
  }

  const margins = pairings.map(({ pairs }) => {
    const { low, high } = scoreInterval(pairs);
    return (sum(pairs) * (high - low)) / 2;
  });
  return elos.map((elo, bot) => {
    if (bot === anchor) return { elo: 0, low: 0, high: 0 };
    const own = pairings.filter(({ first, second }) => first === bot || second === bot);
    if (own.length === 0) return { elo: 0, low: -Infinity, high: Infinity };
    const [{ first, second, pairs }] = own;
    // Where one match is all that ties a bot to the anchor, its exact, lopsided interval applies.
    if (own.length === 1 && second === anchor) return headToHead(pairs);
    if (own.length === 1 && first === anchor) return headToHead(pairs.toReversed());
    const row = response[bot];
    const margin = Math.hypot(
      ...pairings.map((each, at) => (row[each.first] - row[each.second]) * margins[at]),
    );
    return { elo, low: elo - margin, high: elo + margin };
  });
}
