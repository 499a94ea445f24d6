/** The board and the tray of a person who plays: pick something up, then put it on a cell. */
import { type ComponentChild, h } from "preact";
import { useState } from "preact/hooks";
import type { Scene } from "../../view/game-view.ts";
import type { Parts, Person } from "../../view/play-view.ts";
import { ARTIFACT_NAMES, type Camp } from "../cards/names.ts";
import type { Action } from "../engine/action.ts";
import { type Cell, MAP_CELLS } from "../engine/board.ts";
import type { State } from "../engine/state.ts";
import { toOperation } from "../protocol/operation.ts";
import type { Step } from "../replay/history.ts";
import type { Overlay } from "../view/art.ts";
import { tipStyle } from "../view/board.ts";
import { operationText, unitText } from "../view/captions.ts";
import type { Layout } from "../view/layout.ts";
import { planOverlay } from "../view/overlays.ts";
import { pieceDetails, statsText } from "../view/panels.ts";
import { piecesOf } from "../view/pieces.ts";
import { select, selectionOverlay } from "../view/selection.ts";
import { drawScene, nextUnitOn, useLayout } from "../view/stage.ts";
import { WORDS } from "../view/words.ts";
import { type Card, cardRefusal, cellsFor, type Held, legalAt, meaningOf, ownUnitsOn } from "./clicks.ts";
import { cardButtons, isSame } from "./tray.ts";
import { PLAY_WORDS } from "./words.ts";

interface Option {
  readonly label: string;
  choose(): void;
}

/** What the person is in the middle of. It ends when the position changes. */
interface Hand {
  readonly held?: Held;
  readonly refusal?: string;
  /** A click that can mean several things, as on a cell with a flyer over a ground unit. */
  readonly menu?: { readonly cell: Cell; readonly options: readonly Option[] };
}

function heldOverlays(layout: Layout, state: State, held: Held | undefined): Overlay[] {
  if (!held) return [];
  if (held.is === "unit") {
    const selection = select(state, held.id);
    return selection ? [selectionOverlay(layout, selection)] : [];
  }
  const cells = cellsFor(state, held);
  const kind = cells.length < MAP_CELLS.length ? "places" : "reach";
  return [{ under: [h("path", { class: kind, d: layout.hexagons(cells) })], over: [] }];
}

function heldText(step: Step, held: Held | undefined, { language }: Scene): ComponentChild {
  const { cards, mover } = step.state;
  const [words, playWords] = [WORDS[language], PLAY_WORDS[language]];
  if (!held) return playWords.pickUp;
  if (held.is === "unit") {
    const piece = piecesOf(step).find(({ id }) => id === held.id);
    return piece && pieceDetails(piece, cards, words);
  }
  if (held.is === "artifact") {
    const name = ARTIFACT_NAMES[step.state.artifact(mover)];
    return [h("div", {}, playWords.abilities[name]), playWords.aimArtifact];
  }
  const { kind } = held;
  const stats = statsText(
    { kind, atk: cards.atk[kind], hp: cards.hp[kind], maxHp: cards.hp[kind] },
    cards,
    words,
  );
  return [h("div", {}, stats), playWords.aimCreature];
}

function menuBox(layout: Layout, { cell, options }: NonNullable<Hand["menu"]>): ComponentChild {
  return h(
    "div",
    { class: "menu", role: "menu", style: tipStyle(layout, cell) },
    options.map(({ label, choose }) => h("button", { role: "menuitem", onClick: choose }, label)),
  );
}

export function useParts(steps: readonly Step[], scene: Scene, { seat, isPlaying, act }: Person): Parts {
  const { language, book } = scene;
  const words = WORDS[language];
  const step = steps[scene.step];
  const { state } = step;
  const layout = useLayout(scene.size, seat === 1);
  const [kept, keep] = useState<Hand & { state?: State }>({});
  const { held, refusal, menu }: Hand = kept.state === state ? kept : {};
  const setHand = (hand: Hand): void => keep({ ...hand, state });
  const heldId = held?.is === "unit" ? held.id : undefined;
  const holdUnit = (id?: number): void =>
    setHand({ held: id === undefined ? undefined : { is: "unit", id } });

  const actionOption = (action: Action): Option => {
    const operation = toOperation(state, action);
    const choose = (): void => {
      setHand({});
      act?.(operation);
    };
    return { label: operationText(state, operation, words), choose };
  };
  const unitOption = (id: number): Option => ({
    label: PLAY_WORDS[language].select(unitText(state, id, words)),
    choose: () => holdUnit(id),
  });
  const onClick = (cell: Cell | undefined): void => {
    const meaning = act && held && cell !== undefined ? meaningOf(state, held, cell) : undefined;
    const options = meaning ? [...meaning.actions.map(actionOption), ...meaning.others.map(unitOption)] : [];
    if (cell !== undefined && meaning?.actions.length && options.length > 1)
      setHand({ held, menu: { cell, options } });
    else if (options.length > 0) options[0].choose();
    else if (meaning?.refusal) setHand({ held, refusal: meaning.refusal });
    else if (act && !held && cell !== undefined)
      holdUnit(ownUnitsOn(state, cell)[0] ?? nextUnitOn(step, cell));
    else holdUnit(nextUnitOn(step, cell, heldId));
  };
  const onDrag = (from: Cell): boolean => {
    const own = act ? ownUnitsOn(state, from) : [];
    if (own.length > 0) holdUnit(own.find((id) => id === heldId) ?? own[0]);
    return own.length > 0;
  };
  const preview = (cell: Cell): ComponentChild => {
    const [action] = act && held && !menu ? legalAt(state, held, cell) : [];
    if (action === undefined) return undefined;
    return h(
      "g",
      { class: "preview" },
      planOverlay(layout, [{ state, operation: toOperation(state, action) }]).over,
    );
  };
  const onPick = (card: Card): void => {
    const why = cardRefusal(state, card);
    setHand(why !== undefined || isSame(card, held) ? { refusal: why } : { held: card });
  };

  const overlays = heldOverlays(layout, state, held);
  // It would hide the cells to choose from.
  const hasTip = (cell: Cell): boolean => !held && nextUnitOn(step, cell) !== undefined;
  const handling = { layout, overlays, hasTip, onClick, onDrag, preview };
  const line = refusal
    ? h("div", { class: "line refusal", role: "alert" }, book.say(refusal, language))
    : h("div", { class: "line" }, (act || held) && heldText(step, held, scene));
  return {
    board: drawScene(steps, scene, handling, menu && menuBox(layout, menu)),
    tray: [
      line,
      isPlaying && cardButtons({ state, camp: seat as Camp, language, held, onPick: act && onPick }),
    ],
  };
}
