/** A state message as plain, named objects. Each is a snapshot: the next operation makes new ones. */

import {
  ARTIFACT_NAMES,
  ARTIFACT_STATES,
  type ArtifactName,
  type ArtifactState,
  CAMPS,
  type Camp,
  CREATURE_NAMES,
  type CreatureName,
  type Level,
  TARGET_TYPES,
  type TargetType,
  type UnitId,
} from "../cards/names.ts";
import {
  ABYSS_CELLS,
  BARRACK_CELLS,
  BARRACK_SUMMON_CELLS,
  CELL_COUNT,
  type Cell,
  cellOf,
  FAR_AWAY,
  type Holder,
  MIRACLE_CELLS,
  MIRACLE_HP,
  MIRACLE_SUMMON_CELLS,
  type Pos,
  posOf,
} from "../engine/board.ts";
import type { StateMessage, WireArtifact, WireUnit } from "../protocol/wire.ts";

export interface Unit {
  readonly id: UnitId;
  readonly camp: Camp;
  readonly type: CreatureName;
  readonly cost: number;
  /** With its buffs. */
  readonly atk: number;
  readonly maxHp: number;
  readonly hp: number;
  readonly atkRange: readonly [min: number, max: number];
  readonly maxMove: number;
  /** For how many turns its slot stays taken after its death. */
  readonly coolDown: number;
  readonly pos: Pos;
  readonly level: Level;
  readonly flying: boolean;
  readonly atkFlying: boolean;
  /** Whether it may both move and attack in one turn. */
  readonly agility: boolean;
  readonly holyShield: boolean;
  readonly canAtk: boolean;
  readonly canMove: boolean;
}

export interface Barrack {
  readonly pos: Pos;
  /** -1 while nobody holds it. */
  readonly camp: Holder;
  readonly summonPosList: readonly Pos[];
}

export interface Miracle {
  /** The same as its camp. */
  readonly id: Camp;
  readonly camp: Camp;
  readonly maxHp: number;
  readonly hp: number;
  readonly pos: Pos;
  readonly summonPosList: readonly Pos[];
}

export interface Obstacle {
  readonly type: "Abyss" | "Miracle";
  readonly pos: Pos;
  readonly allowFlying: boolean;
  readonly allowGround: boolean;
}

export interface Artifact {
  readonly id: number;
  readonly name: ArtifactName;
  readonly camp: Camp;
  readonly cost: number;
  readonly maxCoolDown: number;
  /** The turns left. */
  readonly coolDownTime: number;
  readonly state: ArtifactState;
  readonly targetType: TargetType;
  /** [-1, -1, -1] before its first use. */
  readonly lastUsedPos: Pos;
}

export interface CreatureCapacity {
  readonly type: CreatureName;
  /** The free slots. */
  readonly availableCount: number;
  readonly coolDownList: readonly number[];
}

export interface GameMap {
  readonly units: readonly Unit[];
  readonly barracks: readonly Barrack[];
  readonly miracles: readonly Miracle[];
  readonly obstacles: readonly Obstacle[];
  readonly flyingObstacles: readonly Obstacle[];
  readonly groundObstacles: readonly Obstacle[];
}

export interface Player {
  readonly camp: Camp;
  /** A list of one. */
  readonly artifact: readonly Artifact[];
  readonly mana: number;
  readonly maxMana: number;
  readonly creatureCapacity: readonly CreatureCapacity[];
  readonly newlySummonedIdList: readonly UnitId[];
}

export const isUnit = (thing: Unit | Miracle | Barrack): thing is Unit => "level" in thing;

const sharedPositions = new Array<Pos | undefined>(CELL_COUNT);

/**
 * One array for each cell, so that the SDK's positions also work with `===`, `includes`, Set and Map. Only the
 * type keeps it from being changed: V8 reads a frozen array several times more slowly.
 */
export function sharedPos(cell: Cell): Pos {
  sharedPositions[cell] ??= posOf(cell);
  return sharedPositions[cell];
}

function share(pos: Pos): Pos {
  const cell = cellOf(pos);
  return cell === FAR_AWAY ? pos : sharedPos(cell);
}

const sharedList = (cells: readonly Cell[]): readonly Pos[] => Object.freeze(cells.map(sharedPos));

const BARRACK_SUMMON_POSITIONS = BARRACK_SUMMON_CELLS.map(sharedList);
const MIRACLE_SUMMON_POSITIONS = MIRACLE_SUMMON_CELLS.map(sharedList);

const obstaclesOn = (cells: readonly Cell[], type: Obstacle["type"]): Obstacle[] =>
  cells.map((cell) => ({ type, pos: sharedPos(cell), allowFlying: type === "Abyss", allowGround: false }));
const FLYING_OBSTACLES = Object.freeze(obstaclesOn(MIRACLE_CELLS, "Miracle"));
const OBSTACLES = Object.freeze([...obstaclesOn(ABYSS_CELLS, "Abyss"), ...FLYING_OBSTACLES]);

// By index: destructuring a list is several times slower until the code is hot, and this runs after each operation.
function toUnit(wire: WireUnit): Unit {
  return {
    id: wire[0],
    camp: wire[1],
    type: CREATURE_NAMES[wire[2]],
    cost: wire[3],
    atk: wire[4],
    maxHp: wire[5],
    hp: wire[6],
    atkRange: wire[7],
    maxMove: wire[8],
    coolDown: wire[9],
    pos: share(wire[10]),
    level: wire[11],
    flying: wire[12] !== 0,
    atkFlying: wire[13] !== 0,
    agility: wire[14] !== 0,
    holyShield: wire[15] !== 0,
    canAtk: wire[16] !== 0,
    canMove: wire[17] !== 0,
  };
}

export const toMap = ({ map }: StateMessage): GameMap =>
  boardWith(map.units.map(toUnit), map.barracks, map.miracles);

export function boardWith(units: Unit[], holders: readonly Holder[], miracleHps: readonly number[]): GameMap {
  return {
    units,
    barracks: BARRACK_CELLS.map((cell, index) => ({
      pos: sharedPos(cell),
      camp: holders[index],
      summonPosList: BARRACK_SUMMON_POSITIONS[index],
    })),
    miracles: CAMPS.map((camp) => ({
      id: camp,
      camp,
      maxHp: MIRACLE_HP,
      hp: miracleHps[camp],
      pos: sharedPos(MIRACLE_CELLS[camp]),
      summonPosList: MIRACLE_SUMMON_POSITIONS[camp],
    })),
    obstacles: OBSTACLES,
    flyingObstacles: FLYING_OBSTACLES,
    groundObstacles: OBSTACLES,
  };
}

function toArtifact(artifact: WireArtifact, camp: Camp): Artifact {
  const [id, name, cost, maxCoolDown, coolDownTime, state, targetType, lastUsedPos] = artifact;
  return {
    id,
    name: ARTIFACT_NAMES[name],
    camp,
    cost,
    maxCoolDown,
    coolDownTime,
    state: ARTIFACT_STATES[state],
    targetType: TARGET_TYPES[targetType],
    lastUsedPos: share(lastUsedPos),
  };
}

export function toPlayers({ players }: StateMessage): readonly Player[] {
  return CAMPS.map((camp) => {
    const [artifacts, mana, maxMana, slots, newlySummonedIdList] = players[camp];
    return {
      camp,
      artifact: artifacts.map((artifact) => toArtifact(artifact, camp)),
      mana,
      maxMana,
      creatureCapacity: slots.map(([type, availableCount, coolDownList]) => ({
        type: CREATURE_NAMES[type],
        availableCount,
        coolDownList,
      })),
      newlySummonedIdList,
    };
  });
}
