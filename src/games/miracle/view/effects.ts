import { h } from "preact";
import { SALAMANDER_SHIELD } from "../cards/names.ts";
import { isMiracle } from "../engine/action.ts";
import { cellAt, MIRACLE_CELLS } from "../engine/board.ts";
import type { Step } from "../replay/history.ts";
import { artifactOfCode, type Row } from "../replay/replay-file.ts";
import { EVENT } from "../replay/replay-rows.ts";
import type { Drawing } from "./art.ts";
import { arrow } from "./art.ts";
import { cellsWithin, type Layout, type Point, translate } from "./layout.ts";
import { type Piece, piecesOf, token } from "./pieces.ts";

/** A damaged file may have any number of rows in one operation. */
const MAX_ROWS = 300;
const APPEAR_LATE: Keyframe[] = [{ opacity: 0 }, { opacity: 0, offset: 0.3 }, { opacity: 1, offset: 0.5 }];
const AT_REST: Keyframe = { transform: "none" };

type Motion = readonly [selector: string, keyframes: Keyframe[]];
const MOTIONS: readonly Motion[] = [
  [".arrival", [{ transform: "scale(2.2)", opacity: 0 }, AT_REST]],
  [
    ".dead",
    [
      { opacity: 1, offset: 0 },
      { opacity: 1, offset: 0.4 },
    ],
  ],
  [".area", [{ opacity: 0 }, { fillOpacity: 0.9, offset: 0.3 }, { opacity: 1 }]],
  [".cross, .figure", APPEAR_LATE],
  [".figure", [{ transform: "translateY(8px)" }, AT_REST]],
];

const tokenOf = (id: number): string => `.token[data-id="${id}"]`;
const shift = ([x, y]: Point, [fromX, fromY]: Point, share = 1): string =>
  `translate(${(x - fromX) * share}px, ${(y - fromY) * share}px)`;

/** What one operation did, read from its rows. It stays on the board until the next, so a paused game shows it. */
export class Effects {
  /** These go under the units, and these over them. */
  readonly under: Drawing[] = [];
  readonly over: Drawing[] = [];
  private readonly motions: Motion[] = [];
  private readonly layout: Layout;
  private readonly step: Step;
  private readonly before: readonly Piece[];
  private readonly after: readonly Piece[];

  constructor(layout: Layout, before: Step, step: Step) {
    this.layout = layout;
    this.step = step;
    this.before = piecesOf(before);
    this.after = piecesOf(step);
    const rows = step.rows.slice(0, MAX_ROWS);
    for (const row of rows) this.show(row);
    this.showHpChanges(rows.filter(({ event }) => event === EVENT.damage));
  }

  /** To be called once the drawing is on the board. */
  animate(board: Element, stepMs: number): Animation[] {
    const timing = { duration: 0.8 * stepMs, easing: "ease-out" };
    return [...MOTIONS, ...this.motions].flatMap(([selector, keyframes]) =>
      [...board.querySelectorAll(selector)].map((element) => element.animate(keyframes, timing)),
    );
  }

  private pointOf(id: number): Point | undefined {
    if (id >= 0 && isMiracle(id)) return this.layout.centre(MIRACLE_CELLS[id]);
    const piece = [...this.before, ...this.after].find((each) => each.id === id);
    return piece && this.layout.at(piece.x, piece.y);
  }

  private show({ event, args }: Row): void {
    const [subject, ...rest] = args;
    if (event === EVENT.move) this.move(subject, this.layout.at(rest[0], rest[1]));
    else if (event === EVENT.attack) this.attack(subject, rest[0]);
    else if (event === EVENT.spawn) this.spawn(rest[3]);
    else if (event === EVENT.death) this.death(subject);
    else if (event === EVENT.artifact) this.artifact(rest);
  }

  private move(id: number, to: Point): void {
    const from = this.pointOf(id);
    if (!from) return;
    this.under.push(
      h("circle", { class: "origin", r: 6, transform: translate(from) }),
      arrow(from, to, "walk", 18),
    );
    this.motions.push([tokenOf(id), [{ transform: shift(from, to) }, AT_REST]]);
  }

  private attack(attacker: number, target: number): void {
    const [from, to] = [this.pointOf(attacker), this.pointOf(target)];
    if (!from || !to) return;
    const reach = Math.max(1, Math.hypot(to[0] - from[0], to[1] - from[1]));
    const lunge = { transform: shift(to, from, Math.min(1, 14 / reach)), offset: 0.35 };
    this.over.push(arrow(from, to, "strike", 10));
    this.motions.push([tokenOf(attacker), [AT_REST, lunge, AT_REST]]);
  }

  private ring(at: Point | undefined): void {
    if (!at) return;
    const ring = h("circle", { class: "arrival", r: 21 });
    this.under.push(h("g", { transform: translate(at) }, ring));
  }

  private spawn(id: number): void {
    this.ring(this.pointOf(id));
    this.motions.push([tokenOf(id), [{ opacity: 0, transform: "translateY(-16px)" }, AT_REST]]);
  }

  private death(id: number): void {
    const piece = this.before.find((each) => each.id === id);
    if (!piece) return;
    const ghost = h("g", { class: "dead" }, token(this.layout, { ...piece, hp: 0 }, this.before));
    const at = translate(this.layout.at(piece.x, piece.y));
    const cross = h("path", { class: "cross", d: "M-5 5 5 15M5 5-5 15", transform: at });
    this.under.push(ghost, cross);
  }

  private artifact([code, x, y, id]: readonly number[]): void {
    const artifact = artifactOfCode(code);
    if (artifact === SALAMANDER_SHIELD) {
      this.ring(this.pointOf(id));
      return;
    }
    const cells = cellsWithin(cellAt(x, y), 0, this.step.state.cards.artifactRange[artifact]);
    const area = h("path", { class: `area artifact${artifact}`, d: this.layout.hexagons(cells) });
    this.under.push(area);
  }

  private figure(id: number, text: string, className: string): void {
    const at = this.pointOf(id);
    if (!at) return;
    // Inside the unit's own cell, where it hides nobody's hp.
    const figure = h("text", { class: `figure ${className}`, x: at[0], y: at[1] - 6 }, text);
    this.over.push(figure);
  }

  /** One number for each unit. Heals are read from hp, since the rows also list those of units at full hp. */
  private showHpChanges(hits: readonly Row[]): void {
    const damage = new Map<number, number>();
    for (const { args } of hits) damage.set(args[0], (damage.get(args[0]) ?? 0) + args[2]);
    for (const [id, amount] of damage) {
      this.figure(id, amount === 0 ? "0" : `−${amount}`, amount === 0 ? "absorbed" : "damage");
    }
    for (const { id, hp } of this.after) {
      const gain = hp - (this.before.find((each) => each.id === id)?.hp ?? hp);
      if (gain > 0 && !damage.has(id)) this.figure(id, `+${gain}`, "healing");
    }
  }
}
