import { h, render } from "preact";
import type { Scene, StageOptions } from "../../viewer/game-view.ts";
import { fill, html, svg } from "../../viewer/page/dom.ts";
import { BARRACK_CELLS, type Cell, xOf, yOf } from "../core/board.ts";
import type { Step } from "../core/history.ts";
import { CAMPS } from "../core/names.ts";
import { NO_UNIT, type State } from "../core/state.ts";
import type { Drawing } from "./art.ts";
import { Effects } from "./effects.ts";
import { Layout, RADIUS } from "./layout.ts";
import { marksOverlay, type Overlay, planOverlay, selectionOverlay } from "./overlays.ts";
import { cellDetails, playerCards } from "./panels.ts";
import { type Piece, piecesOf, tokens } from "./pieces.ts";
import { followPlan } from "./plan.ts";
import { ground, sites } from "./terrain.ts";
import { WORDS, type Words } from "./words.ts";

/** How far from the pointer the tip stands, in pixels. */
const TIP_GAP = 22;

function hatching(): Drawing {
  const tile = { width: 6, height: 6, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" };
  return h("pattern", { id: "hatching", ...tile }, h("rect", { width: 1.6, height: 6 }));
}

/** The board with the players' cards in its corners. It draws a scene, and follows the pointer. */
export class Stage {
  private readonly steps: readonly Step[];
  private readonly names: readonly string[];
  private readonly words: Words;
  private readonly layout: Layout;
  private readonly board: SVGSVGElement;
  private readonly sites: SVGSVGElement;
  private readonly contents = svg("g");
  private readonly pointed = svg("path", { class: "pointed" });
  private readonly cards = html("div");
  private readonly tip = html("div", { class: "tip", hidden: true });
  private scene: Scene = { step: 0, animateMs: 0, marks: [] };
  /** All that the drawn sites depend on. */
  private sitesLook = "";
  private pieces: readonly Piece[] = [];
  private animations: readonly Animation[] = [];
  private pointedCell: Cell | undefined;
  /** An id, so that the selection follows its unit through the game. */
  private selectedId: number | undefined;

  constructor(element: HTMLElement, steps: readonly Step[], { language, names, isNarrow }: StageOptions) {
    this.steps = steps;
    this.names = names;
    this.words = WORDS[language];
    this.layout = new Layout(isNarrow);
    const { viewBox } = this.layout;
    this.board = svg("svg", { class: "board", viewBox }, this.contents, this.pointed);
    // What seldom changes has layers of its own, which the browser need not paint again.
    const backdrop = svg("svg", { class: "ground", viewBox });
    render(ground(this.layout), backdrop);
    this.sites = svg("svg", { class: "sites", viewBox });
    fill(element, html("div", { class: "miracle" }, backdrop, this.sites, this.board, this.cards, this.tip));
    this.board.addEventListener("pointermove", (event) => this.point(event));
    this.board.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.point());
    this.board.addEventListener("click", (event) => this.select(event));
  }

  draw(scene: Scene): void {
    const { layout, steps } = this;
    const step = steps[scene.step];
    const { state } = step;
    this.scene = scene;
    this.pieces = piecesOf(step);
    const effects = new Effects(layout, steps[scene.step - 1] ?? step, step);
    const overlays: Overlay[] = [marksOverlay(layout, state, scene.marks), effects];
    const selected = state.findUnit(this.selectedId ?? 0);
    if (selected !== NO_UNIT) overlays.push(selectionOverlay(layout, state, selected));
    if (scene.plan) overlays.push(planOverlay(layout, followPlan(steps, scene.step, scene.plan)));
    const layers = [
      hatching(),
      h("g", {}, ...overlays.flatMap(({ under }) => under)),
      h("g", { class: "units" }, ...tokens(layout, this.pieces)),
      h("g", {}, ...overlays.flatMap(({ over }) => over)),
    ];
    this.drawSites(state);
    render(layers, this.contents);
    render(
      CAMPS.flatMap((camp) => playerCards(state, camp, this.names[camp], this.words)),
      this.cards,
    );
    this.describePointed();
    for (const animation of this.animations) animation.cancel();
    this.animations = scene.animateMs > 0 ? effects.animate(this.contents, scene.animateMs) : [];
  }

  private drawSites(state: State): void {
    const look = `${BARRACK_CELLS.map((_, barrack) => state.holder(barrack))} ${CAMPS.map((camp) => state.miracleHp(camp))}`;
    if (look !== this.sitesLook) render(sites(this.layout, state), this.sites);
    this.sitesLook = look;
  }

  private get pointedPieces(): Piece[] {
    const cell = this.pointedCell;
    return this.pieces.filter(({ x, y }) => cell !== undefined && x === xOf(cell) && y === yOf(cell));
  }

  /** Without an event, the pointer has left. */
  private point(event?: MouseEvent): void {
    const pointer = new DOMPoint(event?.clientX, event?.clientY);
    const { x, y } = pointer.matrixTransform(this.board.getScreenCTM()?.inverse());
    this.pointedCell = event && this.layout.cellUnder([x, y]);
    this.describePointed();
    const { left, top, width } = this.board.getBoundingClientRect();
    const tipLeft = Math.min(pointer.x - left + TIP_GAP, width - this.tip.offsetWidth);
    const tipTop = pointer.y - top + (y > 0 ? -TIP_GAP - this.tip.offsetHeight : TIP_GAP);
    this.tip.style.setProperty("--beside-pointer", `translate(${Math.max(0, tipLeft)}px, ${tipTop}px)`);
  }

  private describePointed(): void {
    const { pointedCell: cell, pointedPieces: pieces, words } = this;
    this.tip.hidden = cell === undefined;
    this.pointed.setAttribute("d", this.layout.hexagons(cell === undefined ? [] : [cell], RADIUS));
    if (cell === undefined) return;
    const isSelected = pieces.some(({ id }) => id === this.selectedId);
    // Beside the pointer it would hide the reach that was asked for.
    this.tip.classList.toggle("docked", isSelected);
    const details = cellDetails(cell, pieces, this.steps[0].state.cards, words);
    render([...details, isSelected && h("small", {}, words.selectionKey)], this.tip);
  }

  /** Each click takes the next unit on the cell, and then none. */
  private select(event: MouseEvent): void {
    this.point(event);
    const pieces = this.pointedPieces;
    this.selectedId = pieces[pieces.findIndex(({ id }) => id === this.selectedId) + 1]?.id;
    this.draw({ ...this.scene, animateMs: 0 });
  }
}
