import { arenaReport, COUNTS, formatTable } from "../../arena/report/text.ts";
import { noRating, range, signed } from "../../arena/report/verdict.ts";
import type { OptionRanking } from "./options.ts";
import type { Tuning } from "./tune.ts";

export function tuningReport({ parameters, values, check, tunedFile, written }: Tuning): string {
  const rows = Object.entries(parameters).map(([name, { value }]) => [`${value}`, `${values[name]}`, name]);
  const flags = check.test?.verdict === "undecided" ? "--check-games or --games" : "--games";
  const advice = check.tally.isRated ? ` Raise ${flags} to go on.` : "";
  const ending = written ? `The new values are in ${tunedFile}.` : `${tunedFile} is left as it was.${advice}`;
  return `${formatTable([["current", "tuned", "parameter"], ...rows])}\n\n${arenaReport(check)} ${ending}`;
}

export function rankingReport(ranking: OptionRanking): string {
  const { games, repeatedGames, decks: options, file } = ranking;
  const rows = options.map((each, rank) => [
    `${rank + 1}`,
    signed(each.elo),
    rank === 0 ? "" : range(each),
    ...COUNTS.map((count) => `${each[count]}`),
    each.deck,
  ]);
  const illegal = options.find(({ illegalExample }) => illegalExample)?.illegalExample;
  const rivals = options.slice(1).filter(({ high }) => high >= 0).length;
  const doubt = rivals > 0 ? `, though these games cannot tell it from ${rivals} of the others` : "";
  return [
    formatTable([["#", "Elo", "95% interval", ...COUNTS, "deck"], ...rows]),
    `${games} games are saved in ${file}${illegal ? `\nThe bot tried an illegal action ${illegal}` : ""}`,
    repeatedGames > 0 ? noRating(ranking).en : `${options[0].deck} did best${doubt}.`,
  ].join("\n\n");
}
