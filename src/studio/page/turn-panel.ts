/** The side panel: the round's operations, and what each bot logged, weighed and got wrong. */
import { type ComponentChild, h } from "preact";
import { seatName } from "../../games/view/game-view.ts";
import type { MindTurn } from "../../judger/mind.ts";
import type { Analysis } from "./analysis.ts";
import { AnalysisPanel } from "./analysis-panel.ts";
import { Fold, firstOf, type Screen, section, stepCaption } from "./parts.ts";
import { type PlanChoice, planList } from "./plan-list.ts";
import type { NoteOf, Thought } from "./thoughts.ts";

const SHOWN_STEPS = 30;
const SHOWN_ERRORS = 8;
const SHOWN_SEARCHES = 4;
const SHOWN_LOG_LENGTH = 3000;

/** The steps from `first` to `last`, as buttons. */
export function stepList(screen: Screen, first: number, last: number): ComponentChild {
  const { playback } = screen;
  const item = (step: number): ComponentChild =>
    h(
      "button",
      { "aria-current": step === playback.step, onClick: () => playback.go(step) },
      stepCaption(screen, step),
    );
  const steps = Array.from({ length: last + 1 - first }, (_, index) => first + index);
  return h("div", { class: "steps" }, firstOf(screen, steps, SHOWN_STEPS, item));
}

export function turnSteps(screen: Screen, round: number = screen.playback.round): ComponentChild {
  const { playback } = screen;
  const [first, end] = [round, round + 1].map((each) => playback.firstStepOf(each));
  // Where each step is a move, the one that ends the round leads to the next round's first step.
  return stepList(screen, first, playback.recording.seatAt ? Math.min(end, playback.lastStep) : end - 1);
}

function error({ book, language }: Screen, reason: string, count: number, code: string): ComponentChild {
  return h("p", {}, count > 1 && h("b", {}, `${count}× `), book.say(reason, language), h("code", {}, code));
}

function refusalList(screen: Screen, { refused, refusals = [] }: MindTurn): ComponentChild {
  if (!refused) return undefined;
  const items = firstOf(screen, refusals, SHOWN_ERRORS, ({ reason, count, message }) =>
    error(screen, reason, count, message),
  );
  return section("trouble", screen.words.refused(refused), items);
}

function rescue({ book, language }: Screen, { message }: NoteOf<"rescue">): ComponentChild {
  const [sentence, ...stack] = message.split("\n");
  return h("pre", {}, [book.say(sentence, language), ...stack].join("\n"));
}

function troubles(
  screen: Screen,
  { seat, fault, rescues, illegals, badCells, turns }: Thought,
): ComponentChild[] {
  const { words, book, language } = screen;
  const list = <Item>(
    title: string,
    items: readonly Item[],
    show: (item: Item) => ComponentChild,
  ): ComponentChild =>
    items.length > 0 && section("trouble", title, firstOf(screen, items, SHOWN_ERRORS, show));
  return [
    fault && section("trouble", words.forfeited, h("p", {}, book.say(`bot ${seat} ${fault}`, language))),
    list(words.rescued, rescues, (note) => rescue(screen, note)),
    turns.map((turn) => refusalList(screen, turn)),
    list(words.illegal, illegals, ({ reason, count, action, place }) =>
      error(screen, reason, count, `${book.say(action, language)}\n${place}`),
    ),
    list(words.badCells, badCells, (cell) => h("pre", {}, String(JSON.stringify(cell)))),
  ];
}

function logSection({ playback, words }: Screen, { log, isLogFull }: Thought): ComponentChild {
  if (log === "" && !isLogFull) return undefined;
  const content = (isOpen: boolean): ComponentChild =>
    log !== "" && h("pre", {}, isOpen ? log : log.slice(0, SHOWN_LOG_LENGTH));
  return section(
    "log",
    words.log,
    log.length > SHOWN_LOG_LENGTH
      ? h(Fold, { key: playback.round, more: words.wholeLog, content })
      : content(true),
    isLogFull && h("p", { class: "full" }, words.logFull),
  );
}

function thoughtPanel(screen: Screen, thought: Thought, choice: PlanChoice): ComponentChild {
  const { seat, turns, searches } = thought;
  const timed = turns.filter(({ round }) => round >= 0);
  const ms = timed.length > 0 ? timed.reduce((sum, turn) => sum + turn.ms, 0) : turns.at(-1)?.ms;
  const time =
    ms !== undefined &&
    h("span", { class: "time" }, screen.words.time(ms < 10 ? Number(ms.toFixed(1)) : Math.round(ms)));
  return h(
    "div",
    { class: `thought seat${seat}` },
    h("header", {}, seatName(seat, screen.names[seat]), time),
    troubles(screen, thought),
    firstOf(screen, searches, SHOWN_SEARCHES, (search) => planList(screen, search, choice)),
    logSection(screen, thought),
  );
}

/** `thoughts` are missing without a mind file. */
export function turnPanel(
  screen: Screen,
  thoughts: readonly Thought[] | undefined,
  choice: PlanChoice,
  analysis?: Analysis,
): ComponentChild {
  return h(
    "aside",
    { class: "turn" },
    analysis && h(AnalysisPanel, { screen, analysis, choice }),
    turnSteps(screen),
    thoughts?.map((thought) => thoughtPanel(screen, thought, choice)) ??
      (!analysis && h("p", { class: "hint" }, screen.words.noMind)),
  );
}
