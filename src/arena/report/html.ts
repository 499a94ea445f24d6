import { type ComponentChild, h } from "preact";
import { render } from "preact-render-to-string";
import type { ArenaResult } from "../arena.ts";
import { drawPlot, plotOf } from "./plot.ts";
import { summarise } from "./summary.ts";
import { inEnglish, remarksOn, type Table, tablesOf } from "./text.ts";

const TITLE = "Arena: ";
const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.3rem }
table { display: block; overflow-x: auto; border-collapse: collapse; margin: 1.5rem 0; font-variant-numeric: tabular-nums }
th, td { padding: 0.25rem 0.7rem; text-align: right; white-space: nowrap; border-bottom: 1px solid #8884 }
tr > :last-child { text-align: left }
figure { max-width: 44rem; margin: 0 }`;

function drawTable(table: Table): ComponentChild {
  const [headings, ...rows] = inEnglish(table);
  const row = (cells: readonly string[], tag: string): ComponentChild =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, cell)),
    );
  return h(
    "table",
    {},
    row(headings, "th"),
    rows.map((cells) => row(cells, "td")),
  );
}

export const isReport = (head: Uint8Array): boolean => Buffer.from(head).includes(`<title>${TITLE}`);

/** One page that needs no script and no other file. */
export function htmlReport(result: ArenaResult): string {
  const summary = summarise(result);
  const plot = plotOf(result);
  const head = [
    h("meta", { charset: "utf-8" }),
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    h("title", {}, TITLE, result.tally.names.join(", ")),
    h("style", { dangerouslySetInnerHTML: { __html: STYLE } }),
  ];
  const body = [
    h("h1", {}, summary.verdict),
    tablesOf(summary).map(drawTable),
    plot && drawPlot(plot, `Elo against ${summary.anchor} over rated games, with 95% intervals:`),
    h(
      "ul",
      {},
      remarksOn(result, summary).map((remark) => h("li", {}, remark)),
    ),
  ];
  return `<!doctype html>\n${render(h("html", { lang: "en" }, head, body))}\n`;
}
