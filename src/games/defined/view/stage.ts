import { type ComponentChild, h } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Scene, seatName } from "../../view/game-view.ts";
import { textIn } from "../../view/language.ts";
import { NO_EARLIER, valueTree } from "../../view/value-tree.ts";
import type { Stat } from "../drawing/picture.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import type { History } from "../rules/history.ts";
import { Board, type Handling } from "./board.ts";
import type { Layout } from "./layout.ts";
import { moveCells, type TriedPlan, tryPlan } from "./moves.ts";
import { marksOverlay, planOverlay } from "./overlays.ts";
import { pictureOf } from "./picture-of.ts";
import { WORDS } from "./words.ts";

export interface StageProps {
  readonly rules: CheckedRules;
  readonly history: Pick<History, "states" | "moves">;
  readonly scene: Scene;
  readonly handling?: Handling;
  /** The state that plans start from, if it is not the one on show. */
  readonly planStart?: unknown;
}

function seatCards({ rules, scene }: StageProps, state: unknown, stats: readonly Stat[]): ComponentChild[] {
  const { names, language } = scene;
  const movers = rules.winner(state) === undefined ? rules.movers(state) : [];
  const entry = ({ name, value }: Stat): ComponentChild =>
    h(
      "div",
      {},
      h("dt", {}, textIn(name, language)),
      h("dd", {}, typeof value === "number" ? Number(value.toFixed(2)) : String(value)),
    );
  return names.map((name, seat) =>
    h(
      "div",
      { class: `card seat${seat}${movers.includes(seat) ? " moving" : ""}` },
      h("header", {}, seatName(seat, name), movers.includes(seat) && h("em", {}, WORDS.toMove[language])),
      h("dl", {}, stats.filter((stat) => stat.seat === seat).map(entry)),
    ),
  );
}

function plans(
  { rules, scene: { plan, reply } }: StageProps,
  start: unknown,
  layout: Layout,
): ComponentChild {
  if (!plan) return undefined;
  const drawn = ({ placed }: TriedPlan, kind: "plan" | "reply"): ComponentChild =>
    planOverlay(
      layout,
      placed.map((each) => moveCells(rules, each)),
      kind,
    );
  const tried = tryPlan(rules, start, plan);
  return [
    reply && !tried.hasIllegalRest && drawn(tryPlan(rules, tried.end, reply), "reply"),
    drawn(tried, "plan"),
  ];
}

/** The seats' stats, over the drawing of a state or else its fields. */
export function Stage(props: StageProps): ComponentChild {
  const { rules, history, scene, handling } = props;
  const { step, language } = scene;
  const state = history.states[step];
  const [wantsTree, setWantsTree] = useState(false);
  const { grid, shapes, stats, fault } = useMemo(() => pictureOf(rules, state), [rules, state]);
  const before = step > 0 ? history.states[step - 1] : NO_EARLIER;
  const move = history.moves[step - 1];
  const board =
    grid &&
    !wantsTree &&
    h(Board, {
      grid,
      shapes,
      language,
      handling,
      lastMove: move === undefined ? [] : moveCells(rules, { state: before, move }),
      overlay: (layout) => [
        marksOverlay(layout, scene.marks),
        plans(props, props.planStart ?? state, layout),
      ],
    });
  const toggle = { class: "action", name: "tree", onClick: () => setWantsTree(!wantsTree) };
  return h(
    "div",
    { class: "defined" },
    h(
      "div",
      { class: "cards" },
      seatCards(props, state, stats),
      grid && h("button", toggle, WORDS[wantsTree ? "board" : "state"][language]),
    ),
    fault && h("p", { class: "fault", role: "alert" }, fault[language]),
    board || h("div", { class: "fields" }, valueTree(state, before)),
  );
}
