import { type CardData, mostUnits, parseCardData, STOCK_CARD_DATA } from "./card-data.ts";
import {
  ARTIFACT_NAMES,
  CREATURE_NAMES,
  type CreatureCode,
  type CreatureName,
  INFERNO,
  type Level,
  type Tagged,
} from "./names.ts";

/** A creature at a level, as one small integer. */
export type Kind = Tagged<"kind">;

export const KIND_COUNT = CREATURE_NAMES.length * 4;
export const kindOf = (type: CreatureCode, level: number): Kind => (type << 2) | level;
/** The creature's wire code. */
export const typeOf = (kind: Kind): CreatureCode => kind >> 2;
export const levelOf = (kind: Kind): Level => (kind & 3) as Level;
export const nameOf = (kind: Kind): CreatureName => CREATURE_NAMES[typeOf(kind)];
export const INFERNO_KIND = kindOf(INFERNO, 1);

type Creatures = CardData["UnitData"];
type AnyCreature = Creatures["Archer"] & Partial<Creatures["Priest"] & Creatures["VolcanoDragon"]>;

/** The numbers of Data.json as tables indexed by kind. An ability that a creature lacks is 0. */
export class Cards {
  readonly data: CardData;
  readonly maxUnits: number;
  readonly cost: Int16Array;
  readonly atk: Int16Array;
  readonly hp: Int16Array;
  readonly minRange: Int16Array;
  readonly maxRange: Int16Array;
  readonly maxMove: Int16Array;
  readonly coolDown: Int16Array;
  readonly flying: Int16Array;
  readonly atkFlying: Int16Array;
  readonly agility: Int16Array;
  readonly holyShield: Int16Array;
  readonly heal: Int16Array;
  readonly healRange: Int16Array;
  readonly auraAtk: Int16Array;
  readonly auraRange: Int16Array;
  readonly splash: Int16Array;
  /** Indexed by the artifact's wire code, as are the next two. */
  readonly artifactCost: Int16Array;
  readonly artifactCoolDown: Int16Array;
  readonly artifactRange: Int16Array;

  constructor(data: CardData) {
    const table = (
      read: (creature: AnyCreature, index: number) => number | boolean | undefined,
    ): Int16Array =>
      Int16Array.from({ length: KIND_COUNT }, (_, kind) => {
        const creature = data.UnitData[nameOf(kind)];
        const index = levelOf(kind) - 1;
        return index in creature.hp ? Number(read(creature, index) ?? 0) : 0;
      });
    this.data = data;
    this.maxUnits = mostUnits(data);
    this.cost = table((creature, index) => creature.cost[index]);
    this.atk = table((creature, index) => creature.atk[index]);
    this.hp = table((creature, index) => creature.hp[index]);
    this.minRange = table((creature, index) => creature.atk_range[index][0]);
    this.maxRange = table((creature, index) => creature.atk_range[index][1]);
    this.maxMove = table((creature, index) => creature.max_move[index]);
    this.coolDown = table((creature, index) => creature.cool_down[index]);
    this.flying = table((creature) => creature.flying);
    this.atkFlying = table((creature) => creature.atk_flying);
    this.agility = table((creature) => creature.agility);
    this.holyShield = table((creature) => creature.holy_shield);
    this.heal = table((creature, index) => creature.heal?.[index]);
    this.healRange = table((creature, index) => creature.heal_range?.[index]);
    this.auraAtk = table((creature, index) => creature.atk_up?.[index]);
    this.auraRange = table((creature, index) => creature.atk_up_range?.[index]);
    this.splash = table((creature, index) => creature.splash_damage?.[index]);
    const artifacts = ARTIFACT_NAMES.map((name) => ({ affect_range: 0, ...data.Artifacts[name] }));
    this.artifactCost = Int16Array.from(artifacts, (artifact) => artifact.cost);
    this.artifactCoolDown = Int16Array.from(artifacts, (artifact) => artifact.cool_down);
    this.artifactRange = Int16Array.from(artifacts, (artifact) => artifact.affect_range);
  }

  /** How many slots a creature has in a round. It grows with the turn, whatever the level. */
  slotCount(type: CreatureCode, round: number): number {
    const turns = this.data.CreatureCapacityLevelUpTurn;
    const growths = Number(round + 1 >= turns[0]) + Number(round + 1 >= turns[1]);
    const { duplicate } = this.data.UnitData[CREATURE_NAMES[type]];
    return duplicate[Math.min(growths, duplicate.length - 1)];
  }

  /** Whether an attacker of one kind may attack a unit of another at this distance. */
  canHit(attacker: Kind, target: Kind, distance: number): boolean {
    return (
      this.inRange(attacker, distance) &&
      this.flying[target] <= (this.flying[attacker] | this.atkFlying[attacker])
    );
  }

  /** Whether a unit of one kind, given any atk, answers an attack from this distance. */
  strikesBack(defender: Kind, attacker: Kind, distance: number): boolean {
    return this.inRange(defender, distance) && this.flying[attacker] <= this.atkFlying[defender];
  }

  inRange(kind: Kind, distance: number): boolean {
    return distance <= this.maxRange[kind] && distance >= this.minRange[kind];
  }
}

export const STOCK_CARDS = new Cards(STOCK_CARD_DATA);

/** The cards of a Data.json's text, or the stock ones without it. */
export function parseCards(text?: string, source?: string): Cards {
  return text === undefined ? STOCK_CARDS : new Cards(parseCardData(text, source));
}
