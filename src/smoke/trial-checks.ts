/** The checks that say how each game went, and how far the games got. */
import type { Game } from "../game.ts";
import type { Advice } from "./advice.ts";
import { type Finding, fail, pass, skip, warn } from "./check.ts";
import { lastWords } from "./last-words.ts";
import { longGameOf, type Seating } from "./plans.ts";
import { SEED, type Trial } from "./trials.ts";

/** What is being tested. */
export interface Subject {
  readonly game: Game;
  readonly seating: Seating;
  readonly advice: Advice;
  /** What stands for the bot in a command that the user is told to run. */
  readonly botArgument: string;
}

export const inRound = (round: number): string => (round < 0 ? "before the game" : `in round ${round}`);

const quoted = (word: string): string => (/\s/.test(word) ? `"${word}"` : word);

/** `judge` has no game that is kept going. The nearest is that against the bot itself. */
export function repeatCommand(trial: Trial, { seating, botArgument }: Subject): string {
  const { seat, thinkMs, opponent, isKeptGoing } = trial;
  const other = isKeptGoing || !opponent ? botArgument : opponent.text;
  const bots = Array.from({ length: seating.seats }, (_, at) => (at === seat ? botArgument : other));
  const words = [...bots, ...(seating.logic ? ["--logic", seating.logic] : [])].map(quoted);
  return `npm run judge -- ${words.join(" ")} --seed ${SEED}${thinkMs ? ` --think-ms ${thinkMs}` : ""}`;
}

export const trialName = ({ seat, thinkMs, isLong }: Trial): string =>
  `${isLong ? "long game" : thinkMs ? "quick game" : "real clock"}, seat ${seat}`;

function howToRepeat(trial: Trial, subject: Subject): string {
  const command = repeatCommand(trial, subject);
  return trial.isKeptGoing
    ? `The test kept this game going, as a strong opponent would. Another long game may show it too: ${command}`
    : `To see it again, with the bot's whole log: ${command}`;
}

export function checkTrial(trial: Trial, subject: Subject): Finding {
  const { report, result, seat, round, opponent } = trial;
  if (report.fault) {
    const mayNeedRole = result?.verdicts?.[seat] === "IA" && !opponent;
    const roles = mayNeedRole ? " If the seats have different roles, give --opponent and --seat." : "";
    return fail(
      [`${inRound(round)} the bot ${report.fault.message}`, ...lastWords(report)].join("\n"),
      `This loses the game.${roles} ${howToRepeat(trial, subject)}`,
    );
  }
  if (!result) return pass(`no fault up to round ${round}, where the test stopped (--full plays on)`);
  const lastRound = trial.isKeptGoing ? subject.game.longGame?.lastRound(seat) : undefined;
  if (lastRound !== undefined && round >= lastRound)
    return pass(
      `no fault up to round ${round}, the bot's last${trial.hasSkipped ? "; rounds were skipped" : ""}`,
    );
  if (lastRound !== undefined && result.winner !== seat)
    return fail(result.reason, `Only the bot's own move can lose this game. ${howToRepeat(trial, subject)}`);
  const outcome = result.winner === null ? "drew with" : result.winner === seat ? "beat" : "lost to";
  return pass(`${outcome} ${opponent?.text ?? "itself"} ${inRound(round)}`);
}

/** "Fit to upload" needs a game's end, and says which rounds were not seen. */
export function checkRounds(trials: readonly Trial[], { game }: Subject): Finding {
  if (trials.some(({ report }) => report.fault)) return skip("a fault ended the games");
  const latest = Math.max(...trials.map(({ round }) => round));
  const longGame = longGameOf(game);
  const isCut = ({ seat, round, isFinished }: Trial): boolean =>
    longGame ? round < longGame.lastRound(seat) : !isFinished;
  const cut = trials.find((trial) => trial.isLong && isCut(trial));
  if (cut) {
    const mend = cut.isFinished
      ? "The long game ended early. Play other long games with npm run judge."
      : "Play to the end, which takes longer: npm run smoke -- --full";
    return { ...warn(`the long game got only to round ${cut.round}`, mend), isUnfinished: true };
  }
  if (!longGame) {
    const unseen = `rounds after ${latest}, if this game can last longer`;
    return { ...pass(`up to ${latest}, the end of the longest game played`), unseen };
  }
  if (!trials.some(({ hasSkipped }) => hasSkipped)) return pass(`all, up to ${latest}`);
  const unseen = "the rounds that the long game skipped to save time; --full gives it more";
  return { ...pass(`early, middle and late ones, up to ${latest}`), unseen };
}
