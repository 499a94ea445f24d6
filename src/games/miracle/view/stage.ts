import { type ComponentChild, h } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Scene, Size } from "../../view/game-view.ts";
import { CAMPS } from "../cards/names.ts";
import type { Cell } from "../engine/board.ts";
import type { Step } from "../replay/history.ts";
import { Board, type BoardProps } from "./board.ts";
import { Layout } from "./layout.ts";
import { marksOverlay, planOverlay } from "./overlays.ts";
import { cellDetails, playerCards } from "./panels.ts";
import { piecesOf, piecesOn } from "./pieces.ts";
import { tryOut } from "./plan.ts";
import { stateAfter } from "./review.ts";
import { type Selection, select, selectionOverlay } from "./selection.ts";
import { WORDS } from "./words.ts";

/** The selected unit and why it cannot attack, in the half of the board where it is not. */
function selectionTip(
  { language, book }: Scene,
  layout: Layout,
  step: Step,
  id: number,
  selection: Selection,
): ComponentChild {
  const { cell, isNextTurn, refusals } = selection;
  const words = WORDS[language];
  const pieces = piecesOf(step).filter((piece) => piece.id === id);
  return h(
    "div",
    { class: `tip docked ${layout.centre(cell)[1] > 0 ? "top" : "bottom"}` },
    cellDetails(cell, pieces, step.state.cards, words),
    refusals.map((refusal) => h("p", {}, book.say(refusal, language))),
    h("small", {}, isNextTurn && words.nextTurnKey, h("span", { class: "key" }, words.selectionKey)),
  );
}

export const useLayout = (size: Size, isFlipped = false): Layout =>
  useMemo(() => new Layout(size, isFlipped), [size.width, size.height, isFlipped]);

type Handling = Omit<BoardProps, "words" | "step" | "before" | "animateMs">;

/** The board of a scene, with the players' cards in its corners and the bots' plans and marks on it. */
export function drawScene(
  steps: readonly Step[],
  scene: Scene,
  handling: Handling,
  floating: ComponentChild,
): ComponentChild {
  const { language, names, marks, plan, reply, animateMs } = scene;
  const { layout } = handling;
  const words = WORDS[language];
  const step = steps[scene.step];
  const { state } = step;
  const overlays = [marksOverlay(layout, state, marks), ...handling.overlays];
  if (plan && reply) {
    const { over } = planOverlay(layout, tryOut(stateAfter(state, plan), reply).planned);
    overlays.push({ under: [], over: [h("g", { class: "reply" }, ...over)] });
  }
  if (plan) overlays.push(planOverlay(layout, tryOut(state, plan).planned));

  const before = steps[scene.step - 1] ?? step;
  return h(
    "div",
    {
      class: `miracle${layout.isUpright ? " upright" : ""}${layout.isCompact ? " compact" : ""}`,
      style: `--scale:${layout.scale};--zoom:${layout.zoom}`,
    },
    h(Board, { ...handling, words, step, before, animateMs, overlays }),
    CAMPS.map((camp) => playerCards(state, camp, names[camp], words, (camp === 1) === layout.isFlipped)),
    floating,
  );
}

/** Each click takes the next unit on the cell, and then none. */
export function nextUnitOn(step: Step, cell: Cell | undefined, selectedId?: number): number | undefined {
  const pieces = cell === undefined ? [] : piecesOn(piecesOf(step), cell);
  return pieces[pieces.findIndex(({ id }) => id === selectedId) + 1]?.id;
}

/** A replay's board, on which a click selects a unit. */
export function Stage({ steps, ...scene }: Scene & { steps: readonly Step[] }): ComponentChild {
  const step = steps[scene.step];
  const layout = useLayout(scene.size);
  // An id, so that the selection follows its unit through the game.
  const [selectedId, setSelectedId] = useState<number>();
  const selection = selectedId === undefined ? undefined : select(step.state, selectedId);
  const handling: Handling = {
    layout,
    overlays: selection ? [selectionOverlay(layout, selection)] : [],
    hasTip: (cell) => cell !== selection?.cell,
    onClick: (cell) => setSelectedId(nextUnitOn(step, cell, selectedId)),
  };
  const tip =
    selection && selectedId !== undefined && selectionTip(scene, layout, step, selectedId, selection);
  return drawScene(steps, scene, handling, tip);
}
