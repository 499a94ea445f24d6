/** Plays games under the logic, until one differs from the project's rules. */
import type { Game } from "../game.ts";
import { type Comparison, compareWithLogic, type Difference } from "../games/defined/check/difference.ts";
import { type Speed, timeRules } from "../games/defined/check/speed.ts";
import type { Part } from "../games/defined/check/tally.ts";
import { Tester } from "../games/defined/check/tester.ts";
import { protocolOf } from "../games/defined/protocol/follower.ts";
import type { CheckedRules } from "../games/defined/rules/checked-rules.ts";
import { parseWireLog } from "../games/wire-log/wire-log.ts";
import { playMatch } from "../judger/match.ts";
import { type BotEvents, startStreamPlayer } from "../judger/running-bot.ts";

/** The players answer at once, so a longer wait means that they do not know that it is their turn. */
const PATIENCE_MS = 3000;
const RAREST_KINDS = 3;

export interface CheckOptions {
  readonly games: number;
  readonly seed: number;
  readonly concurrency: number;
  readonly signal: AbortSignal;
  onGame(played: number): void;
}

/** A game that shows a difference. */
export interface Case {
  readonly seed: number;
  readonly wireLog: string;
  /** The logic's own. */
  readonly replay: Uint8Array;
  readonly difference: Difference;
}

export interface Checked extends Omit<Comparison, "difference"> {
  readonly games: number;
  /** How many moves were tried that the rules refuse. */
  readonly probes: number;
  /** The moves of the longest game. */
  readonly longest: number;
  /** The kinds of move that were played least. */
  readonly rarest: readonly Part[];
  readonly found?: Case;
  /** A fault of the rules that no game under the logic showed. */
  readonly flaw?: string;
  readonly speed?: Speed;
}

/** Each whole game is followed by one that ends in a move which the rules refuse. */
export const matchesOf = (rules: CheckedRules, games: number): number =>
  protocolOf(rules).skipsIllegal ? games : 2 * games;

export async function checkRules(game: Game, rules: CheckedRules, options: CheckOptions): Promise<Checked> {
  const matches = matchesOf(rules, options.games);
  const tester = new Tester(rules);
  tester.audit();
  const totals = { games: 0, moves: 0, states: 0, replayEntries: 0, longest: 0 };
  const stop = new AbortController();
  const signal = AbortSignal.any([options.signal, stop.signal]);
  let found: Case | undefined;
  let flaw: string | undefined;
  let [started, ended] = [0, 0];

  const playOne = async (index: number): Promise<void> => {
    const seed = options.seed + index;
    const isProbe = matches > options.games && index % 2 === 1;
    const seatedBots = tester.players(seed, isProbe).map((player) => ({
      launch: {
        start: (events: BotEvents) => ({ ...startStreamPlayer(player, events, true), pid: process.pid }),
      },
    }));
    const setup = { seed, turnMs: PATIENCE_MS };
    const { result, replay, seats } = await playMatch({ game, setup, seatedBots, signal });
    const wireLog = result.wireLog ?? "";
    const log = parseWireLog(wireLog, "The wire log");
    const { difference, ...counts } = compareWithLogic(rules, log, Buffer.from(replay));
    if (difference) {
      found ??= { seed, wireLog, replay, difference };
      stop.abort();
    }
    if (isProbe || difference) return;
    const failure = seats.find(({ fault }) => fault)?.fault;
    if (failure) {
      flaw ??= `In the game with seed ${seed}, a seat ${failure.message}`;
      stop.abort();
    }
    totals.games++;
    totals.longest = Math.max(totals.longest, counts.moves);
    for (const key of ["moves", "states", "replayEntries"] as const) totals[key] += counts[key];
  };
  const work = async (): Promise<void> => {
    while (started < matches && !signal.aborted) {
      await playOne(started++);
      options.onGame(++ended);
    }
  };
  const workers = Array.from({ length: options.concurrency }, () =>
    work().catch((error: unknown) => {
      if (signal.aborted) return;
      stop.abort();
      throw error;
    }),
  );
  await Promise.all(workers);
  const speed =
    found || signal.aborted || tester.samples.length === 0 ? undefined : timeRules(rules, tester.samples);
  const rarest = tester.tally.kinds().slice(0, RAREST_KINDS);
  return { ...totals, rarest, probes: tester.probes, found, flaw: flaw ?? tester.flaw?.message, speed };
}
