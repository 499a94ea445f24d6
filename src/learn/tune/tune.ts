import { type ArenaResult, playArena } from "../../arena/arena.ts";
import { SPRT_BOUNDS } from "../../arena/play/defaults.ts";
import type { ArenaBot } from "../../arena/play/jobs.ts";
import { planPair } from "../../arena/play/pairs.ts";
import { halfPoints } from "../../arena/play/records.ts";
import type { Run } from "../../arena/run.ts";
import { placeResults, playSchedule, type Schedule } from "../../arena/schedule.ts";
import { shortHash } from "../../arena/storage/hashes.ts";
import { InputError } from "../../game.ts";
import type { Project } from "../../project/project.ts";
import { type Parameters, Spsa, type Values } from "./spsa.ts";
import { findTunedFile, readTuned, writeTuned } from "./tuned-file.ts";

export interface TuneOptions {
  readonly project: Project;
  readonly bot: ArenaBot;
  /** Tunes only the parameters whose names hold one of these words, in any letter case. */
  readonly only?: readonly string[];
  readonly games: number;
  /** The most games in which the new values may prove themselves. */
  readonly checkGames: number;
  /** Margins decide the pairs, in the check too. */
  readonly margin?: true;
  readonly out?: string;
}

export interface Tuning {
  /** With the values that they had before. */
  readonly parameters: Parameters;
  readonly values: Values;
  readonly games: number;
  readonly file: string;
  /** The match of the new values against the old. */
  readonly check: ArenaResult;
  readonly tunedFile: string;
  readonly written: boolean;
}

const withValues = (bot: ArenaBot, name: string, parameters?: Values): ArenaBot => ({
  ...bot,
  name,
  settings: { ...bot.settings, parameters },
});

/** Learns what a bot declares from one hurried game, since only running it tells. */
async function findParameters(run: Run, bot: ArenaBot): Promise<Parameters> {
  const hurried = { ...bot, settings: { thinkMs: 1, nodes: 1, watched: true } };
  const [job] = planPair(run.resolved.game, run.conditions, { pair: 0 }, [hurried, hurried]);
  const [{ notes }] = (await (await run.localBots()).outcome(job, run.signal)).seats;
  const declared = notes.flatMap((note) =>
    note.kind === "parameters" ? Object.entries(note.parameters) : [],
  );
  if (declared.length === 0) {
    throw new InputError(`${bot.name} has nothing to tune. Declare its numbers with defineParameters.`);
  }
  return Object.fromEntries(declared);
}

function chooseParameters(parameters: Parameters, words: readonly string[]): Parameters {
  const chosen = words.flatMap((word) => {
    const found = Object.keys(parameters).filter((name) => name.toLowerCase().includes(word.toLowerCase()));
    if (found.length > 0) return found;
    throw new InputError(
      `No parameter has "${word}" in its name. They are: ${Object.keys(parameters).join(", ")}.`,
    );
  });
  return Object.fromEntries(Object.entries(parameters).filter(([name]) => chosen.includes(name)));
}

/** Tunes by self-play, and writes the new values if they beat the old. Undefined if it was interrupted. */
export async function tune(run: Run, options: TuneOptions): Promise<Tuning | undefined> {
  const { resolved, conditions, signal } = run;
  const { bot, only, margin } = options;
  const declared = await findParameters(run, bot);
  const parameters = only ? chooseParameters(declared, only) : declared;
  const tunedFile = await findTunedFile(options.project);
  const unused = Object.keys(readTuned(tunedFile).values).filter((name) => !Object.hasOwn(declared, name));
  if (unused.length > 0)
    run.progress.tell(`${bot.name} does not use these in ${tunedFile}: ${unused.join(", ")}`);

  const spsa = new Spsa(parameters, conditions.seed);
  const sides = ["plus", "minus"];
  const start = sides.map((name) => withValues(bot, name, spsa.best()));
  const results = placeResults(run, { mode: "tuning", bots: start, margin }, options.out);
  let games = 0;
  const schedule: Schedule = {
    pairs: Math.ceil(options.games / 2),
    plan(pair) {
      const bots = spsa.probes(pair).map((values, side) => withValues(bot, sides[side], values));
      return planPair(resolved.game, conditions, { pair }, bots);
    },
    addGame: () => games++,
    addPair: (pair) => spsa.learn(pair[0].pair, halfPoints(pair, margin)),
    isSettled: () => false,
    status: () => "tuning",
  };
  await playSchedule(run, schedule, results);
  if (signal.aborted) return undefined;

  const file = results.path;
  const values = spsa.best();
  // Other seeds, so that the values are not tested on the openings that they were fitted to.
  const check = await playArena(
    { ...run, conditions: { ...conditions, seed: ~conditions.seed } },
    {
      bots: [withValues(bot, "tuned", values), withValues(bot, "current")],
      games: options.checkGames,
      sprtBounds: SPRT_BOUNDS,
      margin,
      out: `${file.replace(/\.jsonl$/i, "")}.check-${shortHash(JSON.stringify(values))}.jsonl`,
    },
  );
  if (signal.aborted) return undefined;

  const written = check.test?.verdict === "accepted";
  if (written) await writeTuned(tunedFile, values);
  return { parameters, values, games, file, check, tunedFile, written };
}
