/** The checks that judge how the bot played. */
import { illegalCount, type TurnReport } from "../judger/outcome.ts";
import { counted, illegalLines } from "../judger/summary.ts";
import { megabytes } from "../system/files.ts";
import { type Finding, fail, pass, skip, warn } from "./check.ts";
import { firstLines } from "./last-words.ts";
import { checkRounds, inRound, repeatCommand, type Subject } from "./trial-checks.ts";
import { SEED, type Trial } from "./trials.ts";

const MAX_MEMORY_BYTES = 1e9;
const MAX_STDERR_BYTES = 64_000;
/** Shares of a limit that earn a warning. Start-up leaves room for a server that is three times slower. */
const RISKY = { startUp: 1 / 3, turn: 0.95, stderr: 0.8 };

const mostOf = (trials: readonly Trial[], measure: (trial: Trial) => number): number =>
  Math.max(...trials.map(measure));

function checkErrors(trials: readonly Trial[]): Finding {
  const rescues = trials.flatMap(({ report }) => report.notes.filter((note) => note.kind === "rescue"));
  if (rescues.length === 0) return pass("no turn had to be rescued");
  const { cause, round, message } = rescues.find(({ cause }) => cause !== "unended") ?? rescues[0];
  const shown = firstLines(message).join("\n");
  const detail = `${counted(rescues.length, "turn")} rescued; ${inRound(round)} ${shown}`;
  if (cause === "unended") return warn(detail, "End the turn on every path through play().");
  return fail(
    detail,
    cause === "promise"
      ? "Make play() an ordinary function, with no async or await."
      : "Fix the line that threw. Each throw costs the rest of its turn.",
  );
}

function checkIllegalActions(trials: readonly Trial[]): Finding {
  const seat = { ...trials[0].report, notes: trials.flatMap(({ report }) => report.notes) };
  const count = illegalCount(seat);
  if (count === 0) return pass("none");
  const detail = [`${count} in ${counted(trials.length, "game")}`, ...illegalLines(seat)].join("\n");
  if (trials.some(({ report }) => report.fault?.kind === "illegal"))
    return fail(detail, "The logic refused this message. Check it against the game's rules and its format.");
  return warn(
    detail,
    "Fix these lines. The bot drops each plan that holds such an action, and so plays worse.",
  );
}

const leastOf = (trials: readonly Trial[], measure: (trial: Trial) => number): number =>
  Math.min(...trials.map(measure));
const firstTurnOf = ({ report }: Trial): TurnReport | undefined =>
  report.turns.find(({ limitMs }) => limitMs);

/** A logic starts a bot's clock when it first asks it. A later seat has started by then, so the worst seat counts. */
function startUpOnClock(trials: readonly Trial[]): number {
  const inSeat = (seat: number): Trial[] => trials.filter((trial) => trial.seat === seat);
  return mostOf(trials, ({ seat }) => leastOf(inSeat(seat), (trial) => firstTurnOf(trial)?.ms ?? 0));
}

function checkStartUp(trials: readonly Trial[], { game, advice }: Subject): Finding {
  const [firstPrompt] = game.createRules?.({ seed: SEED }).start() ?? [];
  const limitMs = (firstPrompt?.turn ?? firstTurnOf(trials[0]))?.limitMs ?? game.turnMs;
  const fix = `Do less before the first message. ${advice.startUp}`;
  if (trials.some(({ startUpMs }) => startUpMs === undefined)) {
    const isLate = trials.some(({ report }) => report.fault?.kind === "timeout");
    return isLate ? fail(`no first message within ${limitMs} ms`, fix) : skip("the bot sent no message");
  }
  const wholeMs = Math.round(leastOf(trials, ({ startUpMs = 0 }) => startUpMs));
  const countedMs = game.logic ? Math.round(startUpOnClock(trials)) : wholeMs;
  const detail = game.logic
    ? `${wholeMs} ms to the first message; the logic's clock counted ${countedMs} ms of ${limitMs}`
    : `${wholeMs} ms of ${limitMs} to the first message`;
  return countedMs > limitMs * RISKY.startUp
    ? warn(`${detail}; a slower server may take too long`, fix)
    : pass(detail);
}

