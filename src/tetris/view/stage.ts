import type { Scene, StageOptions } from "../../viewer/game-view.ts";
import { fill, html, seatName, svg } from "../../viewer/page/dom.ts";
import { PIECE_NAMES, type Piece, shapeOf } from "../core/pieces.ts";
import type { History } from "./history.ts";
import { blocksOf, Well } from "./well.ts";
import { WORDS } from "./words.ts";

const PREVIEW_CELLS = 4.6;

function preview(label: string, piece: Piece | undefined): HTMLElement {
  const picture = svg("svg", { viewBox: `0 0 ${PREVIEW_CELLS} ${PREVIEW_CELLS}` });
  if (piece !== undefined) {
    const shape = shapeOf(piece, 0);
    const transform = `translate(${(PREVIEW_CELLS - shape.width) / 2} ${(PREVIEW_CELLS - shape.height) / 2})`;
    fill(
      picture,
      svg("title", {}, `${piece}: ${PIECE_NAMES[piece]}`),
      svg("g", { transform }, ...blocksOf(shape)),
    );
  }
  return html("figure", {}, html("figcaption", {}, label), picture);
}

const figure = (label: string, value: number): HTMLElement =>
  html("div", {}, html("dt", {}, label), html("dd", {}, value));

/** Lays out the wells with the shared pieces between them, and returns what draws a scene there. */
export function mountStage(
  history: History,
  stage: HTMLElement,
  options: StageOptions,
): (scene: Scene) => void {
  const words = WORDS[options.language];
  const isSolo = options.names.length === 1;
  const queue = html("div", { class: "queue" });
  const seats = options.names.map((name, seat) => {
    const well = new Well(words);
    const figures = html("dl");
    const element = html("section", { class: `seat${seat}` }, seatName(seat, name), well.element, figures);
    return { well, figures, element };
  });
  fill(stage, html("div", { class: "tetris" }, seats[0].element, queue, seats.at(1)?.element));

  return ({ step, marks, animateMs }) => {
    const { pieces, sides } = history.frameAt(step);
    fill(queue, preview(words.piece, pieces.at(0)), preview(words.next, pieces.at(1)));
    for (const [seat, { well, figures }] of seats.entries()) {
      const { rowsCleared, sent, received } = sides[seat].player;
      const ownMarks = marks.filter((mark) => mark.seat === seat && pieces.length > 0);
      well.draw(sides[seat], ownMarks, animateMs);
      const garbage = isSolo ? [] : [figure(words.sent, sent), figure(words.received, received)];
      fill(figures, figure(words.rows, rowsCleared), ...garbage);
    }
  };
}
