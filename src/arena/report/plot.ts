/** The plot of Elo over games, which the saved report and the viewer both draw. */
import { type ComponentChild, h } from "preact";
import type { ArenaResult } from "../arena.ts";
import type { Rating } from "../statistics/pentanomial.ts";
import { rate } from "../statistics/ratings.ts";
import { signed } from "./verdict.ts";

const SIZE = { width: 560, height: 220, left: 56, top: 12, right: 30, bottom: 30 };
const PLOT_STEPS = 100;
/** Every step rates every pairing again, so a large field gets fewer steps. */
const PLOT_RATINGS = 4000;
/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

/** In the picture's own units. It survives JSON. */
export interface Plot {
  readonly levels: readonly { readonly elo: number; readonly y: number }[];
  readonly marks: readonly { readonly games: number; readonly x: number }[];
  readonly traces: readonly { readonly name: string; readonly line: string; readonly band: string }[];
}

/** A handful of round numbers from `low` to `high`. */
function ticks(low: number, high: number): number[] {
  const unit = Math.max(1, 10 ** Math.floor(Math.log10((high - low) / 5)));
  const step = [1, 2, 5, 10].map((factor) => factor * unit).find((size) => (high - low) / size <= 7) ?? unit;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, at) => (first + at) * step);
}

/** Undefined if there is too little to draw. */
export function plotOf({ tally, anchor }: ArenaResult): Plot | undefined {
  const steps = tally
    .history(Math.min(PLOT_STEPS, Math.max(5, PLOT_RATINGS / tally.names.length ** 2)))
    .map(({ games, pairings }) => ({ games, ratings: rate(tally.names.length, pairings, anchor) }));
  if (steps.length < 2 || !tally.isRated) return undefined;
  // The first few games swing wildly, and would flatten the rest if they set the scale.
  const inView = steps
    .slice(Math.floor(steps.length / 5))
    .flatMap(({ ratings }) => ratings.flatMap(({ elo, low, high }) => [elo, low, high]))
    .filter(Number.isFinite);
  const [lowest, highest] = [Math.min(...inView) - 10, Math.max(...inView) + 10];
  const lastGame = 2 * tally.pairs;
  const x = (games: number): number => Math.round((SIZE.width * games) / lastGame);
  const y = (elo: number): number =>
    Math.round(SIZE.height * Math.min(Math.max((highest - elo) / (highest - lowest), 0), 1));
  const trace = (bot: number, key: keyof Rating): string[] =>
    steps.map(({ games, ratings }) => `${x(games)},${y(ratings[bot][key])}`);

  const traces = tally.names.map((name, bot) => ({
    name,
    line: trace(bot, "elo").join(" "),
    band: [...trace(bot, "low"), ...trace(bot, "high").reverse()].join(" "),
  }));
  return {
    levels: ticks(lowest, highest).map((elo) => ({ elo, y: y(elo) })),
    marks: ticks(0, lastGame).map((games) => ({ games, x: x(games) })),
    traces: traces.toSpliced(anchor, 1),
  };
}

export function drawPlot({ levels, marks, traces }: Plot, caption: string): ComponentChild {
  const { left, top, right, bottom, width, height } = SIZE;
  const colour = (at: number): string => COLOURS[at % COLOURS.length];
  const viewBox = `${-left} ${-top} ${left + width + right} ${top + height + bottom}`;
  const picture = h(
    "svg",
    { role: "img", "aria-label": caption, viewBox, fill: "currentColor", "font-size": 13 },
    levels.map(({ elo, y }) => [
      h("path", { d: `M0 ${y}H${width}`, stroke: elo === 0 ? "currentColor" : "#8884" }),
      h("text", { x: -8, y: y + 4, "text-anchor": "end" }, signed(elo)),
    ]),
    marks.map(({ games, x }) => h("text", { x, y: height + 20, "text-anchor": "middle" }, games)),
    traces.map(({ line, band }, at) => [
      h("polygon", { points: band, fill: colour(at), opacity: 0.15 }),
      h("polyline", { points: line, stroke: colour(at), "stroke-width": 2, fill: "none" }),
    ]),
  );
  const legend = traces.map(({ name }, at) => [" ", h("b", { style: { color: colour(at) } }, name)]);
  return h("figure", {}, picture, h("figcaption", {}, caption, legend));
}
