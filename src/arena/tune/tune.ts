import { InputError } from "../../game.ts";
import { playArena, type Standing } from "../arena.ts";
import { SPRT_BOUNDS } from "../defaults.ts";
import type { Contender } from "../jobs.ts";
import { halfPoints } from "../records.ts";
import { planPair } from "../schedule.ts";
import { type Course, playCourse, shortHash, type Venue } from "../session.ts";
import type { Stage } from "../stage.ts";
import { type Parameters, Spsa, type Values } from "./spsa.ts";

export interface TuneOptions {
  readonly bot: Contender;
  readonly parameters: Parameters;
  readonly games: number;
  /** The most games in which the new values may prove themselves. */
  readonly checkGames: number;
  readonly out?: string;
}

export interface Tuning {
  readonly values: Values;
  readonly games: number;
  readonly file: string;
  /** The match of the new values against the old. */
  readonly check: Standing;
}

const withValues = (bot: Contender, name: string, parameters?: Values): Contender => ({
  ...bot,
  name,
  settings: { ...bot.settings, parameters },
});

/** Learns what a bot declares from one hurried game, since only running it tells. */
export async function findParameters(venue: Venue, stage: Stage, bot: Contender): Promise<Parameters> {
  const hurried = { ...bot, settings: { thinkMs: 1, nodes: 1 } };
  const [job] = planPair(venue.cast.game, venue.conditions, { pair: 0 }, [hurried, hurried]);
  const [{ notes }] = (await stage.outcome(job, venue.signal)).seats;
  const declared = notes.flatMap((note) =>
    note.kind === "parameters" ? Object.entries(note.parameters) : [],
  );
  if (declared.length === 0) {
    throw new InputError(`${bot.name} has nothing to tune. Declare its numbers with defineParameters.`);
  }
  return Object.fromEntries(declared);
}

/** The parameters whose names hold one of the words, in any letter case. */
export function chooseParameters(parameters: Parameters, words: readonly string[]): Parameters {
  const chosen = words.flatMap((word) => {
    const found = Object.keys(parameters).filter((name) => name.toLowerCase().includes(word.toLowerCase()));
    if (found.length > 0) return found;
    throw new InputError(
      `No parameter has "${word}" in its name. They are: ${Object.keys(parameters).join(", ")}.`,
    );
  });
  return Object.fromEntries(Object.entries(parameters).filter(([name]) => chosen.includes(name)));
}

/** Tunes by self-play, then tests the result. Undefined if it was interrupted. */
export async function tune(venue: Venue, options: TuneOptions): Promise<Tuning | undefined> {
  const { cast, conditions, signal } = venue;
  const { bot, parameters } = options;
  const spsa = new Spsa(parameters, conditions.seed);
  const sides = ["plus", "minus"];
  let games = 0;
  const course: Course = {
    identity: { mode: "tuning", bots: sides.map((name) => withValues(bot, name, spsa.best())) },
    pairs: Math.ceil(options.games / 2),
    plan(pair) {
      const contenders = spsa.probes(pair).map((values, side) => withValues(bot, sides[side], values));
      return planPair(cast.game, conditions, { pair }, contenders);
    },
    count: () => games++,
    weigh: (pair) => spsa.learn(pair[0].pair, halfPoints(pair)),
    isSettled: () => false,
    status: () => "tuning",
  };
  const file = await playCourse(venue, course, options.out);
  if (signal.aborted) return undefined;

  const values = spsa.best();
  // Other seeds, so that the values are not tested on the openings that they were fitted to.
  const check = await playArena(
    { ...venue, conditions: { ...conditions, seed: ~conditions.seed } },
    {
      contenders: [withValues(bot, "tuned", values), withValues(bot, "current")],
      games: options.checkGames,
      sprtBounds: SPRT_BOUNDS,
      out: `${file.replace(/\.jsonl$/i, "")}.check-${shortHash(JSON.stringify(values))}.jsonl`,
    },
  );
  return signal.aborted ? undefined : { values, games, file, check };
}
