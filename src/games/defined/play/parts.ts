/** The board and the buttons of a person who plays. */
import { type ComponentChild, h } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Random } from "../../../search/random.ts";
import type { Scene } from "../../view/game-view.ts";
import { fill, type Language, type Messages } from "../../view/language.ts";
import type { Parts, Person } from "../../view/play-view.ts";
import type { Cell } from "../drawing/drawable.ts";
import { hasCell } from "../drawing/picture.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import type { History } from "../rules/history.ts";
import type { Handling } from "../view/board.ts";
import { moveCells, moveText } from "../view/moves.ts";
import { pictureOf } from "../view/picture-of.ts";
import { Stage } from "../view/stage.ts";
import { completeAt, heldAfter, type Option, sharedStart, targetsAfter } from "./clicks.ts";

/** With more buttons than this, a box finds one by its words. */
const SHOWN_BUTTONS = 60;

const WORDS = {
  pickCell: { en: "Pick a green cell.", zh: "选择一个绿色格子。" },
  pickEither: { en: "Pick a green cell, or a move here.", zh: "选择一个绿色格子，或下面的一步。" },
  pickMove: { en: "Pick a move.", zh: "选择一步。" },
  find: { en: "Find among {count} moves", zh: "在 {count} 步中查找" },
} as const satisfies Messages;

/** A whole state in which the person is the player, if that seat is to move. All secrets in it are guesses. */
export function facingState(rules: CheckedRules, state: unknown, seat: number): unknown {
  const random = new Random(0);
  const isMover = rules.winner(state) === undefined && rules.movers(state).includes(seat);
  return isMover ? rules.facing(rules.sample(state, seat, random), seat, random) : state;
}

/** A move whose cells cannot be clicked is a button. */
function optionsOf(rules: CheckedRules, shown: unknown, facing: unknown, state: unknown): Option[] {
  const { grid } = pictureOf(rules, shown);
  const isOnBoard = ([x, y]: Cell): boolean =>
    grid !== undefined && hasCell(grid, [Math.round(x), Math.round(y)]);
  return rules.moves(facing).map((move) => {
    const cells = moveCells(rules, { state, move });
    return { move, cells: cells.every(isOnBoard) ? cells : [] };
  });
}

interface ButtonsProps {
  readonly options: readonly Option[];
  readonly language: Language;
  readonly textOf: (option: Option) => string;
  readonly choose: (option: Option) => void;
}

function MoveButtons({ options, language, textOf, choose }: ButtonsProps): ComponentChild {
  const [words, setWords] = useState("");
  const isLong = options.length > SHOWN_BUTTONS;
  const fits = (option: Option): boolean => textOf(option).toLowerCase().includes(words.toLowerCase());
  const onInput = ({ target }: Event): void => setWords((target as HTMLInputElement).value);
  const placeholder = fill(WORDS.find, { count: options.length })[language];
  // A quick bot has answered before the second half of a double click.
  const button = (option: Option): ComponentChild =>
    h(
      "button",
      { class: "action", onClick: ({ detail }: MouseEvent) => detail < 2 && choose(option) },
      textOf(option),
    );
  return h(
    "div",
    { class: "moves" },
    isLong && h("input", { type: "search", value: words, placeholder, "aria-label": placeholder, onInput }),
    (isLong ? options.filter(fits).slice(0, SHOWN_BUTTONS) : options).map(button),
  );
}

export function useParts(rules: CheckedRules, history: History, scene: Scene, { seat, act }: Person): Parts {
  const { language } = scene;
  const shown = history.states[scene.step];
  const canAct = act !== undefined && rules.winner(shown) === undefined;
  const facing = useMemo(() => facingState(rules, shown, seat), [shown, seat]);
  const state = rules.definition.hidden ? rules.observe(facing, seat) : facing;
  const options = useMemo(() => (canAct ? optionsOf(rules, shown, facing, state) : []), [facing, canAct]);
  const [kept, keep] = useState<{ shown?: unknown; cells: Cell[] }>({ cells: [] });
  const clicked = kept.shown === shown ? kept.cells : [];
  const held = clicked.length > 0 ? clicked : sharedStart(options);

  const textOf = ({ move }: Option): string => moveText(rules, { state, move }, language);
  const choose = ({ move }: Option): void => {
    keep({ cells: [] });
    act?.(move);
  };
  const item = (option: Option): ComponentChild =>
    h("button", { role: "menuitem", onClick: () => choose(option) }, textOf(option));
  const offered = clicked.length > 0 ? completeAt(options, clicked) : [];
  const targets = targetsAfter(options, held);
  const handling: Handling = {
    held,
    targets,
    menu:
      offered.length > 0 && targets.length === 0
        ? { cell: held[held.length - 1], content: offered.map(item) }
        : undefined,
    tipFor(cell) {
      const found = completeAt(options, [...held, cell]);
      return found.length === 1 ? textOf(found[0]) : undefined;
    },
    onClick(cell) {
      const cells = heldAfter(options, held, cell);
      const found = cells.length > 0 ? completeAt(options, cells) : [];
      if (found.length === 1 && targetsAfter(options, cells).length === 0) choose(found[0]);
      else keep({ shown, cells });
    },
  };
  // A menu would cover the cells that may follow.
  const buttons = [
    ...(held.length > 0 && targets.length > 0 ? completeAt(options, held) : []),
    ...completeAt(options, []),
  ];
  const prompt =
    targets.length === 0 ? WORDS.pickMove : buttons.length > 0 ? WORDS.pickEither : WORDS.pickCell;
  return {
    board: h(Stage, { rules, history, scene, planStart: facing, handling: canAct ? handling : undefined }),
    tray: [
      h("div", { class: "prompt" }, canAct && prompt[language]),
      h(MoveButtons, { options: buttons, language, textOf, choose }),
    ],
  };
}
