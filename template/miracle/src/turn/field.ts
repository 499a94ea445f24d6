import {
  BARRACK_CELLS,
  type Cell,
  distance,
  HOLY_SHIELD,
  type Kind,
  NO_UNIT,
  otherCamp,
  PRIEST,
  type Random,
  type Routes,
  type State,
  targetOf,
  typeOf,
  type UnitRef,
} from "miracle-kit";
import type { Style } from "./style.ts";
import { Survey } from "./survey.ts";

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
  readonly survey: Survey;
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
    this.survey = new Survey(routes);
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

    const { rows, rowCells, damage, chance, friendRows, friendCells, friendRanges, friendGains, random } =
      this;
    const { centre } = this.survey;
    const toSiege = this.routes.toSiege(camp, kind);
    const advance = style.advance[kind] * this.survey.drive * (unit === NO_UNIT ? weights.summonAdvance : 1);
    const siege = weights.siege * atk;
    const life = style.caution[kind] * style.life[kind];
    const perHp = style.caution[kind] * style.perHp[kind];
    const spread = unit === NO_UNIT ? weights.summonSpread : weights.spread;
    const noise = style.noise * weights.moveNoise;
    let barrack = BARRACK_CELLS.length - 1;
    while (barrack >= 0 && (unit === NO_UNIT || this.survey.runners[barrack] !== unit)) barrack--;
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
      if (
        away > radius + Math.max(maxRange + 1, cards.maxRange[otherKind]) &&
        other !== this.survey.worstEnemy
      )
        continue;
      const canHit = atk > 0 && cards.canHit(kind, otherKind, maxRange);
      const theirMin = cards.minRange[otherKind];
      const theirMax = cards.canHit(otherKind, kind, theirMin) ? cards.maxRange[otherKind] : -1;
      const urgency = this.survey.urgencies[other];
      const blow = canHit ? style.harm(state, other, atk) * urgency : 0;
      const answer = weights.tradeCost * style.loss(kind, hp, state.atk(other));
      const expected = state.atk(other) * (this.survey.busy[other] > 0 ? weights.sharedDanger : 1);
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
