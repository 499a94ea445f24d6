/** The analysis in the side panel: each side's worst turns, and the verdict on the turn on show. */
import { type ComponentChild, type ComponentChildren, h } from "preact";
import type { Seat } from "../../game.ts";
import { seatName } from "../../games/view/game-view.ts";
import { fingerprint } from "../../judger/mind.ts";
import { type Analysis, type Line, percent, type RatedTurn, worstTurns } from "./analysis.ts";
import { download } from "./files.ts";
import { type Screen, section } from "./parts.ts";
import { type PlanChoice, planLines } from "./plan-list.ts";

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

/** The button draws the turn on the board. */
function line({ screen, choice }: AnalysisProps, start: number, title: string, shown: Line): ComponentChild {
  const { playback, language, words } = screen;
  const { plans, review } = playback.recording;
  const { steps, chance, reply } = shown;
  const list = (lines: readonly string[] = []): ComponentChildren =>
    lines.length > 0 ? planLines(lines, []) : words.nothing;
  const reading = plans?.read(start, steps, language);
  return h(
    "div",
    { class: "line" },
    h(
      "button",
      { "aria-pressed": steps === choice.drawn, onClick: () => choice.toggle(start, steps) },
      h("strong", {}, h("bdi", {}, title), h("b", { title: words.afterKey }, percent(chance))),
      list(reading?.lines),
      reading?.hasIllegalRest && words.illegalRest,
    ),
    reply &&
      !reading?.hasIllegalRest &&
      h(
        "details",
        { open: steps === choice.drawn },
        h("summary", {}, words.expectedReply),
        list(review?.readReply(start, steps, reply, language)),
      ),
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
  const { step, seat, loss, played, preferred, isSame, isForfeit } = turn;
  const bot = analysis.bot ?? words.defaultBot;
  const cost = loss > 0 && h("b", { class: "loss", title: words.lossKey }, `${words.cost} ${percent(loss)}`);
  const title = [seatName(seat, names[seat]), cost];
  if (isSame) return section("verdict", title, line(props, step, words.agrees(bot), preferred));
  return section(
    "verdict",
    title,
    line(props, step, isForfeit ? words.forfeit : words.wasPlayed, played),
    line(props, step, loss > 0 ? words.prefers(bot) : words.findsNoBetter(bot), preferred),
    loss > 0 && saveButton(screen, turn),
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
