import { type ComponentChild, h } from "preact";
import { useState } from "preact/hooks";
import type { Seat } from "../../../game.ts";
import { button, type Context } from "./context.ts";

/** The dialog in which a person chooses a deck and a seat. It is always mounted, and so remembers the deck. */
export function NewGame({ context }: { context: Context }): ComponentChild {
  const { state, report, words, language } = context;
  const { dialog, playView, isStarting } = state;
  const [deck, onChange] = useState(playView.defaultDeck);
  if (!dialog) return undefined;

  const { from } = dialog;
  const seatButton = (seat: Seat, label: string): ComponentChild =>
    h(
      "button",
      { class: `seat seat${seat}`, disabled: isStarting, onClick: () => state.start(seat, deck) },
      label,
    );
  const seats = from
    ? [seatButton(from.mover, words.ownSide), seatButton((1 - from.mover) as Seat, words.otherSide)]
    : [seatButton(0, words.first), seatButton(1, words.second)];
  const close = (): void => state.change({ dialog: undefined });
  const note = isStarting ? words.starting : state.isLive && words.givesUp;
  return h(
    "div",
    { class: "backdrop" },
    h(
      "div",
      { class: "new-game", role: "dialog" },
      h(
        "h2",
        {},
        h("span", {}, words.against(report.opponent)),
        state.shown && button(context, "cancel", close),
      ),
      !from && h(playView.DeckChooser, { deck, data: report.setup.data, language, onChange }),
      h("div", { class: "seats" }, seats),
      note && h("p", { role: "status" }, note),
    ),
  );
}
