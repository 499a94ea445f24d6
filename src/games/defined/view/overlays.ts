/** What is drawn about a state and not in it: the last move, plans and marks. */
import { type ComponentChild, h } from "preact";
import { type Mark, SMALLEST_TEXT } from "../../view/game-view.ts";
import type { Cell } from "../drawing/drawable.ts";
import { cellKey } from "../drawing/geometry.ts";
import type { Layout } from "./layout.ts";
import { arrow } from "./shapes.ts";

/** `moves` has the cells of each move, in order. They are numbered as in the side panel. */
export function planOverlay(
  layout: Layout,
  moves: readonly (readonly Cell[])[],
  kind: "plan" | "reply",
): ComponentChild {
  const { unit } = layout;
  const radius = Math.max(0.65 * SMALLEST_TEXT, 0.12 * unit);
  const numbered = new Map<string, number>();
  const paths = moves.map((cells) => [
    cells.length > 0 && h("path", { class: "place", d: layout.outline(cells.slice(-1), 0.92) }),
    cells
      .slice(1)
      .map((to, from) =>
        arrow(layout.centre(cells[from]), layout.centre(to), Math.max(2, 0.07 * unit), 0.1 * unit),
      ),
  ]);
  const numbers = moves.map((cells, index) => {
    const last = cells.at(-1);
    if (!last) return undefined;
    const earlier = numbered.get(cellKey(last)) ?? 0;
    numbered.set(cellKey(last), earlier + 1);
    const [cellX, cellY] = layout.centre(last);
    const side = kind === "plan" ? 1 : -1;
    const [x, y] = [cellX + side * 0.36 * unit, cellY - 0.36 * unit + 2 * radius * earlier];
    return h(
      "g",
      { class: "order" },
      h("circle", { cx: x, cy: y, r: radius }),
      h("text", { x, y, "font-size": Math.max(SMALLEST_TEXT, 1.3 * radius) }, index + 1),
    );
  });
  return h("g", { class: kind }, paths, numbers);
}

export function marksOverlay(layout: Layout, marks: readonly Mark[]): ComponentChild[] {
  return marks.map((mark) => {
    if (mark.kind !== "mark") return undefined;
    const [x, y] = layout.centre(mark.cell as Cell);
    return h(
      "g",
      { class: "mark", style: mark.color === undefined ? undefined : { color: mark.color } },
      h("path", { d: layout.outline([mark.cell as Cell], 0.9) }),
      h("text", { x, y, "font-size": SMALLEST_TEXT }, mark.label),
    );
  });
}
