import type { ArenaResult } from "../arena.ts";
import { OPENING_TURNS } from "../play/defaults.ts";
import type { Interval, Rating } from "../statistics/pentanomial.ts";
import type { SprtState } from "../statistics/sprt.ts";
import type { Tally } from "../tally.ts";

export function signed(elo: number): string {
  if (Number.isNaN(elo)) return "none";
  const size = Number.isFinite(elo) ? Math.round(Math.abs(elo)) : "inf";
  return `${size === 0 ? "" : elo > 0 ? "+" : "-"}${size}`;
}

export const range = ({ low, high }: Interval): string =>
  Number.isNaN(low) ? "" : `${signed(low)} to ${signed(high)}`;

function duel([first, second]: readonly string[], rating: Rating, test: SprtState | undefined): string {
  const numbers = `${signed(rating.elo)} Elo (95%: ${range(rating)})`;
  if (test?.verdict === "undecided") {
    return `The test has not yet decided whether ${first} is stronger than ${second}: ${numbers}.`;
  }
  if (test?.verdict === "accepted") {
    const { low } = test.bounds;
    const claim = low < 0 ? `is not ${-low} Elo weaker than` : "is stronger than";
    return `The test passed. ${first} ${claim} ${second}: ${numbers}.`;
  }
  if (test) {
    const { high } = test.bounds;
    const claim = high > 0 && rating.high >= 0 ? `is not ${high} Elo stronger than` : "is weaker than";
    return `The test failed. ${first} ${claim} ${second}: ${numbers}.`;
  }
  if (rating.low > 0) return `${first} is stronger than ${second}: ${numbers}.`;
  if (rating.high < 0) return `${first} is weaker than ${second}: ${numbers}.`;
  return `These games cannot tell ${first} from ${second}: ${numbers}.`;
}

function field({ tally, isGauntlet }: ArenaResult, ratings: readonly Rating[]): string {
  const { names } = tally;
  const best = Math.max(...ratings.map(({ elo }) => elo));
  const subject = isGauntlet ? 0 : ratings.findIndex(({ elo }) => elo === best);
  const others = tally.ratings(subject);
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

function cureForRepeats(positionCount: number | undefined, hasLogic: boolean): string {
  if (positionCount) return "Add positions, or play just one pair from each.";
  return hasLogic
    ? "Let a bot make some choices by chance."
    : `Vary them with --opening-turns ${OPENING_TURNS}.`;
}

export const noRating = (
  { games, repeatedGames, positionCount }: Pick<Tally, "games" | "repeatedGames" | "positionCount">,
  hasLogic = false,
): string =>
  `No rating: the games are not independent, as ${repeatedGames} of the ${games} repeat an earlier one. ` +
  cureForRepeats(positionCount, hasLogic);

/** What the games show, in plain words. */
export function verdictOf(result: ArenaResult, ratings: readonly Rating[]): string {
  const { tally, test } = result;
  if (tally.pairs === 0) return "No pair of games has been finished, so there is nothing to rate.";
  if (!tally.isRated) return noRating(tally, result.hasLogic);
  const verdict = tally.names.length === 2 ? duel(tally.names, ratings[0], test) : field(result, ratings);
  if (!tally.keepsSeats) return verdict;
  const means = tally.names.map((name, bot) => `${name} ${Number(tally.meanScore(bot).toFixed(2))}`);
  return `${verdict} Each bot kept its seat, so between the seats this includes any edge of the role. Mean scores: ${means.join(", ")}.`;
}
