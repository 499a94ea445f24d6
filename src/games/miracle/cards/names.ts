/** The game's vocabulary. In each list, a name's index is its code on the wire. */

export const CREATURE_NAMES = [
  "Archer",
  "Swordsman",
  "BlackBat",
  "Priest",
  "VolcanoDragon",
  "Inferno",
  "FrostDragon",
] as const;
export const ARTIFACT_NAMES = ["HolyLight", "SalamanderShield", "InfernoFlame", "WindBlessing"] as const;
export const ARTIFACT_STATES = ["Ready", "In Use", "Cooling Down"] as const;
export const TARGET_TYPES = ["Pos", "Unit"] as const;

export type CreatureName = (typeof CREATURE_NAMES)[number];
export type DeckCreatureName = Exclude<CreatureName, "Inferno">;
export type ArtifactName = (typeof ARTIFACT_NAMES)[number];
export type ArtifactState = (typeof ARTIFACT_STATES)[number];
export type TargetType = (typeof TARGET_TYPES)[number];
export type Camp = 0 | 1;
export type Level = 1 | 2 | 3;

declare const MEANING: unique symbol;
/** A number that the type checker keeps apart from numbers of another meaning. A plain number still fits. */
export type Tagged<Meaning extends string> = number & { readonly [MEANING]?: Meaning };

/** What the wire and the models call a unit. It is never reused. */
export type UnitId = Tagged<"unit id">;
/** A living unit's place in a state and in its copies. It is not the unit's id, and is reused after a death. */
export type UnitRef = Tagged<"unit reference">;

/** A creature of any level: its index in CREATURE_NAMES. */
export type CreatureCode = Tagged<"creature code">;

export const PRIEST = 3;
export const INFERNO = 5;

export const HOLY_LIGHT = 0;
export const SALAMANDER_SHIELD = 1;
export const INFERNO_FLAME = 2;
export const WIND_BLESSING = 3;

export const READY = 0;
export const IN_USE = 1;
export const COOLING_DOWN = 2;

export const CAMPS: readonly Camp[] = [0, 1];
export const otherCamp = (camp: Camp): Camp => (camp ^ 1) as Camp;
