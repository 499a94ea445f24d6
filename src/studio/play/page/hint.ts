/** A hint as the person follows it: what is still to do is drawn on the board, and listed beside it. */
import { type ComponentChild, h } from "preact";
import type { Plan } from "../../../games/view/game-view.ts";
import { percent } from "../../page/analysis.ts";
import { section } from "../../page/parts.ts";
import type { Playback } from "../../page/playback.ts";
import { WORDS } from "../../page/words.ts";
import { button, type Context, message } from "./context.ts";

export interface HintParts {
  readonly plan?: Plan;
  readonly panel?: ComponentChild;
}

export function hintParts(context: Context, playback: Playback): HintParts {
  const { state, words, language } = context;
  const { hint } = state;
  const reader = playback.recording.plans;
  if (!hint || !reader) return {};
  const { start, answer } = hint;
  const done = playback.step - start;
  const log = answer?.log && section("log", WORDS[language].log, h("pre", {}, answer.log));
  if (!answer?.steps) {
    if (done > 0) return {};
    if (!answer) return { panel: section("advice waiting", words.hint, h("p", {}, words.thinking)) };
    const why = answer.fault !== state.compileErrors && message(context, answer.fault ?? "");
    return { panel: [section("advice trouble", words.noHint, why), log] };
  }
  if (reader.read(start, answer.steps, language).playedCount < done) return {};

  const plan = answer.steps.slice(done);
  const { lines } = reader.read(playback.step, plan, language);
  const title = [
    words.hintBy(answer.adviser ?? words.defaultBot),
    answer.chance !== undefined && h("small", {}, words.chance(percent(answer.chance))),
  ];
  const list =
    lines.length > 0 ? h("ol", {}, ...lines.map((line) => h("li", {}, line))) : h("p", {}, words.onlyEnd);
  const play =
    state.canAct &&
    lines.length > 0 &&
    button(context, "playPlan", () => state.act(plan.slice(0, lines.length)));
  return { plan, panel: [section("advice", title, list, play), log] };
}
