/** Opens a results file to look at, and gives what it takes to play one of its games again. */

import type { FrozenBot } from "../../bots/frozen.ts";
import type { ForEachBot } from "../../bots/seat-settings.ts";
import { isKitBot } from "../../bots/seat-settings.ts";
import { InputError } from "../../game.ts";
import { isFile } from "../../system/files.ts";
import type { ArenaBot } from "../play/jobs.ts";
import { type GameRecord, gameNumber } from "../play/records.ts";
import { type Kept, readKept } from "./kept-games.ts";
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
  /** The BOT arguments. A file that does not keep them gives the bots' names. */
  readonly bots: readonly string[];
  readonly seats: readonly ArenaBot[];
  readonly flags: {
    readonly game: string;
    readonly seed: number;
    readonly openingTurns?: number;
    readonly turnMs?: number;
    readonly variant?: string;
    readonly data?: string;
    readonly logic?: string;
    readonly config?: string;
    readonly from?: string;
    readonly thinkMs: ForEachBot<number>;
    readonly nodes: ForEachBot<number>;
    readonly deck?: ForEachBot<string>;
  };
}

/** `address` is FILE:NUMBER. */
export function storedGame(address: string): StoredGame {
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
  const { openingTurns, turnMs, variant } = identity.conditions;
  const { data, logic, config } = call;
  return {
    bots: places.map((place) => call.bots?.[place] ?? identity.bots[place].name),
    seats,
    flags: {
      game: identity.game,
      seed: record.seed,
      openingTurns,
      turnMs,
      variant,
      data,
      logic,
      config,
      from: record.position,
      thinkMs: seats.map(({ settings }) => settings.thinkMs),
      nodes: seats.map(({ settings }) => settings.nodes),
      deck: record.decks?.map((deck) => deck ?? undefined),
    },
  };
}

/** Why the game may go another way with these bots, which are by seat. */
export function doubtsAbout({ seats }: StoredGame, bots: readonly FrozenBot[]): string[] {
  const changed = seats.filter(({ bot }, seat) => bot !== bots[seat]?.hash);
  const isTimed = bots.some((bot, seat) => isKitBot(bot) && !seats[seat]?.settings.nodes);
  return [
    ...changed.map(({ name }) => `${name} is not the same bot as then, so the game may go another way.`),
    ...(isTimed
      ? [
          "The bots played against the clock, so the game may go another way. Only a run with --nodes repeats exactly.",
        ]
      : []),
  ];
}
