import { h, render } from "preact";
import type { PlayView } from "../../../games/view/play-view.ts";
import { handleKey } from "../../page/controls.ts";
import { phraseBookOf } from "../../page/phrases.ts";
import type { Report } from "./messages.ts";
import { PlayScreen } from "./play-screen.ts";
import { PlayState } from "./play-state.ts";

function handlePlayKey(state: PlayState, event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, altKey, repeat, target } = event;
  if (state.dialog && state.shown && key === "Escape") state.change({ dialog: undefined });
  if (state.dialog || !state.shown || (target as Element).matches("input")) return;
  const isPlain = !ctrlKey && !metaKey && !altKey;
  // A button that was reached with Tab keeps its Enter.
  const endsTurn = key === "Enter" && !repeat && !(target as Element).matches("button, select");
  if (key.toLowerCase() === "z") state.undo();
  else if (isPlain && key.toLowerCase() === "h") state.askHint();
  else if (isPlain && endsTurn) state.endTurn();
  else handleKey(state.shown.playback, event);
}

export function startPage(playView: PlayView): void {
  const book = phraseBookOf([playView.view]);
  const socket = new WebSocket(`ws://${location.host}${location.pathname}`);
  const draw = (): void =>
    render(state.report && h(PlayScreen, { state, report: state.report, book }), document.body);
  const state: PlayState = new PlayState(playView, (request) => socket.send(JSON.stringify(request)), draw);
  document.body.replaceChildren();
  socket.addEventListener("message", ({ data }) => {
    const report: Report = JSON.parse(data);
    if (report.kind === "reload") location.reload();
    else state.hear(report);
  });
  socket.addEventListener("close", () => state.change({ isConnected: false, dialog: undefined }));
  addEventListener("keydown", (event) => handlePlayKey(state, event));
  // A clicked button must not keep the focus, or Enter would press it again in place of ending the turn.
  addEventListener(
    "click",
    ({ detail, target }) => detail > 0 && (target as Element).closest("button")?.blur(),
  );
}
