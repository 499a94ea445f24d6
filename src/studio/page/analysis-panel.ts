/** The analysis in the side panel: each side's worst turns, and the verdict on the turn on show. */
import { type ComponentChild, type ComponentChildren, h } from "preact";
import { useMemo } from "preact/hooks";
import { seatName } from "../../games/view/game-view.ts";
import { fill, type Label } from "../../games/view/language.ts";
import type { PlayedTurn } from "../../games/view/turn-review.ts";
import {
  type Analysis,
  type Line,
  leftUndone,
  percent,
  type RatedTurn,
  turnAt,
  unshared,
  worstTurns,
} from "./analysis.ts";
import { savedTest } from "./analysis-saved-test.ts";
import { ANALYSIS_WORDS as SAY } from "./analysis-words.ts";
import { download } from "./files.ts";
import { firstOf, type Screen, section } from "./parts.ts";
import type { PlanChoice } from "./plan-list.ts";

const SHOWN_FAILURES = 4;

interface AnalysisProps {
  readonly screen: Screen;
  readonly analysis: Analysis;
  readonly choice: PlanChoice;
}

/** The turn on show. */
interface TurnProps extends AnalysisProps {
  readonly turn: RatedTurn;
  readonly start: PlayedTurn;
}

function turnButton({ screen, analysis }: AnalysisProps, turn: RatedTurn, mark: string): ComponentChild {
  const { playback, words } = screen;
  const isCurrent = turnAt(analysis, playback.step) === turn;
  const onClick = (): void => playback.go(turn.step);
  return h("button", { "aria-current": isCurrent, onClick }, words.round(turn.round), h("b", {}, mark));
}

function worstOf(props: AnalysisProps, seat: number): ComponentChild {
  const { names, language } = props.screen;
  const turns = worstTurns(props.analysis, seat).map((turn) =>
    turnButton(props, turn, `−${percent(turn.loss)}`),
  );
  const list = turns.length > 0 ? turns : h("p", {}, SAY.noBadTurn[language]);
  return h("div", { title: SAY.lossKey[language] }, seatName(seat, names[seat]), list);
}

function failures(props: AnalysisProps): ComponentChild {
  const { screen, analysis } = props;
  const failed = analysis.turns.filter(({ fault }) => fault !== undefined);
  if (failed.length === 0) return undefined;
  const title = fill(SAY.failures, { bot: analysis.bot ?? "" })[screen.language];
  return section(
    "failures",
    title,
    firstOf(screen, failed, SHOWN_FAILURES, (turn) => turnButton(props, turn, "⚠")),
  );
}

/** What is in `others` too is dimmed, so that the difference stands out. */
function operations(
  { words }: Screen,
  lines: readonly string[],
  others: readonly string[] = [],
): ComponentChildren {
  if (lines.length === 0) return h("span", {}, words.nothing);
  const isOwn = unshared(lines, others);
  return lines.map((text, index) =>
    h("span", { class: isOwn[index] ? undefined : "shared", "data-order": index + 1 }, text),
  );
}

/** For a turn that has no operation of its own to show. */
function missing({ screen, turn }: TurnProps, shown: Line, lines: readonly string[]): ComponentChild {
  if (lines.length === 0) return undefined;
  const title = (shown === turn.preferred ? SAY.without : SAY.leftUndone)[screen.language];
  return h(
    "div",
    { class: "undone" },
    h("small", {}, title),
    lines.map((text) => h("span", {}, text)),
  );
}

function failure({ book, language }: Screen, bot: string, fault: string): ComponentChild {
  const [cause, ...rest] = fault.split("\n");
  const text = [book.say(cause, language), ...rest].join("\n");
  return h("div", { class: "fault" }, fill(SAY.failsHere, { bot })[language], h("pre", {}, text));
}

/** A click draws the turn and its reply on the board, and unfolds them. */
function line(props: TurnProps, title: Label, shown: Line): ComponentChild {
  const { screen, choice, turn, start } = props;
  const { language } = screen;
  const { steps, chance, reply } = shown;
  const { step, played, preferred, isSame } = turn;
  const lines = start.read(steps, language);
  const others = isSame ? [] : start.read((shown === preferred ? played : preferred).steps, language);
  const undone = leftUndone(lines, others);
  const isReordered = undone.length === 0 && !unshared(lines, others).includes(true);
  const isDrawn = steps === choice.drawn;
  const replyLines = isDrawn && reply && start.readReply(steps, reply, language);
  return h(
    "button",
    { class: "line", "aria-pressed": isDrawn, onClick: () => choice.show(step, steps, reply) },
    h(
      "strong",
      {},
      h("bdi", {}, title[language]),
      h("b", { title: SAY.afterKey[language] }, percent(chance)),
    ),
    h("div", {}, operations(screen, lines, isReordered ? [] : others)),
    missing(props, shown, undone),
    replyLines &&
      h(
        "div",
        { class: "reply" },
        h("small", {}, SAY.expectedReply[language]),
        operations(screen, replyLines),
      ),
  );
}

function saveButton({ screen: { language }, analysis, turn, start }: TurnProps): ComponentChildren {
  const onClick = (): void => {
    for (const [name, text] of Object.entries(savedTest(start, turn))) download(name, text);
  };
  const { bot } = analysis;
  const isMended = !turn.repeat && turn.fault === undefined && worstTurns(analysis, turn.seat).includes(turn);
  return [
    h("button", { class: "action", title: SAY.saveTestKey[language], onClick }, SAY.saveTest[language]),
    bot !== undefined && isMended && h("p", { class: "mended" }, fill(SAY.isMended, { bot })[language]),
  ];
}

function verdict(props: TurnProps): ComponentChild {
  const { screen, analysis, turn } = props;
  const { language, names } = screen;
  const { seat, loss, played, preferred, own, fault, isSame, isForfeit } = turn;
  const bot = analysis.bot ?? "";
  const cost = `${SAY.cost[language]} ${percent(loss)}`;
  return section(
    "verdict",
    [seatName(seat, names[seat]), loss > 0 && h("b", { class: "loss", title: SAY.lossKey[language] }, cost)],
    fault !== undefined && failure(screen, bot, fault),
    (loss > 0 || fault !== undefined) && saveButton(props),
    !isSame && line(props, isForfeit ? SAY.forfeit : SAY.played, played),
    line(props, isSame ? SAY.agrees : loss > 0 ? SAY.better : SAY.noBetter, preferred),
    own && line(props, fill(SAY.playsNow, { bot }), own),
  );
}

export function AnalysisPanel(props: AnalysisProps): ComponentChild {
  const { playback, language, names } = props.screen;
  const { recording } = playback;
  const starts = useMemo(() => recording.review?.turns() ?? [], [recording]);
  const turn = turnAt(props.analysis, playback.step);
  const start = starts.find(({ step, seat }) => step === turn?.step && seat === turn.seat);
  return h(
    "div",
    { class: "analysis" },
    section("worst", SAY.worstTurns[language], ...names.map((_, seat) => worstOf(props, seat))),
    failures(props),
    turn && start && verdict({ ...props, turn, start }),
  );
}
