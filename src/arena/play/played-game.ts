/** Turns a match's outcome into what a results file and its replays keep of it. */
import { createHash } from "node:crypto";
import type { ResolvedBots } from "../../bots/frozen.ts";
import { takesOption } from "../../bots/seat-settings.ts";
import type { Game } from "../../game.ts";
import { parseReplay } from "../../games/defined/rules/replay.ts";
import { LOGIC_GAME } from "../../games/index.ts";
import { mindText } from "../../judger/mind.ts";
import { illegalActions, illegalCount, type Outcome, type SeatReport } from "../../judger/outcome.ts";
import { seatLog } from "../../judger/summary.ts";
import { pack, packRows } from "../../system/packed.ts";
import { printable } from "../../system/terminal.ts";
import type { ArenaBot, GameJob, PlayedGame } from "./jobs.ts";
import type { GameRecord, Troubles } from "./records.ts";

const MAX_REASON_CHARACTERS = 200;
const MAX_ILLEGAL_CHARACTERS = 500;

function troublesOf(report: SeatReport): Partial<Troubles> {
  const { fault, notes, refused } = report;
  const counts: Troubles = {
    crashes: Number(fault !== undefined && !["timeout", "illegal"].includes(fault.kind)),
    timeouts: Number(fault?.kind === "timeout"),
    rescues: notes.filter(({ kind }) => kind === "rescue").length,
    refused,
    illegal: illegalCount(report),
  };
  return Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));
}

function illegalExample(report: SeatReport): string | null {
  const [commonest] = illegalActions(report);
  if (!commonest) return null;
  const { action, reason, place } = commonest;
  return printable(`at ${place}, ${action}: ${reason}`.slice(0, MAX_ILLEGAL_CHARACTERS));
}

/** Undefined if no seat has one. */
const unlessEmpty = (bySeat: (string | null)[]): GameRecord["decks"] =>
  bySeat.some(Boolean) ? bySeat : undefined;

/** A replay by a project's own rules also holds the seed, in which even equal games differ. */
function fingerprintOf({ definition, logic }: Game, { replay, result }: Outcome): string {
  const course = definition && !logic ? parseReplay(replay, "The replay").hashes.join() : replay;
  return createHash("sha256")
    .update(course)
    .update(result.digest ?? "")
    .digest("hex")
    .slice(0, 16);
}

export function playedGame({ game, data, bots }: ResolvedBots, job: GameJob, outcome: Outcome): PlayedGame {
  const { pair, leg, setup, seats } = job;
  const { winner, scores, reason, wireLog, start } = outcome.result;
  const names = seats.map(({ name }) => name);
  const troubles = outcome.seats.map(troublesOf);
  const isClean = troubles.every((counts) => Object.keys(counts).length === 0);
  const optionOf = ({ bot, settings }: ArenaBot): string | null =>
    bots.some((each) => each.hash === bot && takesOption(each)) ? (settings.deck ?? null) : null;
  const record: GameRecord = {
    pair,
    leg,
    bots: names,
    winner,
    scores: [...scores],
    reason: reason.slice(0, MAX_REASON_CHARACTERS),
    seed: setup.seed,
    decks: unlessEmpty(seats.map(optionOf)),
    position: job.position?.file,
    troubles: isClean ? undefined : troubles,
    illegalExample: unlessEmpty(outcome.seats.map(illegalExample)),
    start,
    fingerprint: fingerprintOf(game, outcome),
  };
  // The kit cannot read a logic's own replay, but it can read what was said.
  const replay = game.name === LOGIC_GAME && wireLog ? Buffer.from(wireLog) : outcome.replay;
  const logOf = (report: SeatReport, seat: number): string =>
    `=== bot ${seat}: ${names[seat]}\n${seatLog(report)}`;
  const kept = {
    replay: packRows(replay, game.replayRowBytes),
    mind: pack(mindText({ game, setup: { ...setup, data }, names, outcome })),
    log: isClean ? undefined : [reason, ...outcome.seats.map(logOf)].join("\n\n"),
  };
  return { record, kept };
}
