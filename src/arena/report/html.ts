import type { ArenaResult } from "../arena.ts";
import type { Rating } from "../statistics/pentanomial.ts";
import { rate } from "../statistics/ratings.ts";
import { summarise } from "./summary.ts";
import { remarksOn, type Table, tablesOf } from "./text.ts";
import { signed } from "./verdict.ts";

const TITLE = "<title>Arena: ";
const PLOT = { width: 760, height: 300, left: 50, top: 12, right: 30, bottom: 40 };
const PLOT_STEPS = 100;
/** Every step rates every meeting again, so a large field gets fewer steps. */
const PLOT_RATINGS = 4000;
/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.3rem }
table { display: block; overflow-x: auto; border-collapse: collapse; margin: 1.5rem 0; font-variant-numeric: tabular-nums }
th, td { padding: 0.25rem 0.7rem; text-align: right; white-space: nowrap; border-bottom: 1px solid #8884 }
tr > :last-child { text-align: left }
figure { margin: 0 }
svg text { font-size: 12px; fill: currentColor }`;

const escaped = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

function htmlTable([headings, ...rows]: Table): string {
  const row = (cells: readonly string[], tag: string): string =>
    `<tr>${cells.map((cell) => `<${tag}>${escaped(cell)}</${tag}>`).join("")}</tr>`;
  return `<table>${row(headings, "th")}${rows.map((cells) => row(cells, "td")).join("\n")}</table>`;
}

/** A handful of round numbers from `low` to `high`. */
function ticks(low: number, high: number): number[] {
  const unit = Math.max(1, 10 ** Math.floor(Math.log10((high - low) / 5)));
  const step = [1, 2, 5, 10].map((factor) => factor * unit).find((size) => (high - low) / size <= 7) ?? unit;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, at) => (first + at) * step);
}

function plot({ tally, anchor }: ArenaResult): string {
  const steps = tally
    .history(Math.min(PLOT_STEPS, Math.max(5, PLOT_RATINGS / tally.names.length ** 2)))
    .map(({ games, pairings }) => ({ games, ratings: rate(tally.names.length, pairings, anchor) }));
  if (steps.length < 2 || !tally.isRated) return "";
  // The first few games swing wildly, and would flatten the rest if they set the scale.
  const inView = steps
    .slice(Math.floor(steps.length / 5))
    .flatMap(({ ratings }) => ratings.flatMap(({ elo, low, high }) => [elo, low, high]))
    .filter(Number.isFinite);
  const [lowest, highest] = [Math.min(...inView) - 10, Math.max(...inView) + 10];
  const lastGame = 2 * tally.pairs;
  const x = (games: number): number => Math.round((PLOT.width * games) / lastGame);
  const y = (elo: number): number =>
    Math.round(PLOT.height * Math.min(Math.max((highest - elo) / (highest - lowest), 0), 1));
  const trace = (bot: number, key: keyof Rating): string[] =>
    steps.map(({ games, ratings }) => `${x(games)},${y(ratings[bot][key])}`);

  const bots = [...tally.names.keys()].filter((bot) => bot !== anchor);
  const colour = (bot: number): string => COLOURS[bots.indexOf(bot) % COLOURS.length];
  const shapes = [
    ...ticks(lowest, highest).map(
      (elo) =>
        `<path d="M0 ${y(elo)}H${PLOT.width}" stroke="${elo === 0 ? "currentColor" : "#8884"}"/>` +
        `<text x="-8" y="${y(elo) + 4}" text-anchor="end">${signed(elo)}</text>`,
    ),
    ...ticks(0, lastGame).map(
      (games) => `<text x="${x(games)}" y="${PLOT.height + 20}" text-anchor="middle">${games}</text>`,
    ),
    ...bots.map((bot) => {
      const band = [...trace(bot, "low"), ...trace(bot, "high").reverse()];
      return (
        `<polygon points="${band.join(" ")}" fill="${colour(bot)}" opacity="0.15"/>` +
        `<polyline points="${trace(bot, "elo").join(" ")}" stroke="${colour(bot)}" stroke-width="2" fill="none"/>`
      );
    }),
  ];
  const { left, top, right, bottom, width, height } = PLOT;
  const legend = bots.map((bot) => `<b style="color: ${colour(bot)}">${escaped(tally.names[bot])}</b>`);
  return `<figure>
<svg role="img" aria-label="Elo over games" viewBox="${-left} ${-top} ${left + width + right} ${top + height + bottom}">
${shapes.join("\n")}
</svg>
<figcaption>Elo over rated games, with 95% intervals: ${legend.join(", ")} against ${escaped(tally.names[anchor])}.</figcaption>
</figure>`;
}

export const isReport = (head: Uint8Array): boolean => Buffer.from(head).includes(TITLE);

/** One page that needs no script and no other file. */
export function htmlReport(result: ArenaResult): string {
  const summary = summarise(result);
  const remarks = remarksOn(summary, result.reusedGames).map((remark) => `<li>${escaped(remark)}</li>`);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${TITLE}${escaped(result.tally.names.join(", "))}</title>
<style>${STYLE}</style>
<h1>${escaped(summary.verdict)}</h1>
${tablesOf(summary).map(htmlTable).join("\n")}
${plot(result)}
<ul>${remarks.join("\n")}</ul>
</html>
`;
}
