import type { UnitRef } from "../cards/names.ts";
import { distance } from "../engine/board.ts";
import { CAN_ATTACK, HOLY_SHIELD, NO_UNIT, type State } from "../engine/state.ts";
import { endTurn } from "../engine/turn.ts";

const woundsOf = (state: State, unit: UnitRef): number => state.maxHp(unit) - state.hp(unit);

/**
 * Who hit each of the mover's units during the opponent's turn, by id; the wire does not say. `left` is the
 * position in which the mover ended its last turn, and `found` the one in which this turn began.
 */
export function inferAttackers(left: State, found: State): Map<number, number> {
  const attackers = new Map<number, number>();
  if (found.round !== left.round + 2) return attackers;
  // Priests heal after the last message of a turn, which would hide a light wound.
  const before = left.clone();
  endTurn(before);

  const suspects = found.units().filter((unit) => {
    const earlier = before.findUnit(found.id(unit));
    const hasStayed = earlier !== NO_UNIT && before.cell(earlier) === found.cell(unit);
    return found.camp(unit) !== found.mover && hasStayed && !found.has(unit, CAN_ATTACK);
  });
  for (const victim of found.units()) {
    const earlier = before.findUnit(found.id(victim));
    if (found.camp(victim) !== found.mover || earlier === NO_UNIT) continue;
    const damage = woundsOf(found, victim) - woundsOf(before, earlier);
    if (damage <= 0 && !(before.has(earlier, HOLY_SHIELD) && !found.has(victim, HOLY_SHIELD))) continue;

    const range = (unit: UnitRef): number => distance(found.cell(unit), found.cell(victim));
    const misfit = (unit: UnitRef): number => Number(found.atk(unit) !== damage);
    const [likeliest] = suspects
      .filter((unit) => found.cards.canHit(found.kind(unit), found.kind(victim), range(unit)))
      .sort((a, b) => misfit(a) - misfit(b) || range(a) - range(b));
    if (likeliest !== undefined) attackers.set(found.id(victim), found.id(likeliest));
  }
  return attackers;
}
