import type { Canvas, Cell } from "miracle-kit/game";
import { BASES, CELLS, cellAt, PLACES, SITES, SIZE } from "./board.ts";
import type { Move } from "./rules.ts";
import { BASE_HP, centreOf, covers, type State } from "./state.ts";
import { ANT_HP, TOWERS, WEAPONS } from "./units.ts";

const WEAPON_COLORS = ["#f2c23066", "#9b59d066", "#35b5a566", "#7cc24266"];
const WORDS = {
  build: { en: "build", zh: "建塔" },
  downgrade: { en: "downgrade or sell", zh: "降级或拆除" },
  speed: { en: "hatch faster", zh: "加快出蚁" },
  armour: { en: "tougher ants", zh: "强化蚂蚁" },
  end: { en: "end the turn", zh: "结束回合" },
};

const place = (cell: number): Cell => [PLACES[cell].x, PLACES[cell].y];

export const cells = (move: Move): Cell[] => ("cell" in move ? [place(move.cell)] : []);

export function describe(move: Move): { en: string; zh: string } {
  const at = "cell" in move ? ` (${place(move.cell).join(", ")})` : "";
  if (move.kind === "upgrade")
    return { en: `upgrade to ${TOWERS[move.type].en}${at}`, zh: `升级为${TOWERS[move.type].zh}${at}` };
  const { en, zh } = move.kind === "weapon" ? WEAPONS[move.weapon] : WORDS[move.kind];
  return { en: en + at, zh: zh + at };
}

export function draw(canvas: Canvas, { sides, round }: State): void {
  canvas.hexagons(SIZE, SIZE, "even rows", { has: (x, y) => PLACES[cellAt(x, y)].ground !== "-" });
  for (const cell of CELLS) if (PLACES[cell].ground === "#") canvas.fill(place(cell), { color: "#4a546c" });
  for (const [seat, sites] of SITES.entries())
    for (const cell of sites) canvas.fill(place(cell), { seat, faint: true });
  for (const [seat, side] of sides.entries()) {
    for (const [weapon, { en, zh }] of WEAPONS.entries()) {
      for (const cell of CELLS)
        if (PLACES[cell].ground !== "-" && covers(centreOf(side, weapon, round), cell))
          canvas.fill(place(cell), { color: WEAPON_COLORS[weapon], tip: { en, zh } });
    }
    canvas.diamond(place(BASES[seat]), { seat, size: 1.1, text: side.hp, bar: side.hp / BASE_HP });
    for (const { cell, type } of side.towers) {
      const { en, zh, level } = TOWERS[type];
      const text = en.slice(0, level) + (en.endsWith("+") ? "+" : "");
      canvas.square(place(cell), { seat, size: 0.6 + 0.12 * level, text, tip: { en, zh } });
    }
    for (const { cell, hp, level } of side.ants)
      canvas.disc(place(cell), { seat, size: 0.4 + 0.12 * level, bar: hp / ANT_HP[level] });
    canvas.stat(seat, { en: "base", zh: "基地" }, side.hp);
    canvas.stat(seat, { en: "coins", zh: "金币" }, side.coins);
    canvas.stat(seat, { en: "kills", zh: "击杀" }, side.kills);
  }
}
