/** The stats of Data.json, one card at a time. */
import { type Cards, kindOf } from "./cards.ts";
import { type ArtifactName, CREATURE_NAMES, type CreatureName, type Level } from "./names.ts";

export interface CreatureCard {
  readonly type: CreatureName;
  readonly level: Level;
  /** The slots of this creature in the round asked about, free or not. All its levels share them. */
  readonly availableCount: number;
  readonly cost: number;
  readonly atk: number;
  readonly maxHp: number;
  readonly minAtkRange: number;
  readonly maxAtkRange: number;
  readonly maxMove: number;
  readonly coolDown: number;
  readonly flying: boolean;
  readonly atkFlying: boolean;
  readonly agility: boolean;
  readonly holyShield: boolean;
}

export interface ArtifactCard {
  readonly name: ArtifactName;
  readonly cost: number;
  readonly coolDown: number;
  readonly targetType: "Pos" | "Unit";
  /** 0 for SalamanderShield. */
  readonly affectRange: number;
}

export function creatureCard(cards: Cards, type: CreatureName, level: Level, round = 0): CreatureCard {
  const code = CREATURE_NAMES.indexOf(type);
  if (cards.data.UnitData[type]?.hp[level - 1] === undefined) {
    throw new RangeError(`There is no card for a level ${level} ${type}.`);
  }
  const kind = kindOf(code, level);
  return {
    type,
    level,
    availableCount: cards.slotCount(code, round),
    cost: cards.cost[kind],
    atk: cards.atk[kind],
    maxHp: cards.hp[kind],
    minAtkRange: cards.minRange[kind],
    maxAtkRange: cards.maxRange[kind],
    maxMove: cards.maxMove[kind],
    coolDown: cards.coolDown[kind],
    flying: Boolean(cards.flying[kind]),
    atkFlying: Boolean(cards.atkFlying[kind]),
    agility: Boolean(cards.agility[kind]),
    holyShield: Boolean(cards.holyShield[kind]),
  };
}

export function artifactCard(cards: Cards, name: ArtifactName): ArtifactCard {
  const stats = cards.data.Artifacts[name];
  return {
    name,
    cost: stats.cost,
    coolDown: stats.cool_down,
    targetType: stats.target_type,
    affectRange: "affect_range" in stats ? stats.affect_range : 0,
  };
}
