import { dirname, join } from "node:path";
import { enter } from "../arena/contenders.ts";
import type { Contender } from "../arena/jobs.ts";
import { summarise } from "../arena/report/summary.ts";
import { formatTable, textReport } from "../arena/report/text.ts";
import { range, signed } from "../arena/report/verdict.ts";
import type { Venue } from "../arena/session.ts";
import type { Stage } from "../arena/stage.ts";
import { type DeckRanking, rankDecks } from "../arena/tune/decks.ts";
import { chooseParameters, findParameters, tune } from "../arena/tune/tune.ts";
import { readTuned, writeTuned } from "../arena/tune/tuned-file.ts";
import { readProject } from "../bundler/project.ts";
import { resolveBots } from "./bots.ts";
import type { TuneFlags } from "./tune.ts";
import { withVenue } from "./venue.ts";

function deckReport({ games, decks, file }: DeckRanking): string {
  const rows = decks.map((each, rank) => [
    `${rank + 1}`,
    signed(each.elo),
    rank === 0 ? "" : range(each),
    ...[each.wins, each.losses, each.draws].map(String),
    each.deck,
  ]);
  const rivals = decks.slice(1).filter(({ high }) => high >= 0).length;
  const doubt = rivals > 0 ? `, though these games cannot tell it from ${rivals} of the others` : "";
  return [
    formatTable([["#", "Elo", "95% interval", "wins", "losses", "draws", "deck"], ...rows]),
    `${games} games are saved in ${file}`,
    `${decks[0].deck} did best${doubt}.`,
  ].join("\n\n");
}

async function tuneInto(
  tunedFile: string,
  venue: Venue,
  stage: Stage,
  bot: Contender,
  flags: TuneFlags,
): Promise<void> {
  const { games, checkGames, only, out } = flags;
  const declared = await findParameters(venue, stage, bot);
  const parameters = only ? chooseParameters(declared, only) : declared;
  readTuned(tunedFile);
  const tuning = await tune(venue, { bot, parameters, games, checkGames, out });
  if (!tuning) return;

  const { values } = tuning;
  const check = summarise(tuning.check);
  const written = check.sprt?.verdict === "accepted";
  if (written) await writeTuned(tunedFile, values);
  if (flags.json) {
    console.log(JSON.stringify({ ...tuning, check, written }));
    return;
  }
  const rows = Object.entries(parameters).map(([name, { value }]) => [`${value}`, `${values[name]}`, name]);
  const mend = check.sprt?.verdict === "undecided" ? "--check-games or --games" : "--games";
  const ending = written
    ? `The new values are in ${tunedFile}.`
    : `${tunedFile} is left as it was. Raise ${mend} to go on.`;
  console.log(
    [formatTable([["current", "tuned", "parameter"], ...rows]), textReport(check)].join("\n\n"),
    ending,
  );
}

export async function runTune(botText: string, flags: TuneFlags): Promise<void> {
  const { nodes, deck, games, out } = flags;
  const tunedFile = flags.decks ? undefined : join(dirname(readProject(botText).entry), "tuned.json");
  const cast = await resolveBots([botText], flags);
  const [bot] = enter(cast, [{ thinkMs: nodes ? undefined : flags.thinkMs, nodes, deck }]);
  await withVenue(cast, [bot], flags, async (venue, localStage) => {
    if (tunedFile) return tuneInto(tunedFile, venue, await localStage(), bot, flags);
    const ranking = await rankDecks(venue, { bot, games, out });
    if (!venue.signal.aborted) console.log(flags.json ? JSON.stringify(ranking) : deckReport(ranking));
  });
}
