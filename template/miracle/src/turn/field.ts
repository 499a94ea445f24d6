import {
  BARRACK_CELLS,
  type Cell,
  cellAt,
  distance,
  GROUND,
  HOLY_SHIELD,
  type Kind,
  leader,
  NO_UNIT,
  otherCamp,
  PRIEST,
  type Random,
  ROUND_LIMIT,
  type Routes,
  type State,
  targetOf,
  typeOf,
  UNIT_REF_COUNT,
  type UnitRef,
  xOf,
  yOf,
} from "miracle-kit";
import type { Style } from "./style.ts";

/** More than any distance on the board. */
const DISTANCES = 32;
const MOST_NEIGHBOURS = 64;

/**
 * Rates cells for one unit at a time. A unit cannot both move and attack, so what another unit means for a cell
 * depends on their distance alone: each gets a row by distance, and a cell's rating is a few look-ups.
 */
export class Field {
  /** The rating of the action that `best` chose. */
  bestRating = 0;
  readonly routes: Routes;
  readonly random: Random;
  private drive = 1;
  private centre: Cell = 0;
  /** For each barrack, the unit that is to take it. */
  private readonly runners = new Int32Array(BARRACK_CELLS.length);
  /** How many of our units each enemy has in range already. It can only hit one. */
  private readonly busy = new Int8Array(UNIT_REF_COUNT);
  private readonly urgencies = new Float64Array(UNIT_REF_COUNT);
  private worstEnemy: UnitRef = NO_UNIT;
  private rows = 0;
  /** No cell gains more than this from the rows. */
  private mostGain = 0;
  private readonly rowCells = new Int32Array(MOST_NEIGHBOURS);
  private readonly damage = new Float64Array(MOST_NEIGHBOURS * DISTANCES);
  private readonly chance = new Float64Array(MOST_NEIGHBOURS * DISTANCES);
  private friendRows = 0;
  private readonly friendCells = new Int32Array(MOST_NEIGHBOURS);
  private readonly friendRanges = new Int32Array(MOST_NEIGHBOURS);
  private readonly friendGains = new Float64Array(MOST_NEIGHBOURS);

  constructor(routes: Routes, random: Random) {
    this.routes = routes;
    this.random = random;
  }

