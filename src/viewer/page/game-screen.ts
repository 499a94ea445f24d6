import type { Language, Recording, Scene } from "../game-view.ts";
import type { OpenGame } from "../open-game.ts";
import { controls } from "./controls.ts";
import { button, type Child, html, seatName } from "./dom.ts";
import type { Playback } from "./playback.ts";
import { Thoughts } from "./thoughts.ts";
import { timeline } from "./timeline.ts";
import { TurnPanel } from "./turn-panel.ts";
import { WORDS, type Words } from "./words.ts";

const REHEARSALS = 6;
const REHEARSAL_PAUSE_MS = 50;

export const narrowScreen = matchMedia("(max-width: 759px)");

/** The parts of the page that an open game fills. */
export interface GameScreen {
  readonly title: string;
  readonly heading: Child[];
  readonly actions: Child[];
  readonly notices: Child[];
  readonly body: Child[];
}

export function notice(words: Words, ...content: Child[]): HTMLElement {
  const close = button({ "aria-label": words.dismiss }, () => element.remove(), "×");
  const element = html("div", { class: "notice", role: "alert" }, html("span", {}, ...content), close);
  return element;
}

function download(name: string, text: string): void {
  const href = `data:application/json,${encodeURIComponent(text)}`;
  html("a", { href, download: name }).click();
}

function verdict({ result, seatCount }: Recording, names: readonly string[], words: Words): Child[] {
  if (!result) return [];
  if (seatCount === 1) return [words.score, html("b", {}, result.scores[0])];
  const scores = html("b", {}, result.scores.join(" : "));
  return result.winner === null
    ? [words.draw, scores]
    : [seatName(result.winner, names[result.winner]), words.wins, scores];
}

function troubleButton(playback: Playback, steps: readonly number[], words: Words): Child {
  const goOn = (): void => playback.go(steps.find((step) => step > playback.step) ?? steps[0]);
  const attributes = { class: "action trouble", title: words.nextTrouble };
  return steps.length > 0 && button(attributes, goOn, words.trouble(steps.length));
}

/** Draws a few steps unseen: with cold code and fonts, the first jumps would miss their frame. */
async function rehearse(playback: Playback, stage: HTMLElement, draw: (scene: Scene) => void): Promise<void> {
  await new Promise(requestAnimationFrame);
  for (let count = REHEARSALS; count > 0; count--) {
    await new Promise((resolve) => setTimeout(resolve, REHEARSAL_PAUSE_MS));
    if (playback.step > 0 || playback.isPlaying || !stage.isConnected) return;
    draw({ step: Math.floor((playback.lastStep * count) / REHEARSALS), animateMs: 0, marks: [] });
    // Forces a layout.
    stage.getBoundingClientRect();
    playback.onChange(0);
  }
}

/** Builds all that shows a game in one language, and makes it follow the playback. */
export function gameScreen(game: OpenGame, playback: Playback, language: Language): GameScreen {
  const { recording, mind, mindFault } = game;
  const words = WORDS[language];
  const names = Array.from(
    { length: recording.seatCount },
    (_, seat) => mind?.bots[seat]?.name ?? words.bot(seat),
  );
  const thoughts = new Thoughts(mind, recording.roundAt(0));
  const troubledSteps = thoughts.troubledRounds.map((round) =>
    Math.min(playback.firstStepOf(round), playback.lastStep),
  );

  const stage = html("div", { class: "stage" });
  const draw = recording.mount(stage, { language, names, isNarrow: narrowScreen.matches });
  const panel = new TurnPanel({ playback, thoughts: mind && thoughts, names, language });
  const bars = [controls(playback, words), timeline(playback, language, troubledSteps)];
  const ending = html(
    "div",
    { class: "ending" },
    html("div", {}, ...verdict(recording, names, words)),
    mind && html("p", {}, mind.reason),
  );
  playback.onChange = (animateMs) => {
    for (const part of [panel, ...bars]) part.update();
    ending.hidden = !recording.result || playback.step < playback.lastStep;
    draw({ step: playback.step, animateMs, plan: panel.plan, marks: thoughts.marks(playback.round) });
  };
  void rehearse(playback, stage, draw);

  const savePosition = (): void =>
    download(`round-${playback.round}.position.json`, recording.position?.(playback.step) ?? "");
  return {
    title: `${names.join(" – ")} · ${game.view.title[language]}`,
    heading: [
      html("h1", { title: game.files.replay.name }, game.view.title[language]),
      html("div", { class: "versus" }, ...names.map((name, seat) => seatName(seat, name))),
    ],
    actions: [
      troubleButton(playback, troubledSteps, words),
      recording.position && button({ class: "action" }, savePosition, words.savePosition),
    ],
    notices: [
      mindFault && notice(words, `${words.mindLeftOut} ${mindFault}`),
      ...recording.notices.map(({ text, step }) =>
        notice(words, text[language], step !== undefined && button({}, () => playback.go(step), words.show)),
      ),
    ],
    body: [
      html("main", {}, stage, html("div", { class: "side" }, ending, panel.element)),
      html("footer", {}, ...bars.map(({ element }) => element)),
    ],
  };
}
