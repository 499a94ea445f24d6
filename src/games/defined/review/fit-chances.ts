/** From the leads that each seat has by some measures to its chance of winning: a logistic fit to played games. */
import type { QuickGame } from "./self-play.ts";

/** For each measure, a number for each seat. */
export type Measures = readonly (readonly number[])[];

const STEPS = 100;
/** As strong as this many games in which a lead meant nothing. */
const PRIOR_GAMES = 1;
/** The share of a game's luck that is left in its last rounds. */
const LEAST_LUCK = 0.02;

/** Against the mean of the seats. A seat that plays alone has only its own number. */
function leadsOf(values: readonly number[]): number[] {
  const mean = values.length > 1 ? values.reduce((sum, value) => sum + value, 0) / values.length : 0;
  return values.map((value) => value - mean);
}

function softmax(logits: readonly number[]): number[] {
  const top = Math.max(...logits, logits.length === 1 ? 0 : -Infinity);
  const odds = logits.map((logit) => Math.exp(logit - top));
  const total = odds.reduce((sum, each) => sum + each, logits.length === 1 ? Math.exp(-top) : 0);
  return odds.map((each) => each / total);
}

const chancesOf = (weights: readonly number[], inputs: Measures): number[] =>
  softmax(inputs[0].map((_, seat) => inputs.reduce((sum, input, at) => sum + weights[at] * input[seat], 0)));

/** How much a lead counts in a round. Where most games go to a limit, the luck that is left shrinks as in a random walk. */
function urgencyOf(games: readonly QuickGame<Measures>[]): (round: number) => number {
  const last = Math.max(...games.map(({ roundCount }) => roundCount));
  const hasLimit = games.filter(({ roundCount }) => roundCount === last).length > games.length / 4;
  return (round) => (hasLimit ? 1 / Math.sqrt(Math.max(1 - round / last, LEAST_LUCK)) : 1);
}

/** A measure with a wrong sign gets a negative weight, and one that tells nothing gets none. */
export function fitChances(
  games: readonly QuickGame<Measures>[],
): (measures: Measures, round: number) => number[] {
  const urgency = urgencyOf(games);
  const all = games.flatMap(({ samples }) => samples.map(({ seen }) => seen));
  const sizes = all[0].map((_, at) => {
    const leads = all.flatMap((measures) => leadsOf(measures[at]).map(Math.abs)).filter((lead) => lead > 0);
    return leads.sort((a, b) => a - b)[leads.length >> 1] ?? 1;
  });
  // Real games have larger leads than quick ones, and a line would call them all sure.
  const inputsOf = (measures: Measures, round: number): Measures =>
    measures.map((values, at) =>
      leadsOf(values).map((lead) => urgency(round) * Math.asinh(lead / sizes[at])),
    );
  const rows = games.flatMap(({ samples, shares }) =>
    samples.map(({ seen, round }) => ({ inputs: inputsOf(seen, round), shares, weight: 1 / samples.length })),
  );

  const weights = sizes.map(() => 0);
  // It bounds the curvature, so the steps cannot overshoot.
  const curvature = rows.reduce(
    (sum, { inputs, weight }) => sum + (weight * inputs.flat().reduce((all, x) => all + x * x, 0)) / 2,
    PRIOR_GAMES,
  );
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight) => -PRIOR_GAMES * weight);
    for (const { inputs, shares, weight } of rows) {
      for (const [seat, chance] of chancesOf(weights, inputs).entries())
        for (const at of gradient.keys()) gradient[at] += weight * (shares[seat] - chance) * inputs[at][seat];
    }
    for (const at of weights.keys()) weights[at] += gradient[at] / curvature;
  }
  return (measures, round) => chancesOf(weights, inputsOf(measures, round));
}
