/** The analysis in the side panel: each side's worst turns, and the verdict on the turn on show. */
import { type ComponentChild, type ComponentChildren, h } from "preact";
import type { Seat } from "../../game.ts";
import { seatName } from "../../games/view/game-view.ts";
import { fingerprint } from "../../judger/mind.ts";
import { type Analysis, type Line, percent, type RatedTurn, worstTurns } from "./analysis.ts";
import { download } from "./files.ts";
import { type Screen, section } from "./parts.ts";
import type { PlanChoice } from "./plan-list.ts";

interface AnalysisProps {
  readonly screen: Screen;
  readonly analysis: Analysis;
  readonly choice: PlanChoice;
}

function worstOf({ screen, analysis }: AnalysisProps, seat: Seat): ComponentChild {
  const { playback, words, names } = screen;
  const turns = worstTurns(analysis, seat).map(({ round, step, loss }) =>
    h(
      "button",
      { "aria-current": round === playback.round, title: words.lossKey, onClick: () => playback.go(step) },
      words.round(round),
      h("b", {}, `−${percent(loss)}`),
    ),
  );
  const none = h("p", {}, words.noBadTurn);
  return h("div", {}, seatName(seat, names[seat]), turns.length > 0 ? turns : none);
}

/** What is in `others` too is dimmed, so that the difference stands out. */
function operations(
  { words }: Screen,
  lines: readonly string[],
  others: readonly string[] = [],
): ComponentChildren {
  if (lines.length === 0) return h("span", {}, words.nothing);
  return lines.map((text, index) =>
    h("span", { class: others.includes(text) ? "shared" : undefined, "data-order": index + 1 }, text),
  );
}

/** A click draws the turn on the board, and unfolds it with its reply. */
function line(
  { screen, choice }: AnalysisProps,
  turn: RatedTurn,
  title: string,
  shown: Line,
): ComponentChild {
  const { playback, language, words } = screen;
  const { plans, review } = playback.recording;
  if (!plans || !review) return undefined;
  const { step, played, preferred, isSame } = turn;
  const { steps, chance, reply } = shown;
  const { lines, hasIllegalRest } = plans.read(step, steps, language);
  const others = isSame
    ? []
    : plans.read(step, (shown === played ? preferred : played).steps, language).lines;
  const isDrawn = steps === choice.drawn;
  const replyLines = isDrawn && reply && !hasIllegalRest && review.readReply(step, steps, reply, language);
  return h(
    "button",
    { class: "line", "aria-pressed": isDrawn, onClick: () => choice.toggle(step, steps) },
    h("strong", {}, h("bdi", {}, title), h("b", { title: words.afterKey }, percent(chance))),
    h("div", {}, operations(screen, lines, others), hasIllegalRest && words.illegalRest),
    replyLines &&
      h("div", { class: "reply" }, h("small", {}, words.expectedReply), operations(screen, replyLines)),
  );
}

function saveButton({ playback, words }: Screen, { round, step, preferred }: RatedTurn): ComponentChild {
  const { positions, review } = playback.recording;
  if (!positions || !review) return undefined;
  const onClick = (): void => {
    const position = positions.text(step);
    // The test names its position's file, which a browser would rename if another game's had the same name.
    const stem = `round-${round}-${fingerprint(new TextEncoder().encode(position)).slice(-4)}`;
    download(`${stem}.position.json`, position);
    download(`${stem}.test.ts`, review.testText(step, `${stem}.position.json`, preferred.steps));
  };
  return h("button", { class: "action", title: words.saveTestKey, onClick }, words.saveTest);
}

function verdict(props: AnalysisProps, turn: RatedTurn): ComponentChild {
  const { screen, analysis } = props;
  const { words, names } = screen;
  const { seat, loss, played, preferred, isSame, isForfeit } = turn;
  const bot = (!preferred.isDefaultBots && analysis.bot) || words.defaultBot;
  const cost = loss > 0 && h("b", { class: "loss", title: words.lossKey }, `${words.cost} ${percent(loss)}`);
  const title = [seatName(seat, names[seat]), cost];
  if (isSame) return section("verdict", title, line(props, turn, words.agrees(bot), preferred));
  return section(
    "verdict",
    title,
    loss > 0 && saveButton(screen, turn),
    line(props, turn, isForfeit ? words.forfeit : words.wasPlayed, played),
    line(props, turn, loss > 0 ? words.prefers(bot) : words.findsNoBetter(bot), preferred),
  );
}

export function AnalysisPanel(props: AnalysisProps): ComponentChild {
  const { playback, words } = props.screen;
  const turn = props.analysis.turns.find(({ round }) => round === playback.round);
  return h(
    "div",
    { class: "analysis" },
    section("worst", words.worstTurns, worstOf(props, 0), worstOf(props, 1)),
    turn && verdict(props, turn),
  );
}
