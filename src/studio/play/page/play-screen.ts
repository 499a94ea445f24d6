import { type ComponentChild, type ComponentChildren, h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type PhraseBook, type Text, textIn } from "../../../games/view/language.ts";
import { useSize } from "../../../games/view/use-size.ts";
import { Controls } from "../../page/controls.ts";
import { ending } from "../../page/headings.ts";
import { notice, type Screen, section } from "../../page/parts.ts";
import { Timeline } from "../../page/timeline.ts";
import { stepList, turnSteps } from "../../page/turn-panel.ts";
import { languageTag, preferredLanguage, rememberLanguage, WORDS } from "../../page/words.ts";
import { button, type Context, message } from "./context.ts";
import { hintParts } from "./hint.ts";
import type { GameReport } from "./messages.ts";
import { helpText, NewGame } from "./new-game.ts";
import type { PlayState, Shown } from "./play-state.ts";
import { aftermath, caption, result } from "./standing.ts";
import { PLAY_WORDS } from "./words.ts";

const NOTHING: readonly never[] = [];
/** Where each step is a move, the list has so many, of which some come after the one on show. */
const [LISTED_MOVES, LATER_MOVES] = [10, 3];
const UNMEASURED = { width: 0, height: 0 };

/** It asks once more, until the pointer leaves it. */
function ResignButton({ context: { state, words } }: { context: Context }): ComponentChild {
  const [isAsking, setAsking] = useState(false);
  // The second half of a double click is no answer.
  const onClick = ({ detail }: MouseEvent): void =>
    isAsking && detail < 2 ? state.resign() : setAsking(true);
  return h(
    "button",
    {
      class: isAsking ? "action trouble" : "action",
      name: "resign",
      onClick,
      onMouseLeave: () => setAsking(false),
    },
    isAsking ? words.sure : words.resign,
  );
}

function notices(context: Context): ComponentChild {
  const { state, words, language } = context;
  const box = (title: string, text: Text | undefined, onClose: () => void): ComponentChild =>
    text && notice(WORDS[language], onClose, h("b", {}, title), message(context, text));
  return h(
    "div",
    { class: "notices" },
    !state.isConnected && h("div", { class: "notice", role: "alert" }, words.disconnected),
    // The title stands for the first line, which is only in English.
    box(words.compileErrors, state.compileErrors?.replace(/^.*\n+(?=.)/, ""), () =>
      state.change({ compileErrors: undefined }),
    ),
    !state.isLive &&
      state.shown?.game.recording.notices.map(({ text }) =>
        h("div", { class: "notice" }, textIn(text, language)),
      ),
    state.fault !== state.compileErrors &&
      box(words.failed, state.fault, () => state.change({ fault: undefined })),
  );
}

function actions(context: Context, { game, playback }: Shown): ComponentChild {
  const { state } = context;
  const { canAct, isOpen } = state;
  const isThinking = state.hint?.start === playback.step && !state.hint.answer;
  const hint = isThinking
    ? button(context, "thinking", () => {}, { disabled: true })
    : button(context, "hint", () => state.askHint(), { disabled: !isOpen, title: "H" });
  const buttons = state.isInGame
    ? [
        button(context, "undo", () => state.undo(), {
          disabled: !canAct || state.draft.length === 0,
          title: "Z",
        }),
        hint,
        // A quick bot has answered before the second half of a double click.
        game.endOfTurn !== undefined &&
          button(context, "endTurn", ({ detail }) => detail < 2 && state.endTurn(), {
            disabled: !canAct,
            title: "Enter",
          }),
      ]
    : [
        state.isLive && button(context, "backToGame", () => playback.go(playback.lastStep)),
        hint,
        button(context, "playOn", () => state.offerToPlayOn(), { disabled: !isOpen || game.hasSecrets }),
      ];
  return h("div", { class: "actions" }, buttons);
}

/** In the person's turn, what the bot did just before is listed too. */
function stepLists({ state, words }: Context, screen: Screen): ComponentChildren {
  const { playback } = screen;
  if (playback.recording.seatAt) {
    const last = Math.min(playback.lastStep, playback.step + LATER_MOVES);
    return stepList(screen, Math.max(0, last - LISTED_MOVES + 1), last);
  }
  const hasLastTurn = state.canAct && playback.firstStepOf(playback.round) > 0;
  return [
    turnSteps(screen),
    hasLastTurn && section("last-turn", words.lastTurn, turnSteps(screen, playback.round - 1)),
  ];
}

