/** Says how the game stands: whose turn it is, or how it ended. */
import { type ComponentChild, h } from "preact";
import type { Ending } from "../../../games/view/game-view.ts";
import { section } from "../../page/parts.ts";
import type { Playback } from "../../page/playback.ts";
import { WORDS } from "../../page/words.ts";
import { type Context, message } from "./context.ts";
import type { GameEnd } from "./messages.ts";

function headline({ state, report, words }: Context): string {
  if (state.canAct) return words.yourTurn;
  if (!state.isLive) return report.seat === undefined ? words.pickStep : "";
  return state.isInGame ? words.botsTurn(report.opponent) : words.lookingBack;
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
      h("b", { role: "status" }, headline(context)),
      h("span", {}, playback.recording.caption(playback.step, language)),
    ),
  );
}

function reasonText({ words, book, language }: Context, end: GameEnd, seat: number, ending?: Ending): string {
  if (end.isBroken) return end.reason;
  if (end.hasResigned) return words.resigned;
  if (end.botFault) return words.botFailed(end.botFault.round, book.say(end.botFault.message, language));
  const told = ending && !ending.isForfeit ? (ending.reasonFor?.(seat) ?? ending.reason) : end.reason;
  return book.say(told, language);
}

/** `ending` is what the replay says. It is missing if the game ended before its first round. */
export function result(context: Context, ending?: Ending): ComponentChild {
  const { words, report } = context;
  const { end, seat = 0 } = report;
  if (!end) return undefined;
  const { winner, scores } = end;
  const ownFirst = [scores[seat], ...scores.filter((_, other) => other !== seat)];
  const notWon = end.isBroken ? words.broken : winner === null && !end.hasResigned ? words.drawn : words.lost;
  return h(
    "div",
    { class: "ending" },
    h("div", {}, winner === seat ? words.won : notWon, h("b", {}, ownFirst.join(" : "))),
    h("p", {}, reasonText(context, end, seat, ending)),
  );
}

/** What went wrong with the bot, and where the finished game is. */
export function aftermath(context: Context): ComponentChild {
  const { state, report, words, language } = context;
  const { botFault, savedAs } = report.end ?? {};
  return [
    state.rescue && section("trouble", WORDS[language].rescued, message(context, state.rescue)),
    botFault?.lastWords && section("trouble", words.lastWords, h("pre", {}, botFault.lastWords)),
    savedAs && section("saved", words.savedAs, h("code", {}, savedAs)),
  ];
}
