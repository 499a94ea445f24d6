/** The plans that a bot's search weighed: their scores, which was played, and which is drawn on the board. */
import { type ComponentChild, h } from "preact";
import { useState } from "preact/hooks";
import type { Plan, PlanReading } from "../../games/view/game-view.ts";
import { isDecided } from "../../search/scores.ts";
import { type Analysis, percent } from "./analysis.ts";
import { firstOf, type Screen, section } from "./parts.ts";
import type { Playback } from "./playback.ts";
import type { NoteOf, Thoughts } from "./thoughts.ts";
import type { Words } from "./words.ts";

const SHOWN_PLANS = 8;
const UNKNOWN = "–";

type Search = NoteOf<"plans">;

export interface PlanChoice {
  readonly drawn?: Plan;
  /** The answer that is expected to it. */
  readonly reply?: Plan;
  /** Goes to where the plan starts and draws it. */
  show(start: number, plan: Plan, reply?: Plan): void;
  /** The same, but the plan that is drawn is hidden. */
  toggle(start: number, plan: Plan): void;
}

interface Drawn {
  readonly steps?: Plan;
  readonly reply?: Plan;
}

/** The step from which a search in the round on show began. */
function startOf(playback: Playback, { after, plans }: Search): number {
  const first = playback.firstStepOf(playback.round);
  if (after !== undefined) return Math.min(first + after, playback.firstStepOf(playback.round + 1) - 1);
  return playback.recording.plans?.findStart(first, plans[0]?.steps ?? []) ?? first;
}

/** Until the user picks one, a paused game shows the best plan from its step: the analysis's, or a search's. */
export function usePlanChoice(playback: Playback, thoughts: Thoughts, analysis?: Analysis): PlanChoice {
  const [picked, pick] = useState<Drawn & { start: number }>();
  const bestHere = (): Drawn | undefined =>
    analysis?.turns.find(({ step }) => step === playback.step)?.preferred ??
    thoughts
      .inRound(playback.round)
      .flatMap(({ searches }) => searches)
      .find((search) => startOf(playback, search) === playback.step)?.plans[0];
  let drawn: Drawn | undefined;
  if (!playback.isPlaying) drawn = picked?.start === playback.step ? picked : bestHere();
  const show = (start: number, steps?: Plan, reply?: Plan): void => {
    pick({ start, steps, reply });
    playback.go(start);
  };
  return {
    drawn: drawn?.steps,
    reply: drawn?.reply,
    show,
    toggle: (start, plan) => show(start, plan === drawn?.steps ? undefined : plan),
  };
}

/** Says no more than the search knew. Alpha-beta proves only that the plans after the first are no better. */
export function scoreText({ depth, plans }: Search, index: number, words: Words): string {
  const { score, chance, exact = index === 0 } = plans[index];
  if (score === null) return UNKNOWN;
  if (depth === 0 && score === 0) return words.unrated;
  if (isDecided(score) && score < 0) return words.seesLoss;
  if (isDecided(score)) return exact ? words.seesWin : UNKNOWN;
  if (chance !== undefined) {
    const shown = percent(Math.min(chance, plans[0].chance ?? 1));
    // "<1%" is a bound already, and "at most more than 99%" says nothing.
    return exact || shown.startsWith("<") ? shown : shown.startsWith(">") ? UNKNOWN : `≤ ${shown}`;
  }
  const rounded = Number(Math.abs(score) < 0.1 ? score.toPrecision(2) : score.toFixed(2));
  return `${exact ? "" : "≤ "}${rounded > 0 ? "+" : ""}${rounded}`;
}

/** A bot sets out on its first plan. Others may share their first steps with it by chance. */
function remarks(
  { isPlayed, playedCount, hasIllegalRest }: PlanReading,
  isFirst: boolean,
  words: Words,
): ComponentChild {
  const played = isPlayed ? words.played : isFirst && playedCount > 0 && words.partlyPlayed(playedCount);
  const text = [played, hasIllegalRest && words.illegalRest].filter(Boolean).join(" · ");
  return text !== "" && h("small", { class: isPlayed ? "remark played" : "remark" }, text);
}

/** Folded to one line, a plan shows where it parts from the likest of those above it. */
function planLines(lines: readonly string[], above: readonly (readonly string[])[]): ComponentChild[] {
  const shared = (other: readonly string[]): number => {
    const index = lines.findIndex((line, at) => line !== other[at]);
    return index < 0 ? lines.length - 1 : index;
  };
  const parting = Math.max(0, ...above.map(shared));
  return lines.map((line, index) => {
    const isFolded = index < parting || index > parting + 1;
    return h("span", { class: isFolded ? "folded" : undefined, "data-order": index + 1 }, line);
  });
}

export function planList(screen: Screen, search: Search, choice: PlanChoice): ComponentChild {
  const { playback, language, words } = screen;
  const reader = playback.recording.plans;
  if (!reader || search.plans.length === 0) return undefined;
  const start = startOf(playback, search);
  const above: (readonly string[])[] = [];
  const item = ({ steps, chance }: Search["plans"][number], index: number): ComponentChild => {
    const reading = reader.read(start, steps, language);
    above[index] = reading.lines;
    const isEmpty = reading.lines.length === 0 && !reading.hasIllegalRest;
    const button = h(
      "button",
      { class: "plan", "aria-pressed": steps === choice.drawn, onClick: () => choice.toggle(start, steps) },
      h(
        "b",
        { title: chance === undefined ? words.scoreKey : words.chanceKey },
        scoreText(search, index, words),
      ),
      h("span", {}, isEmpty ? words.nothing : planLines(reading.lines, above.slice(0, index))),
    );
    return [button, remarks(reading, index === 0, words)];
  };
  const done = start - playback.firstStepOf(playback.round);
  const title = [
    done === 0 ? words.plans : words.plansAfter(done),
    h("small", {}, words.searched(search.depth, search.nodes)),
  ];
  return section(
    "plans",
    title,
    search.cause && h("p", { class: "cause" }, words.causes[search.cause]),
    firstOf(screen, search.plans, SHOWN_PLANS, item),
  );
}