function namesOf({ state, report, words, language }: Context): string[] {
  const nameOf = (_: unknown, seat: number): string => {
    if (report.seat === undefined) return WORDS[language].bot(seat);
    return seat === report.seat ? words.you : report.opponent;
  };
  return Array.from({ length: state.playView.seatCount }, nameOf);
}

function help(context: Context): ComponentChild {
  const paragraphs = helpText(context);
  return (
    paragraphs.length > 0 && h("details", { class: "help" }, h("summary", {}, context.words.help), paragraphs)
  );
}

function GameArea({ context, shown }: { context: Context; shown: Shown }): ComponentChildren {
  const { state, report, language, book } = context;
  const { game, playback } = shown;
  const { step, animateMs, lastStep } = playback;
  const screen: Screen = { playback, names: namesOf(context), language, words: WORDS[language], book };
  const stage = useRef<HTMLDivElement>(null);
  const size = useSize(stage);

  const { plan, panel } = hintParts(context, playback);
  const { names } = screen;
  const told = game.recording.ending;
  const { board, tray } = game.useParts(
    { step, animateMs, plan, marks: NOTHING, names, language, book, size: size ?? UNMEASURED },
    {
      seat: report.seat ?? 0,
      isPlaying: state.isLive,
      act: state.canAct ? (operation) => state.act([operation]) : undefined,
    },
  );
  // A press on the board skips the rest of the bot's turn, so that the same click can pick up a unit.
  const onPointerDownCapture = (): void => {
    if (state.isInGame && playback.isPlaying) playback.go(lastStep);
  };
  return [
    h(
      "main",
      { class: state.isLive ? "live" : undefined },
      h(
        "div",
        { class: "now" },
        caption(context, playback),
        step === lastStep && (result(context, told) ?? (told && ending(screen, told, undefined))),
      ),
      h("div", { class: "stage", ref: stage, onPointerDownCapture }, size && board),
      h("div", { class: "tray" }, tray, actions(context, shown)),
      h("aside", { class: "turn" }, panel, aftermath(context), stepLists(context, screen), help(context)),
      h(Controls, { playback, words: screen.words }),
    ),
    !state.isLive && lastStep > 0 && h("footer", {}, h(Timeline, { screen, flagged: NOTHING })),
  ];
}

/** Before there is a board: the bot is starting, or it failed to. */
function emptyArea(context: Context): ComponentChild {
  const { state, words } = context;
  const content = [
    state.isLive && h("p", { role: "status" }, words.starting),
    result(context),
    aftermath(context),
  ];
  return h("div", { class: "empty turn" }, content);
}

interface PlayScreenProps {
  readonly state: PlayState;
  readonly report: GameReport;
  readonly book: PhraseBook;
}

export function PlayScreen({ state, report, book }: PlayScreenProps): ComponentChildren {
  const [language, setLanguage] = useState(preferredLanguage);
  const words = PLAY_WORDS[language];
  const context: Context = { state, report, language, words, book };
  const { shown, isLive, isConnected } = state;

  const gameTitle = state.playView.view.title[language];
  const title = `${state.canAct ? words.yourTurn : words.against(report.opponent)} · ${gameTitle}`;
  useLayoutEffect(() => {
    document.title = title;
    document.documentElement.lang = languageTag(language);
  }, [title, language]);
  const switchLanguage = (): void => {
    const other = language === "en" ? "zh" : "en";
    setLanguage(other);
    rememberLanguage(other);
  };
  const header = h(
    "header",
    {},
    h("h1", {}, gameTitle),
    h("bdi", { class: "file" }, words.against(report.opponent)),
    h(
      "nav",
      {},
      isLive && h(ResignButton, { key: report.id, context }),
      button(context, "newGame", () => state.change({ dialog: {} }), { disabled: !isConnected }),
      h(
        "button",
        { class: "action", name: "language", onClick: switchLanguage },
        WORDS[language].otherLanguage,
      ),
    ),
  );
  return [
    header,
    notices(context),
    shown ? h(GameArea, { context, shown }) : emptyArea(context),
    h(NewGame, { context }),
  ];
}
