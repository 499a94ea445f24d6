import { type ComponentChild, type ComponentChildren, h } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Language, PhraseBook } from "../../games/view/language.ts";
import { useSize } from "../../games/view/use-size.ts";
import { Controls } from "./controls.ts";
import { header, Notices, status } from "./headings.ts";
import type { OpenGame } from "./open-game.ts";
import type { Screen } from "./parts.ts";
import { usePlanChoice } from "./plan-list.ts";
import type { Playback } from "./playback.ts";
import { Thoughts } from "./thoughts.ts";
import { Timeline } from "./timeline.ts";
import { turnPanel } from "./turn-panel.ts";
import { WORDS } from "./words.ts";

interface GameScreenProps {
  readonly game: OpenGame;
  readonly playback: Playback;
  readonly language: Language;
  readonly book: PhraseBook;
  /** The page's own buttons and notice, which stand beside the game's. */
  readonly actions: ComponentChildren;
  readonly warning: ComponentChild;
}

/** All that shows one game: the header, the stage, the side panel and the timeline. */
export function GameScreen(props: GameScreenProps): ComponentChildren {
  const { game, playback, language, book, actions, warning } = props;
  const { recording, mind, view } = game;
  const { analysis } = game.files;
  const { step, animateMs, round } = playback;
  const words = WORDS[language];
  const names = Array.from(
    { length: recording.seatCount },
    (_, seat) => mind?.bots[seat]?.name ?? words.bot(seat),
  );
  const screen: Screen = { playback, names, language, words, book };

  const thoughts = useMemo(() => new Thoughts(mind, recording), [mind, recording]);
  const troubledSteps = useMemo(
    () => thoughts.troubledRounds.map((each) => Math.min(playback.firstStepOf(each), playback.lastStep)),
    [thoughts, playback],
  );
  const choice = usePlanChoice(playback, thoughts, analysis);
  const stage = useRef<HTMLDivElement>(null);
  const size = useSize(stage);

  const title = `${names.join(" – ")} · ${view.title[language]}`;
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);

  const { drawn: plan, reply } = choice;
  const scene = { step, animateMs, plan, reply, marks: thoughts.marks(round), names, language, book };
  return [
    header(screen, game, troubledSteps, actions),
    h("div", { class: "notices" }, h(Notices, { screen, game }), warning),
    h(
      "main",
      {},
      status(screen, mind, thoughts.isOpening(round)),
      h("div", { class: "stage", ref: stage }, size && h(recording.Stage, { ...scene, size })),
      turnPanel(screen, mind && thoughts.inRound(round), choice, analysis),
    ),
    h("footer", {}, h(Controls, { playback, words }), h(Timeline, { screen, flagged: troubledSteps })),
  ];
}
