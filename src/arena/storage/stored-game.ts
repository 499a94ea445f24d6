/** Opens a results file to look at, and gives what it takes to play one of its games again. */

import type { FrozenBot } from "../../bots/frozen.ts";
import type { AskedSettings } from "../../bots/seat-settings.ts";
import { isKitBot } from "../../bots/seat-settings.ts";
import { InputError, type MatchSetup } from "../../game.ts";
import { isFile } from "../../system/files.ts";
import type { ArenaBot } from "../play/jobs.ts";
import { type GameRecord, gameNumber } from "../play/records.ts";
import { type Call, type Kept, readKept } from "./kept-games.ts";
import { type ResultsPlace, readBytes } from "./results-file.ts";
import { parseAnyResults } from "./results-format.ts";

export interface StoredRun extends ResultsPlace, Kept {
  readonly games: readonly GameRecord[];
}

/** It takes no lock, so the run may still be going on. */
export function readRun(path: string): StoredRun {
  if (!isFile(path)) throw new InputError(`There is no file ${path}. Name a results file of the arena.`);
  return { path, ...parseAnyResults(readBytes(path), path), ...readKept(path) };
}

/** A game as `judge` would be told it. Lists are by seat. */
export interface StoredGame {
  /** The BOT arguments. */
  readonly bots: readonly string[];
  /** Under a logic: how the game began. */
  readonly start?: string;
  /** Why the game may go another way with these bots. */
  doubts(bots: readonly FrozenBot[]): string[];
  readonly flags: AskedSettings &
    Pick<Call, "data" | "logic" | "config"> &
    Pick<MatchSetup, "seed" | "openingTurns" | "turnMs" | "variant" | "maxRounds"> & {
      readonly game: string;
      readonly from?: string;
    };
}

function doubtsAbout(seats: readonly ArenaBot[], bots: readonly FrozenBot[]): string[] {
  const changed = seats.filter(({ bot }, seat) => bot !== bots[seat]?.hash);
  const isTimed = bots.some((bot, seat) => isKitBot(bot) && !seats[seat]?.settings.nodes);
  return [
    ...changed.map(({ name }) => `This is not the ${name} that played then, so the game may go another way.`),
    ...(isTimed
      ? [
          "The bots played by the clock, so the game may go another way. Only a run with --nodes repeats exactly.",
        ]
      : []),
  ];
}

/** `address` is FILE:NUMBER. Bots that are `named`, and a budget that is `asked`, replace the stored ones. */
export function storedGame(address: string, named: readonly string[], asked: AskedSettings): StoredGame {
  const [, path, number] = /^(.+):(\d+)$/s.exec(address) ?? [];
  if (!path)
    throw new InputError("--again takes a results file and a game's number, as in results/run.jsonl:7");
  const { identity, games, call = {} } = readRun(path);
  if (identity.mode === "tuning") {
    throw new InputError(`${path} is from tune, which tries other values in each game. Watch it with view.`);
  }
  const record = games.find((each) => gameNumber(each) === Number(number));
  if (!record)
    throw new InputError(`${path} has no game ${number}. It has ${games.length}, numbered from 1.`);

  const places = record.bots.map((name) => identity.bots.findIndex((bot) => bot.name === name));
  const seats = places.map((place) => identity.bots[place]);
  const { openingTurns, turnMs, variant, maxRounds } = identity.conditions;
  const { data, logic, config } = call;
  const budgets = {
    thinkMs: seats.map(({ settings }) => settings.thinkMs),
    nodes: seats.map(({ settings }) => settings.nodes),
  };
  const storedBots = (): string[] => {
    const { bots } = call;
    if (bots?.length === identity.bots.length) return places.map((place) => bots[place]);
    throw new InputError(
      `${path} does not say where its bots are. Name them, in this order: ${record.bots.join(", ")}.`,
    );
  };
  return {
    bots: named.length > 0 ? named : storedBots(),
    start: record.start,
    doubts: (bots) => doubtsAbout(seats, bots),
    flags: {
      game: identity.game,
      seed: record.seed,
      openingTurns,
      turnMs,
      variant,
      maxRounds,
      data,
      logic: identity.definition && !identity.logic ? false : logic,
      config,
      from: record.position,
      ...(asked.thinkMs || asked.nodes ? {} : budgets),
      deck: record.decks?.map((deck) => deck ?? undefined),
    },
  };
}
