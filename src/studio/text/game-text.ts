/** A game as plain text, to paste to a team-mate or a coding assistant. */
import { InputError } from "../../game.ts";
import { LOGIC_GAME } from "../../games/index.ts";
import type { Ending, Recording } from "../../games/view/game-view.ts";
import { textIn } from "../../games/view/language.ts";
import { printable } from "../../system/terminal.ts";
import type { OpenGame } from "../page/open-game.ts";
import { scoreText } from "../page/plan-list.ts";
import { firstStepOf } from "../page/playback.ts";
import { type Thought, Thoughts } from "../page/thoughts.ts";
import { WORDS } from "../page/words.ts";
import { indent, seatText } from "./turn-text.ts";

const SHOWN_PLANS = 5;

export function resultText(ending: Ending | undefined, names?: readonly string[]): string {
  if (!ending) return "cut off";
  const scores = ending.scores ? `, ${ending.scores.join(" : ")}` : "";
  return (ending.winner === null ? "a draw" : `${seatText(ending.winner, names)} wins`) + scores;
}

export const namesOf = ({ mind }: OpenGame): string[] | undefined => mind?.bots.map(({ name }) => name);

/** What went wrong for a bot in a round. */
function troubles({ fault, rescues, illegals, turns }: Thought): string[] {
  return [
    ...(fault === undefined ? [] : [fault]),
    ...rescues.map(({ message }) => message),
    ...illegals.map(({ action, reason, place }) => `tried ${action} at ${place}: ${reason}`),
    ...turns.flatMap(({ refusals = [] }) =>
      refusals.map(({ message, reason }) => `refused ${message}: ${reason}`),
    ),
  ];
}

/** What a bot weighed and printed in a round that begins at `first`. */
function reasoning({ plans: reader }: Recording, first: number, { searches, log }: Thought): string[] {
  const weighed = searches.flatMap((search) => {
    const { after, plans } = search;
    if (!reader || plans.length === 0) return [];
    const start = after === undefined ? reader.findStart(first, plans[0].steps) : first + after;
    return plans.slice(0, SHOWN_PLANS).map(({ steps }, index) => {
      const lines = reader.read(start, steps, "en").lines.join("; ") || "nothing";
      return `plan ${index + 1} (${scoreText(search, index, WORDS.en)}): ${lines}`;
    });
  });
  return log === "" ? weighed : [...weighed, `log:\n${indent(log.trimEnd())}`];
}

/** A logic's game without rules has no board and no moves, only messages. */
const hasOnlyMessages = ({ view, recording }: OpenGame): boolean =>
  view.name === LOGIC_GAME && !recording.review;

function roundText(game: OpenGame, thoughts: Thoughts, round: number, isWhole: boolean): string {
  const { recording } = game;
  const [first, end] = [round, round + 1].map((each) => firstStepOf(recording, each));
  const lines: string[] = [];
  if (hasOnlyMessages(game)) {
    for (let step = first; step < end; step++) lines.push(recording.boardText?.(step) ?? "");
  } else {
    // A step's caption tells what led to it.
    for (let step = first + 1; step <= Math.min(end, recording.stepCount - 1); step++) {
      const seat = recording.seatAt?.(step);
      lines.push(`${seat === undefined ? "" : `bot ${seat}: `}${recording.caption(step, "en")}`);
    }
  }
  for (const thought of thoughts.inRound(round)) {
    const notes = [...troubles(thought), ...(isWhole ? reasoning(recording, first, thought) : [])];
    if (notes.length > 0) lines.push(`${seatText(thought.seat, namesOf(game))}:`, indent(notes.join("\n")));
  }
  return lines.length === 0 ? "" : `Round ${round}\n${indent(lines.join("\n"))}`;
}

/** Every move and the last board, or one round with its board, the bots' plans and their logs. */
export function gameText(game: OpenGame, round?: number): string {
  const { recording, mind, files, view } = game;
  const { ending, stepCount } = recording;
  const thoughts = new Thoughts(mind, recording);
  const rounds = [...new Set(Array.from({ length: stepCount }, (_, step) => recording.roundAt(step)))];
  if (round !== undefined && !rounds.includes(round))
    throw new InputError(
      `${files.replay.name} has no round ${round}. Its rounds go from ${rounds[0]} to ${rounds.at(-1)}.`,
    );
  const board = (step: number): string | undefined =>
    hasOnlyMessages(game) ? undefined : recording.boardText?.(step);
  const names = namesOf(game);
  const heading = [
    `${files.replay.name} (${view.title.en}): ${resultText(ending, names)}`,
    ending && `  ${mind?.reason ?? textIn(ending.reason, "en")}`,
    names && `  ${names.map((_, seat) => seatText(seat, names)).join(", ")}`,
  ];
  const body =
    round === undefined
      ? [
          rounds
            .map((each) => roundText(game, thoughts, each, false))
            .join("\n")
            .trimEnd(),
          board(stepCount - 1),
        ]
      : [board(firstStepOf(recording, round)), roundText(game, thoughts, round, true)];
  return printable([heading.filter(Boolean).join("\n"), ...body].filter(Boolean).join("\n\n"));
}
