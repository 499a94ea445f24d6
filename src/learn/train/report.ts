/** A training's result as text. The last line says where the models are, and how to go back or on. */
import chart from "asciichart";
import { range, signed } from "../../arena/report/verdict.ts";
import type { Check } from "./gate.ts";
import type { Point } from "./strength.ts";
import type { Training } from "./train.ts";

const PLOT_WIDTH = 60;
const VERDICTS = { accepted: "passed", rejected: "failed", undecided: "has not decided" };

function plotOf(points: readonly Point[]): string {
  const elos = [0, ...points.map(({ elo }) => elo)];
  const columns = Array.from(
    { length: PLOT_WIDTH },
    (_, at) => elos[Math.floor((at * elos.length) / PLOT_WIDTH)],
  );
  const plot = chart.plot(columns, { height: 8, format: (elo) => signed(elo).padStart(6) });
  return `Elo against the start of this run (rough, from quick games):\n${plot}\n`;
}

function checkLine(check: Check): string {
  const { bounds, verdict } = check.sprt;
  return (
    `Against ${check.opponent}: ${signed(check.elo)} Elo (95%: ${range(check)}) ` +
    `in ${check.games} games. The test ${bounds.low < 0 ? "for no loss " : ""}${VERDICTS[verdict]}.`
  );
}

function lastLine({ written, file, kept, changes, hadModel }: Training): string {
  const isChanged = changes.length > 0;
  if (written) {
    const undo = isChanged ? ", and undo your change to the features" : "";
    return `It is now the project's model: ${file}${kept ? `. To go back, copy ${kept} over it${undo}.` : ""}`;
  }
  return (
    `${hadModel ? "The project's model is left as it was" : "The project still has no model"}. ` +
    `Run train again to go on with the new one, which is in ${file}` +
    (isChanged
      ? ". To build now, undo your change to the features, or take the new one: npm run train -- --accept"
      : "")
  );
}

export function textReport(training: Training, isStopped: boolean): string {
  const { games, gamesInAll, gamesOnWorkers, points, flat, check, changes, written } = training;
  return [
    points.some(({ elo }) => elo !== 0) && plotOf(points),
    flat &&
      "This run was flat: its quick games show no gain. Train for longer, or give the network better features.",
    `The new model has learnt from ${games} games in this run${gamesOnWorkers > 0 ? ` (${gamesOnWorkers} on workers)` : ""}, and ${gamesInAll} in all.`,
    changes.length > 0 && `The features are not those of the old model: ${changes.join("; ")}.`,
    check && checkLine(check),
    !check &&
      !written &&
      !isStopped &&
      "There was no test, since the old model's own features cannot be run.",
    lastLine(training),
  ]
    .filter(Boolean)
    .join("\n");
}
