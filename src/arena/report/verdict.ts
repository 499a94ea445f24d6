import type { Standing } from "../arena.ts";
import type { Interval, Rating } from "../statistics/pentanomial.ts";
import { rate } from "../statistics/ratings.ts";
import type { SprtState } from "../statistics/sprt.ts";

export function signed(elo: number): string {
  const size = Number.isFinite(elo) ? Math.round(Math.abs(elo)) : "inf";
  return `${size === 0 ? "" : elo > 0 ? "+" : "-"}${size}`;
}

export const range = ({ low, high }: Interval): string => `${signed(low)} to ${signed(high)}`;

function duel([first, second]: readonly string[], rating: Rating, test: SprtState | undefined): string {
  const figures = `${signed(rating.elo)} Elo (95%: ${range(rating)})`;
  if (test?.verdict === "undecided") {
    return `The test has not yet decided whether ${first} is stronger than ${second}: ${figures}.`;
  }
  if (test?.verdict === "accepted") {
    const { low } = test.bounds;
    const claim = low < 0 ? `is not ${-low} Elo weaker than` : "is stronger than";
    return `The test passed. ${first} ${claim} ${second}: ${figures}.`;
  }
  if (test) {
    const { high } = test.bounds;
    const claim = high > 0 && rating.high >= 0 ? `is not ${high} Elo stronger than` : "is weaker than";
    return `The test failed. ${first} ${claim} ${second}: ${figures}.`;
  }
  if (rating.low > 0) return `${first} is stronger than ${second}: ${figures}.`;
  if (rating.high < 0) return `${first} is weaker than ${second}: ${figures}.`;
  return `These games cannot tell ${first} from ${second}: ${figures}.`;
}

function field({ tally, isGauntlet }: Standing, ratings: readonly Rating[]): string {
  const { names } = tally;
  const best = Math.max(...ratings.map(({ elo }) => elo));
  const subject = isGauntlet ? 0 : ratings.findIndex(({ elo }) => elo === best);
  const others = rate(names.length, tally.pairings(), subject);
  const groups: Record<string, (other: Rating) => boolean> = {
    "is stronger than": ({ high }) => high < 0,
    "is weaker than": ({ low }) => low > 0,
    "cannot yet be told from": ({ low, high }) => low <= 0 && high >= 0,
  };
  const claims = Object.entries(groups).flatMap(([claim, holds]) => {
    const group = names.filter((_, other) => other !== subject && holds(others[other]));
    return group.length > 0 ? [`${claim} ${new Intl.ListFormat("en").format(group)}`] : [];
  });
  return `${names[subject]} ${isGauntlet ? "" : "leads. It "}${claims.join("; it ")}.`;
}

/** What the games show, in plain words. */
export function verdictOf(standing: Standing, ratings: readonly Rating[]): string {
  const { tally, test } = standing;
  if (tally.ratedPairs === 0) return "No pair of games has been finished, so there is nothing to rate.";
  const finding = tally.names.length === 2 ? duel(tally.names, ratings[0], test) : field(standing, ratings);
  if (tally.repeats < tally.ratedPairs) return finding;
  const rated = `Only ${2 * tally.ratedPairs} of the ${tally.games} games count`;
  return `${finding} ${rated}, as the rest repeat earlier ones: vary them with --opening-turns.`;
}
