import { h } from "preact";
import { cutOffNotice, type GameView, type Recording } from "../../view/game-view.ts";
import { COLUMNS, ROWS } from "../engine/matrix.ts";
import { isReplay } from "../engine/replay.ts";
import { History } from "./history.ts";
import { Stage } from "./stage.ts";
import { caption, PHRASES, WORDS } from "./words.ts";

const isCell = (cell: unknown): boolean =>
  Array.isArray(cell) &&
  cell.length === 2 &&
  [ROWS, COLUMNS].every(
    (count, axis) => Number.isInteger(cell[axis]) && cell[axis] >= 0 && cell[axis] < count,
  );

/** A step is one round with its pieces landed and no row cleared yet. One more shows the final position. */
function open(bytes: Uint8Array): Recording {
  const history = new History(bytes);
  const { setup, rounds, result } = history.replay;
  return {
    stepCount: rounds.length + 1,
    seatCount: setup.solo ? 1 : 2,
    stepMs: 350,
    series: [
      { label: { en: "Stack height", zh: "堆叠高度" }, valueAt: (step, seat) => history.heights[seat][step] },
      {
        label: setup.solo ? { en: "Rows cleared", zh: "消除行数" } : { en: "Garbage sent", zh: "送出垃圾行" },
        valueAt: (step, seat) => history.scores[seat][step],
      },
    ],
    ending: result,
    notices: result ? [] : [cutOffNotice(rounds.length, rounds.length - 1)],
    roundAt: (step) => Math.min(step, rounds.length - 1),
    caption: (step, language) => caption(history.frameAt(step), WORDS[language]),
    isCell,
    Stage: (scene) => h(Stage, { ...scene, history }),
  };
}

export const view: GameView = {
  name: "tetris",
  title: { en: "Battle Tetris", zh: "对战俄罗斯方块" },
  phrases: PHRASES,
  isReplay,
  open,
};
