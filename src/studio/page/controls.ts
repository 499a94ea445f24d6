import { type ComponentChild, h } from "preact";
import { useMemo } from "preact/hooks";
import { type Playback, SPEEDS } from "./playback.ts";
import type { Words } from "./words.ts";

interface Control {
  readonly name: keyof Words & ("first" | "last" | "play" | `previous${string}` | "nextStep" | "nextTurn");
  /** As `KeyboardEvent.key` spells it. */
  readonly key: string;
  readonly icon: string;
  readonly act: (playback: Playback) => void;
}

const PLAY_ICON = "M8 5v14l11-7z";
const PAUSE_ICON = "M7 5h3v14H7zM14 5h3v14h-3z";

const CONTROLS: readonly Control[] = [
  { name: "first", key: "Home", icon: "M6 6v12M18 6l-7 6 7 6", act: (at) => at.go(0) },
  {
    name: "previousTurn",
    key: "ArrowUp",
    icon: "M11 6l-6 6 6 6M19 6l-6 6 6 6",
    act: (at) => at.previousTurn(),
  },
  { name: "previousStep", key: "ArrowLeft", icon: "M15 6l-6 6 6 6", act: (at) => at.go(at.step - 1) },
  { name: "play", key: " ", icon: PLAY_ICON, act: (at) => at.toggle() },
  { name: "nextStep", key: "ArrowRight", icon: "M9 6l6 6-6 6", act: (at) => at.go(at.step + 1) },
  { name: "nextTurn", key: "ArrowDown", icon: "M5 6l6 6-6 6M13 6l6 6-6 6", act: (at) => at.nextTurn() },
  { name: "last", key: "End", icon: "M18 6v12M6 6l7 6-7 6", act: (at) => at.go(at.lastStep) },
];

const KEY_SIGNS: Readonly<Record<string, string>> = {
  ArrowUp: "↑",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowDown: "↓",
};
const SPEED_KEYS: Readonly<Record<string, number>> = { "-": -1, "+": 1, "=": 1 };

export function handleKey(playback: Playback, event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  // A list keeps its arrows, and a button that was reached with Tab keeps its space bar.
  const isTaken = target.matches("select") || (event.key === " " && target.matches("button"));
  if (event.ctrlKey || event.metaKey || event.altKey || isTaken) return;
  const control = CONTROLS.find(({ key }) => key === event.key);
  const speed = SPEEDS[SPEEDS.indexOf(playback.speed) + SPEED_KEYS[event.key]];
  if (control) control.act(playback);
  else if (speed) playback.setSpeed(speed);
  else return;
  event.preventDefault();
}

function buttons(playback: Playback, words: Words): ComponentChild[] {
  return CONTROLS.map(({ name, key, icon, act }) => {
    const isPause = name === "play" && playback.isPlaying;
    const label = isPause ? words.pause : words[name];
    const title = `${label} (${key === " " ? words.spaceBar : (KEY_SIGNS[key] ?? key)})`;
    return h(
      "button",
      { class: name, title, "aria-label": label, onClick: () => act(playback) },
      h("svg", { viewBox: "0 0 24 24" }, h("path", { d: isPause ? PAUSE_ICON : icon })),
    );
  });
}

function speedList(playback: Playback, words: Words): ComponentChild {
  const onChange = ({ target }: Event): void => {
    const list = target as HTMLSelectElement;
    playback.setSpeed(Number(list.value));
    list.blur();
  };
  return h(
    "select",
    { title: `${words.speed} (+ −)`, "aria-label": words.speed, value: String(playback.speed), onChange },
    SPEEDS.map((speed) => h("option", { value: speed }, `${speed}×`)),
  );
}

export function Controls({ playback, words }: { playback: Playback; words: Words }): ComponentChild {
  const [row, speeds] = useMemo(
    () => [h("div", {}, buttons(playback, words)), speedList(playback, words)],
    [playback, words, playback.isPlaying, playback.speed],
  );
  const counter = h("span", { class: "counter" }, `${playback.step} / ${playback.lastStep}`);
  return h("div", { class: "controls" }, row, h("div", {}, counter, speeds));
}
