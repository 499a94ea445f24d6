/** A game that lasts all its rounds. The bots see nothing that an opponent's turn could not do, but that a miracle heals. */
import type { LongGame } from "../../../game.ts";
import { PromptingReferee } from "../../referee/prompting.ts";
import { otherCamp, type UnitRef } from "../cards/names.ts";
import { distance, MIRACLE_CELLS, MIRACLE_HP } from "../engine/board.ts";
import { settleDeaths } from "../engine/combat.ts";
import { ROUND_LIMIT } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { endTurn } from "../engine/turn.ts";
import { MiracleReferee } from "./referee.ts";

const lastRound = (seat: number): number => ROUND_LIMIT - 1 - ((ROUND_LIMIT - 1 - seat) % 2);

/** The most that a unit can do to the enemy miracle in this turn: two blows, with an artifact's or a Priest's help. */
function threatOf(state: State, unit: UnitRef): number {
  const { maxMove, maxRange, data } = state.cards;
  const kind = state.kind(unit);
  const gap = distance(state.cell(unit), MIRACLE_CELLS[otherCamp(state.mover)]);
  return gap > maxMove[kind] + maxRange[kind] ? 0 : 2 * (state.atk(unit) + data.Artifacts.HolyLight.atk_up);
}

/** Heals a miracle that might fall in this turn, and kills the attackers that are still too many. */
function protectMiracle(state: State): void {
  const enemy = otherCamp(state.mover);
  let total = 0;
  for (const unit of state.units().filter((each) => state.camp(each) === state.mover)) {
    const threat = threatOf(state, unit);
    if (total + threat < MIRACLE_HP) total += threat;
    else state.setHp(unit, 0);
  }
  settleDeaths(state);
  if (state.miracleHp(enemy) <= Math.max(total, MIRACLE_HP / 2)) state.setMiracleHp(enemy, MIRACLE_HP);
}

export const longGame: LongGame = {
  lastRound,
  createReferee(setup, table, pace) {
    const rules = new MiracleReferee(setup, (state) => {
      const round = pace(state.mover, state.round);
      // In skipped rounds both sides pass.
      for (let turns = 2 * Math.floor((round - state.round) / 2); turns > 0; turns--) endTurn(state);
      protectMiracle(state);
    });
    return new PromptingReferee(rules, table);
  },
};
