import { button, html, svg } from "./dom.ts";
import { type Playback, SPEEDS } from "./playback.ts";
import type { Words } from "./words.ts";

interface Control {
  readonly name: keyof Words & ("first" | "last" | "play" | `previous${string}` | "nextStep" | "nextTurn");
  /** As `KeyboardEvent.key` spells it, and as people do. */
  readonly key: readonly [string, string];
  readonly icon: string;
  readonly act: (playback: Playback) => void;
}

const PLAY_ICON = "M8 5v14l11-7z";
const PAUSE_ICON = "M7 5h3v14H7zM14 5h3v14h-3z";

const CONTROLS: readonly Control[] = [
  { name: "first", key: ["Home", "Home"], icon: "M6 6v12M18 6l-7 6 7 6", act: (at) => at.go(0) },
  {
    name: "previousTurn",
    key: ["ArrowUp", "↑"],
    icon: "M11 6l-6 6 6 6M19 6l-6 6 6 6",
    act: (at) => at.previousTurn(),
  },
  { name: "previousStep", key: ["ArrowLeft", "←"], icon: "M15 6l-6 6 6 6", act: (at) => at.go(at.step - 1) },
  { name: "play", key: [" ", "Space"], icon: PLAY_ICON, act: (at) => at.toggle() },
  { name: "nextStep", key: ["ArrowRight", "→"], icon: "M9 6l6 6-6 6", act: (at) => at.go(at.step + 1) },
  {
    name: "nextTurn",
    key: ["ArrowDown", "↓"],
    icon: "M5 6l6 6-6 6M13 6l6 6-6 6",
    act: (at) => at.nextTurn(),
  },
  { name: "last", key: ["End", "End"], icon: "M18 6v12M6 6l7 6-7 6", act: (at) => at.go(at.lastStep) },
];

const SPEED_KEYS: Readonly<Record<string, number>> = { "-": -1, "+": 1, "=": 1 };

export function handleKey(playback: Playback, event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  // A list keeps its arrows, and a button that was reached with Tab keeps its space bar.
  const isTaken = target.matches("select") || (event.key === " " && target.matches("button"));
  if (event.ctrlKey || event.metaKey || event.altKey || isTaken) return;
  const control = CONTROLS.find(({ key }) => key[0] === event.key);
  const speed = SPEEDS[SPEEDS.indexOf(playback.speed) + SPEED_KEYS[event.key]];
  if (control) control.act(playback);
  else if (speed) playback.setSpeed(speed);
  else return;
  event.preventDefault();
}

/** The row of buttons, and the function that brings it up to date. */
export function controls(playback: Playback, words: Words): { element: HTMLElement; update(): void } {
  const buttons = CONTROLS.map(({ name, key, icon, act }) =>
    button(
      { class: name, title: `${words[name]} (${key[1]})`, "aria-label": words[name] },
      () => act(playback),
      svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: icon })),
    ),
  );
  const playButton = buttons[CONTROLS.findIndex(({ name }) => name === "play")];
  const options = SPEEDS.map((speed) => html("option", { value: speed }, `${speed}×`));
  const speed = html("select", { title: `${words.speed} (+ −)`, "aria-label": words.speed }, ...options);
  speed.addEventListener("change", () => {
    playback.setSpeed(Number(speed.value));
    speed.blur();
  });
  const counter = html("span", { class: "counter" });
  return {
    element: html("div", { class: "controls" }, html("div", {}, ...buttons), html("div", {}, counter, speed)),
    update() {
      playButton.querySelector("path")?.setAttribute("d", playback.isPlaying ? PAUSE_ICON : PLAY_ICON);
      playButton.setAttribute("aria-label", playback.isPlaying ? words.pause : words.play);
      speed.value = String(playback.speed);
      counter.textContent = `${playback.step} / ${playback.lastStep}`;
    },
  };
}