function checkSlowestTurn(trials: readonly Trial[], { game }: Subject): Finding {
  const fix = "Stop thinking earlier, and look at the clock inside every long loop.";
  const started = trials.filter(({ startUpMs }) => startUpMs !== undefined).map(({ report }) => report);
  // What comes before the first round has a limit of its own, and counts as start-up.
  const turns = started.flatMap(({ turns }) => turns).filter(({ round }) => round >= 0);
  if (turns.length === 0) return skip("the bot played no turn");
  // A logic may give each turn another limit.
  const share = ({ ms, limitMs = game.turnMs }: TurnReport): number => ms / limitMs;
  const { ms, round, limitMs: turnMs = game.turnMs } = turns.reduce((a, b) => (share(b) > share(a) ? b : a));
  if (started.some(({ fault }) => fault?.kind === "timeout")) return fail(`over ${turnMs} ms`, fix);
  const detail = `${Math.round(ms)} ms of ${turnMs}, ${inRound(round)}`;
  return ms > turnMs * RISKY.turn ? warn(`${detail}; one pause would lose the game`, fix) : pass(detail);
}

function checkStderr(trials: readonly Trial[]): Finding {
  const bytes = mostOf(trials, ({ report }) => report.stderrBytes);
  const detail = `${Math.ceil(bytes / 1000)} KB of ${MAX_STDERR_BYTES / 1000} KB in a game`;
  if (bytes > MAX_STDERR_BYTES)
    return fail(detail, "Print less: the server blocks a bot that passes the limit.");
  if (bytes <= MAX_STDERR_BYTES * RISKY.stderr) return pass(detail);
  return warn(detail, "Print less, or the end of the game will be missing from the log.");
}

function checkRefusals(trials: readonly Trial[], subject: Subject): Finding {
  const fix = (trial: Trial): string =>
    `Each one wastes time and a part of the plan. To list them: ${repeatCommand(trial, subject)}`;
  for (const trial of trials) {
    const { turns, refused, dropped } = trial.report;
    const turn = turns.find(({ refusals }) => refusals.length > 0);
    if (turn) {
      return warn(
        `${refused} in one game, the first ${inRound(turn.round)}: ${turn.refusals[0].reason}`,
        fix(trial),
      );
    }
    if (dropped > 0)
      return warn(`${counted(dropped, "message")} sent out of turn`, "Send nothing after ending a turn.");
  }
  return pass("none");
}

function checkThreads(trials: readonly Trial[], { advice }: Subject): Finding {
  const threads = mostOf(trials, ({ usage }) => usage.threads);
  if (threads === 0) return skip("the bot did not run long enough");
  if (threads === 1) return pass("1");
  return fail(
    `${threads}, counting the processes that the bot started`,
    `The platform allows one. ${advice.threads}`,
  );
}

function checkMemory(trials: readonly Trial[]): Finding {
  const bytes = mostOf(trials, ({ usage }) => usage.bytes);
  if (bytes === 0) return skip("the bot did not run long enough");
  const detail = `${megabytes(bytes)} of ${megabytes(MAX_MEMORY_BYTES)}`;
  return bytes <= MAX_MEMORY_BYTES
    ? pass(detail)
    : fail(detail, "Shrink the bot's tables, and bound each cache.");
}

type GameCheck = (trials: readonly Trial[], subject: Subject) => Finding;

export const GAME_CHECKS: Readonly<Record<string, GameCheck>> = {
  rounds: checkRounds,
  errors: checkErrors,
  "illegal actions": checkIllegalActions,
  "start-up": checkStartUp,
  "slowest turn": checkSlowestTurn,
  "standard error": checkStderr,
  "refused operations": checkRefusals,
};

/** These mean something only for the real executable. */
export const SERVER_CHECKS: Readonly<Record<string, GameCheck>> = {
  threads: checkThreads,
  memory: checkMemory,
};
