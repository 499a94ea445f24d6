/** What stands above the board at every size: the header, the notices, and the round with its caption. */
import { type ComponentChild, type ComponentChildren, h } from "preact";
import { useState } from "preact/hooks";
import { type Ending, type PositionWriter, seatName } from "../../games/view/game-view.ts";
import { textIn } from "../../games/view/language.ts";
import type { Mind } from "../../judger/mind.ts";
import { download } from "./files.ts";
import type { OpenGame } from "./open-game.ts";
import { notice, type Screen, stepCaption } from "./parts.ts";

function troubleButton({ playback, words }: Screen, steps: readonly number[]): ComponentChild {
  const onClick = (): void => playback.go(steps.find((step) => step > playback.step) ?? steps[0]);
  return h(
    "button",
    { class: "action trouble", title: words.nextTrouble, onClick },
    words.trouble(steps.length),
  );
}

function saveButton({ playback, words }: Screen, positions: PositionWriter): ComponentChild {
  const { step, round } = playback;
  const done = step - playback.firstStepOf(round);
  const name = `round-${round}${done > 0 ? `-step-${done}` : ""}.position.json`;
  const disabled = !positions.isOpen(step);
  const onClick = (): void => download(name, positions.text(step));
  const title = disabled ? words.gameOver : undefined;
  return h("button", { class: "action", disabled, title, onClick }, words.savePosition);
}

export function header(
  screen: Screen,
  { view, files, recording }: OpenGame,
  troubledSteps: readonly number[],
  actions: ComponentChildren,
): ComponentChild {
  const { name } = files.replay;
  return h(
    "header",
    {},
    h("h1", {}, view.title[screen.language]),
    h("div", { class: "versus" }, ...screen.names.map((each, seat) => seatName(seat, each))),
    h("bdi", { class: "file", title: name }, name),
    h(
      "nav",
      {},
      troubledSteps.length > 0 && troubleButton(screen, troubledSteps),
      recording.positions && saveButton(screen, recording.positions),
      actions,
    ),
  );
}

/** What is wrong with the game's files, until it is dismissed. */
export function Notices({ screen, game }: { screen: Screen; game: OpenGame }): ComponentChildren {
  const { playback, words, book, language } = screen;
  const [dismissed, setDismissed] = useState<readonly number[]>([]);
  const contents: ComponentChildren[] = game.recording.notices.map(({ text, step }) => [
    book.say(text, language),
    step !== undefined && h("button", { onClick: () => playback.go(step) }, words.show),
  ]);
  const standIn = game.files.analysis?.notice;
  if (standIn) contents.unshift(book.say(standIn, language));
  if (game.mindFault) contents.unshift(`${words.mindLeftOut} ${textIn(game.mindFault, language)}`);
  return contents.map(
    (content, index) =>
      !dismissed.includes(index) && notice(words, () => setDismissed([...dismissed, index]), content),
  );
}

function verdict({ names, words }: Screen, { winner, scores }: Ending): ComponentChildren {
  if (names.length === 1) return [words.score, h("b", {}, scores?.[0])];
  const who = winner === null ? words.draw : [seatName(winner, names[winner]), words.wins];
  return [who, h("b", {}, scores?.join(" : "))];
}

export function ending(screen: Screen, result: Ending, mind: Mind | undefined): ComponentChild {
  const reasons =
    result.isForfeit && mind && mind.reason !== result.reason
      ? [mind.reason, result.reason]
      : [result.reason];
  return h(
    "div",
    { class: "ending" },
    h("div", {}, verdict(screen, result)),
    reasons.map((reason) => h("p", {}, screen.book.say(reason, screen.language))),
  );
}

export function status(screen: Screen, mind: Mind | undefined, isOpening: boolean): ComponentChild {
  const { recording, round, step, lastStep } = screen.playback;
  return h(
    "div",
    { class: "now" },
    h(
      "div",
      { class: "caption" },
      h("h2", {}, screen.words.round(round)),
      h("p", {}, isOpening && h("b", { class: "opening" }, screen.words.opening), stepCaption(screen, step)),
    ),
    step === lastStep && recording.ending && ending(screen, recording.ending, mind),
  );
}
