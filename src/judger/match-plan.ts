/** Turns what the user asks of `judge` into a match, or into a message. */

import type { FrozenBot, ResolvedBots } from "../bots/frozen.ts";
import {
  type AskedSettings,
  checkOptions,
  optionValues,
  RANDOM_OPTION,
  settingsForEach,
} from "../bots/seat-settings.ts";
import { type Game, InputError, MAX_SEATS, type MatchSetup, type PositionTerms, type Seat } from "../game.ts";
import { readEditedFile } from "../runtime/edited-files.ts";
import type { Settings } from "../runtime/settings.ts";
import { Random } from "../search/random.ts";
import { sameBotNotice } from "./summary.ts";

const RANDOM_SEEDS = 1_000_000;
/** A logic takes larger ones, as the platform gives it. */
const MAX_SEED = 2 ** 31 - 1;
const SEATS: readonly Seat[] = [0, 1];

export interface MatchRequest
  extends AskedSettings,
    Pick<MatchSetup, "turnMs" | "variant" | "openingTurns" | "solo" | "maxRounds"> {
  readonly seed?: number;
  /** The path of a data file that the user insists on. */
  readonly data?: string;
  /** The score at which a solo game ends. */
  readonly until?: number;
}

export interface MatchPlan extends ResolvedBots, Pick<PositionTerms, "options"> {
  readonly setup: MatchSetup;
  /** By seat. */
  readonly settings: readonly Settings[];
  /** What the user should know before the game. */
  readonly notices: readonly string[];
}

interface PositionFile {
  readonly file: string;
  readonly text: string;
  readonly game: string;
}

export function readPosition(file: string): PositionFile {
  const text = readEditedFile(file, "position", InputError);
  let cause = "it names no game";
  try {
    const game = JSON.parse(text)?.game;
    if (typeof game === "string") return { file, text, game };
  } catch (error) {
    cause = `it is not JSON (${(error as Error).message})`;
  }
  throw new InputError(`${file} is not a saved position: ${cause}. Save one from the viewer.`);
}

function checkSeats(game: Game, botCount: number, { solo, until }: MatchRequest): void {
  if (game.logic) {
    if (botCount > MAX_SEATS) throw new InputError(`A game has ${MAX_SEATS} seats at most. Name fewer bots.`);
    if (solo || until) throw new InputError("A logic takes neither --solo nor --until. Name one bot a seat.");
    return;
  }
  if (game.seats !== undefined) {
    if (solo || until)
      throw new InputError("Your game takes neither --solo nor --until. Name one bot a seat.");
    if (botCount === game.seats) return;
    const example = [".", ...new Array(game.seats - 1).fill("random")].join(" ");
    throw new InputError(
      `Your game has seats: ${game.seats}. Name one bot a seat, as in: npm run judge -- ${example}`,
    );
  }
  if (botCount > 2) throw new InputError(`${game.name} has two seats. Name two bots.`);
  if (solo && !game.hasSolo)
    throw new InputError(`${game.name} has no solo play. Name two bots, without --solo.`);
  if (solo && botCount === 2) throw new InputError("--solo takes one bot.");
  if (!solo && botCount === 1) {
    throw new InputError(`Name a second bot, such as: ${Object.keys(game.builtIns).join(", ")}.`);
  }
  if (until !== undefined && !solo) throw new InputError("--until is for --solo.");
}

/** A position only makes sense with the data file that it was saved with. */
function startFrom(
  { file, text }: PositionFile,
  resolved: ResolvedBots,
  request: MatchRequest,
): ResolvedBots & Pick<PositionTerms, "options"> {
  const { game } = resolved;
  if (game.logic) throw new InputError("A logic cannot start from a saved position. Leave out --from.");
  if (!game.checkPosition)
    throw new InputError(`${game.name} has no saved positions. Repeat a game by its --seed.`);
  if (request.openingTurns) throw new InputError("--from replaces the opening. Leave out --opening-turns.");
  if (request.deck) throw new InputError("A position brings its own decks. Leave out --deck.");
  const { data, options } = game.checkPosition(text, file);
  const [changed] = (data && game.data?.changes(data, resolved.data)) || [];
  if (!changed) return { ...resolved, options };
  if (request.data)
    throw new InputError(`${file} and ${request.data} differ in ${changed}. Leave out --data.`);
  return { ...resolved, options, data, dataSource: file };
}

/** The seats whose bots cannot be told of a position. */
export const seatsToWarmUp = (bots: readonly FrozenBot[]): Seat[] =>
  SEATS.filter((seat) => ["python", "make", "command"].includes(bots[seat]?.kind));

export function planMatch(resolved: ResolvedBots, request: MatchRequest, position?: PositionFile): MatchPlan {
  const { game, bots } = resolved;
  checkSeats(game, bots.length, request);
  if (!game.logic && (request.seed ?? 0) > MAX_SEED) {
    throw new InputError(`--seed is too large for ${game.name}. Give a whole number from 0 to ${MAX_SEED}.`);
  }
  if (request.maxRounds !== undefined && (game.logic || !game.definition)) {
    throw new InputError(
      "--max-rounds is for a game that your own rules referee. Leave it out, or add --no-logic.",
    );
  }
  const terms = position ? startFrom(position, resolved, request) : resolved;
  const {
    seed = Math.floor(Math.random() * RANDOM_SEEDS),
    turnMs,
    variant,
    openingTurns,
    solo,
    until,
  } = request;
  const setup: MatchSetup = {
    seed,
    data: terms.data,
    turnMs,
    variant,
    openingTurns,
    solo,
    soloGoal: until,
    maxRounds: request.maxRounds,
    from: position?.text,
    warmUp: position && seatsToWarmUp(bots),
  };
  const asked = settingsForEach(resolved, request);
  const notices = checkOptions(bots, asked, request.deck?.length === 1);
  const drawn = new Random(seed).pick(optionValues(game));
  const settings = asked.map((each) => (each.deck === RANDOM_OPTION ? { ...each, deck: drawn } : each));
  return { ...terms, setup, settings, notices: [...notices, ...sameBotNotice(bots)] };
}
