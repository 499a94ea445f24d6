import {
  BARRACK_CELLS,
  type Cell,
  cellAt,
  distance,
  GROUND,
  leader,
  NO_UNIT,
  otherCamp,
  ROUND_LIMIT,
  type Routes,
  type State,
  UNIT_REF_COUNT,
  type UnitRef,
  xOf,
  yOf,
} from "miracle-kit";
import type { Style } from "./style.ts";

/** What all of the mover's units need to know about the board, worked out once for a turn. */
export class Survey {
  /** Scales every unit's wish to advance. */
  drive = 1;
  /** The middle of our army. */
  centre: Cell = 0;
  /** The enemy that threatens our miracle most. It draws defenders from any distance. */
  worstEnemy: UnitRef = NO_UNIT;
  /** For each barrack, the unit that is to take it. */
  readonly runners = new Int32Array(BARRACK_CELLS.length);
  /** How many of our units each enemy has in range already. It can only hit one. */
  readonly busy = new Int8Array(UNIT_REF_COUNT);
  readonly urgencies = new Float64Array(UNIT_REF_COUNT);
  private readonly routes: Routes;

  constructor(routes: Routes) {
    this.routes = routes;
  }

  /** Takes in the whole board. Call it before rating cells, and again after anybody has died. */
  take(state: State, style: Style): void {
    const { weights } = style;
    const camp = state.mover;
    const enemy = otherCamp(camp);
    let ours = 1;
    let theirs = 1;
    let x = 0;
    let y = 0;
    let worst = 1;
    this.worstEnemy = NO_UNIT;
    for (let index = 0; index < state.armySize(enemy); index++) {
      const unit = state.armyUnit(enemy, index);
      const urgency = style.urgency(state, unit);
      theirs += style.worth(state, unit);
      this.busy[unit] = 0;
      this.urgencies[unit] = urgency;
      if (urgency <= worst || state.atk(unit) === 0) continue;
      worst = urgency;
      this.worstEnemy = unit;
    }
    const size = state.armySize(camp);
    for (let index = 0; index < size; index++) {
      const unit = state.armyUnit(camp, index);
      ours += style.worth(state, unit);
      x += xOf(state.cell(unit));
      y += yOf(state.cell(unit));
    }
    this.centre = cellAt(Math.round(x / (size || 1)), Math.round(y / (size || 1)));
    // Press on when stronger, and late in the game when behind on score; hold when ahead on it.
    const lateness = (state.round / ROUND_LIMIT) ** 4;
    this.drive =
      1 +
      (weights.confidence * (ours - theirs)) / (ours + theirs) +
      lateness * (leader(state) === camp ? -weights.holdLead : weights.chaseLead);
    for (let barrack = 0; barrack < BARRACK_CELLS.length; barrack++)
      this.runners[barrack] = this.findRunner(state, style, barrack);
  }

  private findRunner(state: State, style: Style, barrack: number): UnitRef {
    const camp = state.mover;
    if (state.holder(barrack) === camp) return NO_UNIT;
    const steps = this.routes.toBarrack[barrack];
    let runner = NO_UNIT;
    let least = barrack < 2 ? style.weights.cornerReach : style.weights.barrackReach;
    for (let index = 0; index < state.armySize(camp); index++) {
      const unit = state.armyUnit(camp, index);
      const turns = steps[state.cell(unit)] / state.cards.maxMove[state.kind(unit)];
      if (turns >= least || state.layer(unit) !== GROUND) continue;
      runner = unit;
      least = turns;
    }
    return runner;
  }

  /** Notes that a unit will stay where it is, and so keeps the enemies around it busy. */
  settle(state: State, unit: UnitRef): void {
    const enemy = otherCamp(state.mover);
    for (let index = 0; index < state.armySize(enemy); index++) {
      const other = state.armyUnit(enemy, index);
      if (
        state.cards.canHit(state.kind(other), state.kind(unit), distance(state.cell(other), state.cell(unit)))
      )
        this.busy[other]++;
    }
  }
}
