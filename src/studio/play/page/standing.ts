/** Says how the game stands: whose turn it is, or how it ended. */
import { type ComponentChild, h } from "preact";
import type { Ending } from "../../../games/view/game-view.ts";
import { section } from "../../page/parts.ts";
import type { Playback } from "../../page/playback.ts";
import { WORDS } from "../../page/words.ts";
import type { Context } from "./context.ts";

function headline({ state, report, words }: Context, { step, lastStep, isPlaying }: Playback): string {
  if (state.canAct) return words.yourTurn;
  if (!state.isLive) return report.seat === undefined ? words.pickStep : "";
  return step === lastStep || isPlaying ? words.botsTurn(report.opponent) : words.lookingBack;
}

export function caption(context: Context, playback: Playback): ComponentChild {
  const { state, language } = context;
  return h(
    "div",
    { class: state.canAct ? `caption yours seat${context.report.seat}` : "caption" },
    h("h2", {}, WORDS[language].round(playback.round)),
    h(
      "p",
      {},
      h("b", { role: "status" }, headline(context, playback)),
      h("span", {}, playback.recording.caption(playback.step, language)),
    ),
  );
}

/** `ending` is what the replay says. It is missing if the game ended before its first round. */
export function result({ report, words, book, language }: Context, ending?: Ending): ComponentChild {
  const { end, seat } = report;
  if (!end) return undefined;
  const reason = ending && !ending.isForfeit ? ending.reason : end.reason;
  return h(
    "div",
    { class: "ending" },
    h("div", {}, end.winner === seat ? words.won : words.lost, h("b", {}, ending?.scores?.join(" : "))),
    h("p", {}, end.hasResigned ? words.resigned : book.say(reason, language)),
  );
}

/** Where the finished game is, and why the bot failed if it did. */
export function aftermath({ report: { end }, words }: Context): ComponentChild {
  return [
    end?.lastWords && section("trouble", words.lastWords, h("pre", {}, end.lastWords)),
    end?.savedAs && section("saved", words.savedAs, h("code", {}, end.savedAs)),
  ];
}
