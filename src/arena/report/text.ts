/** The reports for a terminal. The page shows the same tables and remarks. */
import { fill, type Text, textIn } from "../../games/view/language.ts";
import { shellWord } from "../../system/terminal.ts";
import type { ArenaResult } from "../arena.ts";
import { TROUBLES } from "../play/records.ts";
import { LLR_BOUND } from "../statistics/sprt.ts";
import { HEADINGS } from "./messages.ts";
import { type Summary, summarise } from "./summary.ts";
import { eloText, notesOn, range, rangeText } from "./verdict.ts";

/** Rows of cells, the headings first. The last column holds names, which may be of any width. */
export type Table = readonly (readonly Text[])[];

export const COUNTS = ["wins", "losses", "draws", ...TROUBLES] as const;

export const inEnglish = (table: Table): string[][] =>
  table.map((row) => row.map((cell) => textIn(cell, "en")));

export function formatTable(given: Table): string {
  const table = inEnglish(given);
  const widths = table[0]
    .slice(0, -1)
    .map((_, column) => Math.max(...table.map((row) => row[column].length)));
  return table
    .map((row) => row.map((cell, column) => cell.padStart(widths[column] ?? 0)).join("  "))
    .join("\n");
}

export function tablesOf({ bots, anchor }: Summary): Table[] {
  const ranking = [...bots.keys()].sort((a, b) => bots[b].elo - bots[a].elo || bots[b].wins - bots[a].wins);
  const ratings = ranking.map((bot, rank) => [
    `${rank + 1}`,
    eloText(bots[bot].elo),
    bots[bot].name === anchor ? "" : rangeText(bots[bot]),
    ...COUNTS.map((count) => `${bots[bot][count]}`),
    bots[bot].name,
  ]);
  const score = (bot: number, other: number): string => {
    const [scored, conceded] = [bots[bot].points[other], bots[other].points[bot]];
    return scored + conceded > 0 ? `${scored}-${conceded}` : "";
  };
  const cross = ranking.map((bot, rank) => [
    `${rank + 1}`,
    ...ranking.map((other) => score(bot, other)),
    bots[bot].name,
  ]);
  return [
    [["#", "Elo", HEADINGS.interval, ...COUNTS.map((count) => HEADINGS[count]), HEADINGS.bot], ...ratings],
    [["#", ...ranking.map((_, rank) => fill(HEADINGS.versus, { rank: rank + 1 })), HEADINGS.bot], ...cross],
  ];
}

export function remarksOn(result: ArenaResult, summary: Summary): string[] {
  const { reusedGames } = result;
  const { games, bots, pentanomial, sprt, file, kept } = summary;
  const bound = LLR_BOUND.toFixed(2);
  return [
    ...notesOn(result).map(({ en }) => en),
    `${games} games are saved in ${file}`,
    reusedGames > 0 && `${reusedGames} of them were reused from an earlier run. For new games, change --seed`,
    kept && `Replays and logs of the games with trouble are in ${kept}`,
    ...bots.map(
      ({ name, illegalExample }) => illegalExample && `${name} tried an illegal action ${illegalExample}`,
    ),
    pentanomial && `Pairs that gave the first bot 0, 0.5, 1, 1.5 and 2 points: ${pentanomial.join(", ")}`,
    sprt &&
      `SPRT of ${range(sprt.bounds)} Elo: LLR ${sprt.llr.toFixed(2)}, and it ends at -${bound} or ${bound}`,
  ].filter((remark) => typeof remark === "string");
}

/** The last line is the verdict. */
export function arenaReport(result: ArenaResult): string {
  const summary = summarise(result);
  const watching = summary.games > 0 ? [`To watch them: npm run view -- ${shellWord(summary.file)}`] : [];
  const remarks = [...remarksOn(result, summary), ...watching].join("\n");
  return [...tablesOf(summary).map(formatTable), remarks, summary.verdict].join("\n\n");
}
