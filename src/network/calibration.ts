/** From a search's value, between -1 and 1, to a chance of winning: Platt scaling on the value's log odds. */

/** A search's value for a seat, and the share of the win that the seat then got. */
export interface Forecast {
  readonly value: number;
  readonly result: number;
}

export interface Calibration {
  readonly chanceSlope: number;
  readonly chanceShift: number;
}

/** With these the chance is (value + 1) / 2. */
export const UNCALIBRATED: Calibration = { chanceSlope: 1, chanceShift: 0 };
const MOST_VALUE = 0.999;
/** Holds the fit near `UNCALIBRATED` as firmly as some 200 forecasts would. */
const PRIOR = 50;
const NEWTON_STEPS = 25;

const logOddsOf = (value: number): number =>
  2 * Math.atanh(Math.max(-MOST_VALUE, Math.min(MOST_VALUE, value)));

export const chanceOfValue = ({ chanceSlope, chanceShift }: Calibration, value: number): number =>
  1 / (1 + Math.exp(-chanceSlope * logOddsOf(value) - chanceShift));

/** Logistic regression by Newton's method, in steps that are cut to a safe length. */
export function calibrate(forecasts: readonly Forecast[], start: Calibration = UNCALIBRATED): Calibration {
  let { chanceSlope, chanceShift } = start;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let bySlope = PRIOR * (start.chanceSlope - chanceSlope);
    let byShift = PRIOR * (start.chanceShift - chanceShift);
    let [slopes, both, shifts] = [PRIOR, 0, PRIOR];
    for (const { value, result } of forecasts) {
      const odds = logOddsOf(value);
      const chance = chanceOfValue({ chanceSlope, chanceShift }, value);
      const variance = chance * (1 - chance);
      bySlope += (result - chance) * odds;
      byShift += result - chance;
      slopes += variance * odds * odds;
      both += variance * odds;
      shifts += variance;
    }
    const determinant = slopes * shifts - both * both;
    const cut = (change: number): number => Math.max(-0.25, Math.min(0.25, change / determinant));
    chanceSlope += cut(shifts * bySlope - both * byShift);
    chanceShift += cut(slopes * byShift - both * bySlope);
  }
  return { chanceSlope: Math.max(0, chanceSlope), chanceShift };
}
