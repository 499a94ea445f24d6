/** Turns the arguments of `miracle judge` into a match, or into a message. */
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type Game, InputError, type MatchSetup } from "../game.ts";
import { isFile } from "../judger/command-line.ts";
import { readText } from "../runtime/edited-files.ts";
import { type Lineup, resolveBots } from "./bots.ts";
import type { JudgeFlags } from "./judge.ts";

const MAX_POSITION_BYTES = 2 ** 20;
const RANDOM_SEEDS = 1_000_000;

export interface Fixture extends Lineup {
  readonly setup: MatchSetup;
  /** The decks of a saved position, which kit bots are told to play. */
  readonly decks?: readonly string[];
}

interface PositionFile {
  readonly file: string;
  readonly text: string;
  readonly game: string;
}

function readPosition(file: string): PositionFile {
  if (!isFile(file)) throw new InputError(`There is no file ${file}. Save a position from the viewer.`);
  if (statSync(file).size > MAX_POSITION_BYTES)
    throw new InputError(`${file} is over 1 MB: it is no position.`);
  const text = readText(file);
  let cause = "it names no game";
  try {
    const game = JSON.parse(text)?.game;
    if (typeof game === "string") return { file, text, game };
  } catch (error) {
    cause = `it is not JSON (${(error as Error).message})`;
  }
  throw new InputError(`${file} is not a saved position: ${cause}. Save one from the viewer.`);
}

function checkSeats(game: Game, botCount: number, { solo, until }: JudgeFlags): void {
  if (solo && !game.hasSolo)
    throw new InputError(`${game.name} has no solo play. Name two bots, without --solo.`);
  if (solo && botCount === 2) throw new InputError("--solo takes one bot.");
  if (!solo && botCount === 1) {
    throw new InputError(`Name a second bot, such as: ${Object.keys(game.builtIns).join(", ")}.`);
  }
  if (until !== undefined && !solo) throw new InputError("--until is for --solo.");
}

/** A position only makes sense with the figures that it was saved with. */
function startFrom({ file, text }: PositionFile, lineup: Lineup, flags: JudgeFlags): Omit<Fixture, "setup"> {
  const { game } = lineup;
  if (!game.checkPosition)
    throw new InputError(`${game.name} has no saved positions. Repeat a game by its --seed.`);
  if (flags.openingTurns) throw new InputError("--from replaces the opening. Leave out --opening-turns.");
  const { data, decks } = game.checkPosition(text, file);
  const [changed] = (data && game.data?.changes(data, lineup.data)) || [];
  if (!changed) return { ...lineup, decks };
  if (flags.data) throw new InputError(`${file} and ${flags.data} differ in ${changed}. Leave out --data.`);
  return { ...lineup, decks, data, dataSource: file };
}

export async function arrange(botTexts: readonly string[], flags: JudgeFlags): Promise<Fixture> {
  if (flags.replay && flags.wireLog && resolve(flags.replay) === resolve(flags.wireLog)) {
    throw new InputError("--replay and --wire-log name the same file. Give each its own.");
  }
  const position = flags.from === undefined ? undefined : readPosition(flags.from);
  const lineup = await resolveBots(botTexts, { ...flags, game: flags.game ?? position?.game });
  checkSeats(lineup.game, botTexts.length, flags);
  const terms = position ? startFrom(position, lineup, flags) : lineup;

  const {
    seed = Math.floor(Math.random() * RANDOM_SEEDS),
    turnMs,
    variant,
    openingTurns,
    solo,
    until,
  } = flags;
  const setup = {
    seed,
    data: terms.data,
    turnMs,
    variant,
    openingTurns,
    solo,
    soloGoal: until,
    from: position?.text,
  };
  return { ...terms, setup };
}