  /** Takes in the whole board. Call it before `best`, and again after anybody has died. */
  survey(state: State, style: Style): void {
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
      theirs += style.loss(state.kind(unit), state.hp(unit), 999);
      this.busy[unit] = 0;
      this.urgencies[unit] = urgency;
      if (urgency <= worst || state.atk(unit) === 0) continue;
      worst = urgency;
      this.worstEnemy = unit;
    }
    const size = state.armySize(camp);
    for (let index = 0; index < size; index++) {
      const unit = state.armyUnit(camp, index);
      ours += style.loss(state.kind(unit), state.hp(unit), 999);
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

  /**
   * The index of the action whose target cell suits a unit best. The cells lie within `radius` of `origin`.
   * `unit` is NO_UNIT for one that is yet to be summoned.
   */
  best(
    state: State,
    style: Style,
    kind: Kind,
    unit: UnitRef,
    actions: Int32Array,
    count: number,
    origin: Cell,
    radius: number,
    bonus?: (cell: Cell) => number,
  ): number {
    const { weights } = style;
    const { cards, mover: camp } = state;
    const atk = unit === NO_UNIT ? cards.atk[kind] : state.atk(unit);
    const hp =
      unit === NO_UNIT
        ? cards.hp[kind]
        : state.hp(unit) + (state.has(unit, HOLY_SHIELD) ? weights.shieldHp : 0);
    this.fillEnemyRows(state, style, kind, atk, hp, origin, radius);
    this.fillFriendRows(state, style, kind, unit, origin, radius);

    const {
      rows,
      rowCells,
      damage,
      chance,
      friendRows,
      friendCells,
      friendRanges,
      friendGains,
      centre,
      random,
    } = this;
    const toSiege = this.routes.toSiege(camp, kind);
    const advance = style.advance[kind] * this.drive * (unit === NO_UNIT ? weights.summonAdvance : 1);
    const siege = weights.siege * atk;
    const life = style.caution[kind] * style.life[kind];
    const perHp = style.caution[kind] * style.perHp[kind];
    const spread = unit === NO_UNIT ? weights.summonSpread : weights.spread;
    const noise = style.noise * weights.moveNoise;
    let barrack = BARRACK_CELLS.length - 1;
    while (barrack >= 0 && (unit === NO_UNIT || this.runners[barrack] !== unit)) barrack--;
    const toBarrack = this.routes.toBarrack[Math.max(0, barrack)];
    const pull = barrack < 0 ? 0 : weights.barrackPull;
    const capture = barrack < 0 ? 0 : weights.capture;

    let best = 0;
    let most = -Infinity;
    const hope = this.mostGain + noise;
    for (let tried = 0; tried < count; tried++) {
      // The cells ahead come first, which lets most of the others be passed over.
      const index = camp === 0 ? count - 1 - tried : tried;
      const cell = targetOf(actions[index]);
      let rating = spread * distance(cell, centre) - advance * toSiege[cell] - pull * toBarrack[cell];
      if (toBarrack[cell] === 0) rating += capture;
      if (bonus) rating += bonus(cell);
      let bestChance = toSiege[cell] === 0 ? siege : 0;
      if (rating + bestChance + hope <= most) continue;
      let taken = 0;
      for (let row = 0; row < rows; row++) {
        const at = row * DISTANCES + distance(cell, rowCells[row]);
        taken += damage[at];
        if (chance[at] > bestChance) bestChance = chance[at];
      }
      rating += bestChance - (taken >= hp ? life + perHp * hp : perHp * taken);
      for (let row = 0; row < friendRows; row++)
        if (distance(cell, friendCells[row]) <= friendRanges[row]) rating += friendGains[row];
      if (rating + noise <= most) continue;
      rating += noise * random.next();
      if (rating <= most) continue;
      best = index;
      most = rating;
    }
    this.bestRating = most;
    return best;
  }

  /** For each enemy in reach: the damage to expect from it, and what we could do to it next turn. */
  private fillEnemyRows(
    state: State,
    style: Style,
    kind: Kind,
    atk: number,
    hp: number,
    origin: Cell,
    radius: number,
  ): void {
    const { weights } = style;
    const { cards } = state;
    const enemy = otherCamp(state.mover);
    const minRange = cards.minRange[kind];
    const maxRange = cards.maxRange[kind];
    this.rows = 0;
    this.mostGain = 0;
    for (let index = 0; index < state.armySize(enemy); index++) {
      const other = state.armyUnit(enemy, index);
      const otherKind = state.kind(other);
      const away = distance(origin, state.cell(other));
      if (away > radius + Math.max(maxRange + 1, cards.maxRange[otherKind]) && other !== this.worstEnemy)
        continue;
      const canHit = atk > 0 && cards.canHit(kind, otherKind, maxRange);
      const theirMin = cards.minRange[otherKind];
      const theirMax = cards.canHit(otherKind, kind, theirMin) ? cards.maxRange[otherKind] : -1;
      const urgency = this.urgencies[other];
      const blow = canHit ? style.harm(state, other, atk) * urgency : 0;
      const answer = weights.tradeCost * style.loss(kind, hp, state.atk(other));
      const expected = state.atk(other) * (this.busy[other] > 0 ? weights.sharedDanger : 1);
      const lure = canHit ? weights.lure * blow + weights.homeLure * (urgency - 1) : 0;
      this.mostGain = Math.max(this.mostGain, lure + weights.threat * Math.max(blow, blow - answer));
      const start = this.rows * DISTANCES;
      this.rowCells[this.rows++] = state.cell(other);
      for (
        let range = Math.max(0, away - radius), last = Math.min(DISTANCES - 1, away + radius);
        range <= last;
        range++
      ) {
        const gap = range > maxRange ? range - maxRange : minRange - range;
        const inReach = canHit && gap <= 0;
        const exposed = range >= theirMin && range <= theirMax;
        this.damage[start + range] = exposed ? expected * (inReach ? weights.answeredDanger : 1) : 0;
        this.chance[start + range] =
          lure + (inReach ? weights.threat * (exposed ? blow - answer : blow) : -weights.lureFade * gap);
      }
    }
  }

  /** Priests like to have friends in their aura, and others like to be in one. */
  private fillFriendRows(
    state: State,
    style: Style,
    kind: Kind,
    unit: UnitRef,
    origin: Cell,
    radius: number,
  ): void {
    const camp = state.mover;
    const isPriest = typeOf(kind) === PRIEST;
    this.friendRows = 0;
    for (let index = 0, count = isPriest ? state.armySize(camp) : state.priestCount; index < count; index++) {
      const friend = isPriest ? state.armyUnit(camp, index) : state.priest(index);
      const range = state.cards.auraRange[isPriest ? kind : state.kind(friend)];
      if (
        friend === unit ||
        state.camp(friend) !== camp ||
        distance(origin, state.cell(friend)) > radius + range
      )
        continue;
      this.friendCells[this.friendRows] = state.cell(friend);
      this.friendRanges[this.friendRows] = range;
      const gain = isPriest ? style.weights.auraGiven : style.weights.auraTaken;
      this.friendGains[this.friendRows++] = gain;
      this.mostGain += gain;
    }
  }
}
