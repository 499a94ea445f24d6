import { type ComponentChild, h } from "preact";
import { useMemo } from "preact/hooks";
import { type Scene, SMALLEST_TEXT, seatName } from "../../view/game-view.ts";
import { PIECE_NAMES, type Piece, shapeOf } from "../engine/pieces.ts";
import type { History } from "./history.ts";
import { blocksOf, Well } from "./well.ts";
import { WORDS } from "./words.ts";

const PREVIEW_CELLS = 4.6;
/** The stage in cells, and the pixels that the names and the stats take above and below the wells. */
const [CELLS_ACROSS, CELLS_DOWN, TEXT_HEIGHT] = [29, 21, 100];
const SMALLEST_CELL = 4;

function pieceDrawing(piece: Piece): ComponentChild[] {
  const shape = shapeOf(piece, 0);
  const transform = `translate(${(PREVIEW_CELLS - shape.width) / 2} ${(PREVIEW_CELLS - shape.height) / 2})`;
  return [h("title", {}, `${piece}: ${PIECE_NAMES[piece]}`), h("g", { transform }, blocksOf(shape))];
}

function preview(label: string, piece: Piece | undefined): ComponentChild {
  const viewBox = `0 0 ${PREVIEW_CELLS} ${PREVIEW_CELLS}`;
  return h(
    "figure",
    {},
    h("figcaption", {}, label),
    h("svg", { viewBox }, piece !== undefined && pieceDrawing(piece)),
  );
}

const stat = (label: string, value: number): ComponentChild =>
  h("div", {}, h("dt", {}, label), h("dd", {}, value));

/** The wells, with the shared pieces between them. */
export function Stage(props: Scene & { history: History }): ComponentChild {
  const { history, step, names, language, animateMs, size } = props;
  const words = WORDS[language];
  const { pieces, sides } = useMemo(() => history.frameAt(step), [history, step]);
  const [first, second] = sides.map((side, seat) => {
    const { rowsCleared, sent, received } = side.player;
    const marks = props.marks.filter((mark) => mark.seat === seat && pieces.length > 0);
    const garbage = sides.length > 1 && [stat(words.sent, sent), stat(words.received, received)];
    return h(
      "section",
      { class: `seat${seat}` },
      seatName(seat, names[seat]),
      h(Well, { side, marks, animateMs, words }),
      h("dl", {}, stat(words.rows, rowsCleared), garbage),
    );
  });
  const queue = h(
    "div",
    { class: "queue" },
    preview(words.piece, pieces.at(0)),
    preview(words.next, pieces.at(1)),
  );
  const fitting = Math.min(size.width / CELLS_ACROSS, (size.height - TEXT_HEIGHT) / CELLS_DOWN);
  const cell = Math.max(SMALLEST_CELL, Math.floor(fitting));
  const style = `--cell:${cell}px;--smallest-text:${SMALLEST_TEXT / cell}px`;
  return h("div", { class: "tetris", style }, first, queue, second);
}
