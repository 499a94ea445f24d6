import { fill, type Label, type Text, textIn } from "../../games/view/language.ts";
import type { ArenaResult } from "../arena.ts";
import { OPENING_TURNS } from "../play/defaults.ts";
import type { Interval, Rating } from "../statistics/pentanomial.ts";
import type { SprtState } from "../statistics/sprt.ts";
import type { Tally } from "../tally.ts";
import { NOTES, VERDICTS } from "./messages.ts";

export function eloText(elo: number): Text {
  if (Number.isNaN(elo)) return VERDICTS.none;
  const [sign, size] = [elo > 0 ? "+" : "-", Math.round(Math.abs(elo))];
  if (size === Infinity) return fill(VERDICTS.infinite, { sign });
  return size === 0 ? "0" : sign + size;
}

export const rangeText = ({ low, high }: Interval): Text =>
  Number.isNaN(low) ? "" : fill(VERDICTS.range, { low: eloText(low), high: eloText(high) });

export const signed = (elo: number): string => textIn(eloText(elo), "en");
export const range = (interval: Interval): string => textIn(rangeText(interval), "en");

function duelClaim([first, second]: readonly string[], rating: Rating, test: SprtState | undefined): Label {
  const names = { first, second };
  if (!test) return fill(VERDICTS[rating.low > 0 ? "stronger" : rating.high < 0 ? "weaker" : "alike"], names);
  if (test.verdict === "undecided") return fill(VERDICTS.undecided, names);
  const { low, high } = test.bounds;
  if (test.verdict === "accepted") {
    const claim = fill(VERDICTS[low < 0 ? "notWeaker" : "stronger"], { ...names, elo: -low });
    return fill(VERDICTS.passed, { claim });
  }
  const claim = fill(VERDICTS[high > 0 && rating.high >= 0 ? "notStronger" : "weaker"], {
    ...names,
    elo: high,
  });
  return fill(VERDICTS.failed, { claim });
}

function duel({ tally, test }: ArenaResult, [rating]: readonly Rating[]): Label {
  const claim = duelClaim(tally.names, rating, test);
  return fill(VERDICTS.rated, { claim, elo: eloText(rating.elo), range: rangeText(rating) });
}

const listOf = (names: readonly string[]): Label => ({
  en: new Intl.ListFormat("en").format(names),
  zh: names.join("、"),
});

function field({ tally, isGauntlet }: ArenaResult, ratings: readonly Rating[]): Label {
  const { names } = tally;
  const best = Math.max(...ratings.map(({ elo }) => elo));
  const subject = isGauntlet ? 0 : ratings.findIndex(({ elo }) => elo === best);
  const standings = tally
    .ratings(subject)
    .map(({ low, high }) => (high < 0 ? "above" : low > 0 ? "below" : "level"));
  const claims = (["above", "below", "level"] as const)
    .flatMap((standing) => {
      const group = names.filter((_, other) => other !== subject && standings[other] === standing);
      return group.length > 0 ? fill(VERDICTS[standing], { names: listOf(group) }) : [];
    })
    .reduce((claims, claim) => fill(VERDICTS.further, { claims, claim }));
  return fill(VERDICTS[isGauntlet ? "gauntlet" : "leads"], { name: names[subject], claims });
}

function cureForRepeats(positionCount: number | undefined, needsChance: boolean): Label {
  if (positionCount) return VERDICTS.addPositions;
  return needsChance ? VERDICTS.addChance : fill(VERDICTS.addOpening, { turns: OPENING_TURNS });
}

export const noRating = (
  { games, repeatedGames, positionCount }: Pick<Tally, "games" | "repeatedGames" | "positionCount">,
  needsChance = false,
): Label =>
  fill(VERDICTS.repeats, { repeats: repeatedGames, games, cure: cureForRepeats(positionCount, needsChance) });

/** What the games show, in plain words. */
export function verdictOf(result: ArenaResult): Label {
  const { tally, anchor, rules } = result;
  if (tally.pairs === 0) return VERDICTS.noPairs;
  if (!tally.isRated) return noRating(tally, rules !== "kit");
  const verdict = (tally.names.length === 2 ? duel : field)(result, tally.ratings(anchor));
  if (!tally.keepsSeats && !tally.byMargin) return verdict;
  const scores = tally.names
    .map((name, bot) => `${name} ${Number(tally.meanScore(bot).toFixed(2))}`)
    .join(", ");
  return fill(VERDICTS[tally.keepsSeats ? "keptSeats" : "byMargin"], { verdict, scores });
}

/** How the games were played, as far as it bears on the verdict. */
export function notesOn({ tally, rules, conditions: { seats, maxRounds } }: ArenaResult): Label[] {
  return [
    rules !== "kit" && NOTES[rules],
    seats !== undefined && fill(NOTES.seats, { seats }),
    maxRounds !== undefined && fill(NOTES.maxRounds, { rounds: maxRounds }),
    tally.unequalStarts > 0 && fill(NOTES.unequalStarts, { count: tally.unequalStarts, pairs: tally.pairs }),
  ].filter((note) => note !== false);
}
