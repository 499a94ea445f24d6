import { type ComponentChild, h } from "preact";
import { useState } from "preact/hooks";
import { textIn } from "../../../games/view/language.ts";
import { button, type Context } from "./context.ts";

export function helpText({ state, language }: Context): ComponentChild[] {
  return state.playView.help.map((paragraph) => h("p", {}, textIn(paragraph, language)));
}

function seatLabel({ state, words }: Context, seat: number): string {
  const { seatCount } = state.playView;
  const mover = state.dialog?.from?.mover;
  if (seatCount === 1) return words.begin;
  if (seat === mover) return words.ownSide;
  if (seatCount > 2) return words.seat(seat);
  return mover === undefined ? [words.first, words.second][seat] : words.otherSide;
}

interface DialogProps {
  readonly context: Context;
  readonly choice: string;
  onChoice(choice: string): void;
}

function Dialog({ context, choice, onChoice }: DialogProps): ComponentChild {
  const { state, report, words, language } = context;
  const { dialog, playView, isStarting, data } = state;
  const { pregame, seatCount, help } = playView;
  const [isWhole, setWhole] = useState(true);
  const onChange = (changed: string | undefined): void => {
    setWhole(changed !== undefined);
    if (changed !== undefined) onChoice(changed);
  };
  const seatButton = (_: unknown, index: number): ComponentChild => {
    const seat = (index + (dialog?.from?.mover ?? 0)) % seatCount;
    const onClick = (): void => state.start(seat, choice);
    return h(
      "button",
      { class: `seat seat${seat}`, disabled: isStarting || !isWhole, onClick },
      seatLabel(context, seat),
    );
  };
  const close = (): void => state.change({ dialog: undefined });
  const note = isStarting ? words.starting : state.isLive && words.givesUp;
  const isFirstGame = report.seat === undefined;
  return h(
    "div",
    { class: "new-game", role: "dialog" },
    h(
      "h2",
      {},
      h("span", {}, words.against(report.opponent)),
      state.shown && button(context, "cancel", close),
    ),
    isFirstGame && help.length > 0 && h("div", { class: "help" }, helpText(context)),
    pregame && !dialog?.from && h(pregame.Chooser, { choice, data, language, onChange }),
    h("div", { class: "seats" }, Array.from({ length: seatCount }, seatButton)),
    note && h("p", { role: "status" }, note),
  );
}

/** The dialog in which a person takes a seat. It is always mounted, and so remembers what was chosen. */
export function NewGame({ context }: { context: Context }): ComponentChild {
  const { dialog, playView } = context.state;
  const [choice, onChoice] = useState(playView.pregame?.defaultChoice ?? "");
  return dialog && h("div", { class: "backdrop" }, h(Dialog, { context, choice, onChoice }));
}
