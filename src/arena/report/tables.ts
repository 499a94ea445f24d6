/** The content that the terminal report and the page share. */
import { TROUBLES } from "../records.ts";
import { LLR_BOUND } from "../statistics/sprt.ts";
import type { Summary } from "./summary.ts";
import { range, signed } from "./verdict.ts";

/** Rows of cells, the headings first. The last column holds names, which may be of any width. */
export type Table = readonly (readonly string[])[];

export function tablesOf({ bots, anchor }: Summary): Table[] {
  const ranking = [...bots.keys()].sort((a, b) => bots[b].elo - bots[a].elo);
  const counts = ["wins", "losses", "draws", ...TROUBLES] as const;
  const ratings = ranking.map((bot, rank) => [
    `${rank + 1}`,
    signed(bots[bot].elo),
    bots[bot].name === anchor ? "" : range(bots[bot]),
    ...counts.map((count) => `${bots[bot][count]}`),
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
    [["#", "Elo", "95% interval", ...counts, "bot"], ...ratings],
    [["#", ...ranking.map((_, rank) => `vs ${rank + 1}`), "bot"], ...cross],
  ];
}

export function remarksOn({ games, repeatedGames, pentanomial, sprt, file, kept }: Summary): string[] {
  const bound = LLR_BOUND.toFixed(2);
  return [
    `${games} games are saved in ${file}`,
    kept && `Replays and logs of the games with trouble are in ${kept}`,
    repeatedGames > 0 && `${repeatedGames} games are not rated, because their pair repeats an earlier game`,
    pentanomial && `Pairs that gave the first bot 0, 0.5, 1, 1.5 and 2 points: ${pentanomial.join(", ")}`,
    sprt &&
      `SPRT of ${range(sprt.bounds)} Elo: LLR ${sprt.llr.toFixed(2)}, and it ends at -${bound} or ${bound}`,
  ].filter((remark) => typeof remark === "string");
}
