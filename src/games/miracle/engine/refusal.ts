import { type Kind, levelOf, nameOf, typeOf } from "../cards/cards.ts";
import {
  ARTIFACT_NAMES,
  type Camp,
  HOLY_LIGHT,
  IN_USE,
  INFERNO_FLAME,
  READY,
  SALAMANDER_SHIELD,
  type UnitRef,
  WIND_BLESSING,
} from "../cards/names.ts";
import {
  type Action,
  ATTACK,
  END_TURN,
  isMiracle,
  MOVE,
  SUMMON,
  subjectOf,
  targetOf,
  USE,
  verbOf,
} from "./action.ts";
import {
  ABYSS_CELLS,
  BARRACK_CELLS,
  BARRACK_SUMMON_CELLS,
  bitOf,
  CELL_COUNT,
  type Cell,
  contains,
  distance,
  FAR_AWAY,
  FLAME_BARRACK_RANGE,
  FLAME_MIRACLE_RANGE,
  GROUND,
  isInMap,
  type Layer,
  MIRACLE_CELLS,
  MIRACLE_SUMMON_CELLS,
  OPEN_CELLS,
  posOf,
  rowOf,
} from "./board.ts";
import { canReach, flameRow } from "./legal.ts";
import { Flood, Passage } from "./reach.ts";
import { CAN_ATTACK, CAN_MOVE, type State, WEARS_ANY_SHIELD } from "./state.ts";

// Scratch space: nothing in it outlives a call.
const passage = new Passage();
const flood = new Flood();

const homeSite = (camp: Camp): number => BARRACK_CELLS.length + camp;
const NO_SITE = 255;
/** For each cell, the barrack or `homeSite` that summons on it. */
const SUMMON_SITES = new Uint8Array(CELL_COUNT).fill(NO_SITE);
[...BARRACK_SUMMON_CELLS, ...MIRACLE_SUMMON_CELLS].forEach((cells, site) => {
  for (const cell of cells) SUMMON_SITES[cell] = site;
});

const place = (cell: Cell): string => (cell === FAR_AWAY ? "that position" : `[${posOf(cell)}]`);
const named = (state: State, unit: UnitRef): string => `${nameOf(state.kind(unit))} ${state.id(unit)}`;

/** Why the mover may not take an action, in plain words; undefined if it may. */
export function refusalOf(state: State, action: Action): string | undefined {
  switch (verbOf(action)) {
    case SUMMON:
      return summonRefusal(state, subjectOf(action), targetOf(action));
    case MOVE:
      return (
        actorRefusal(state, subjectOf(action), CAN_MOVE) ??
        (canReach(state, subjectOf(action), targetOf(action))
          ? undefined
          : moveRefusal(state, subjectOf(action), targetOf(action)))
      );
    case ATTACK:
      return (
        actorRefusal(state, subjectOf(action), CAN_ATTACK) ??
        attackRefusal(state, subjectOf(action), targetOf(action))
      );
    case USE:
      return useRefusal(state, targetOf(action));
    default:
      return action === END_TURN ? undefined : "it is no action; make one with moveAction or the like";
  }
}

/** In words that follow "cannot". The action need not be legal. */
export function describeAction(state: State, action: Action): string {
  const [subject, target] = [subjectOf(action), targetOf(action)];
  const who = (unit: UnitRef): string => (state.isAlive(unit) ? named(state, unit) : "a missing unit");
  const artifact = state.artifact(state.mover);
  switch (verbOf(action)) {
    case SUMMON:
      return `summon a level ${levelOf(subject)} ${nameOf(subject)} on ${place(target)}`;
    case MOVE:
      return `move ${who(subject)} to ${place(target)}`;
    case ATTACK:
      return `attack ${isMiracle(target) ? `miracle ${target}` : who(target)} with ${who(subject)}`;
    case USE:
      return `use ${ARTIFACT_NAMES[artifact]} on ${artifact === SALAMANDER_SHIELD ? who(target) : place(target)}`;
    default:
      return action === END_TURN ? "end the turn" : `play ${action}`;
  }
}

const manaRefusal = (state: State, what: string, cost: number): string =>
  `${what} costs ${cost} mana, and you have ${state.mana(state.mover)}`;

function cellRefusal(state: State, layer: Layer, cell: Cell): string | undefined {
  if (MIRACLE_CELLS.includes(cell)) return `a miracle stands on ${place(cell)}`;
  if (!isInMap(cell)) return `${place(cell)} is outside the map`;
  if (state.isOccupied(layer, cell))
    return `a ${layer === GROUND ? "ground" : "flying"} unit is already on ${place(cell)}`;
  if (layer === GROUND && ABYSS_CELLS.includes(cell))
    return `${place(cell)} is abyss, which only flyers can enter`;
  return undefined;
}

function summonRefusal(state: State, kind: Kind, cell: Cell): string | undefined {
  const { cards, mover: camp } = state;
  const slot = state.findSlot(camp, typeOf(kind));
  if (slot < 0) return `${nameOf(kind)} is not in your deck`;
  if (state.freeCount(slot) <= 0 || !state.hasRoom(camp))
    return `every ${nameOf(kind)} slot is on the board or cooling down`;
  if (cards.hp[kind] === 0) return `the level is 1, 2 or 3, not ${levelOf(kind)}`;
  const site = SUMMON_SITES[cell];
  if (site !== homeSite(camp) && !(site < BARRACK_CELLS.length && state.holder(site) === camp))
    return `${place(cell)} is not a summon cell of your miracle or of a barrack that you hold`;
  const layer = cards.flying[kind] as Layer;
  if (state.isOccupied(layer, cell)) return cellRefusal(state, layer, cell);
  if (cards.cost[kind] <= state.mana(camp)) return undefined;
  return manaRefusal(state, `a level ${levelOf(kind)} ${nameOf(kind)}`, cards.cost[kind]);
}

function actorRefusal(state: State, unit: UnitRef, flag: number): string | undefined {
  if (!state.isAlive(unit)) return "that unit is not on the board";
  if (state.camp(unit) !== state.mover) return `${named(state, unit)} is the opponent's`;
  if (state.has(unit, flag)) return undefined;
  const isNew = state.newCount(state.mover) > 0 && state.id(unit) >= state.firstNewId(state.mover);
  return `${named(state, unit)} ${isNew ? newUnitsDeed(state, unit) : "has already acted"} this turn`;
}

/** WindBlessing lets a new unit act. If it still stands on a summon cell, the state does not tell whether it did. */
function newUnitsDeed(state: State, unit: UnitRef): string {
  const camp = state.mover;
  const wasWindUsed =
    state.artifact(camp) === WIND_BLESSING &&
    state.artifactCoolDown(camp) === state.cards.artifactCoolDown[WIND_BLESSING];
  if (!wasWindUsed) return "was summoned";
  return SUMMON_SITES[state.cell(unit)] === NO_SITE ? "has already acted" : "has no action left";
}

/** For a cell that the unit cannot reach. */
function moveRefusal(state: State, unit: UnitRef, to: Cell): string {
  const layer = state.layer(unit);
  const from = state.cell(unit);
  const steps = state.cards.maxMove[state.kind(unit)];
  if (from === to) return `${named(state, unit)} is already on ${place(to)}`;
  const closed = cellRefusal(state, layer, to);
  if (closed) return closed;
  if (!contains(OPEN_CELLS[layer], to)) return `${place(to)} is behind a miracle, where no unit can go`;
  const limit = `${named(state, unit)} moves ${steps} steps at most`;
  if (distance(from, to) > steps) return `${limit}, and ${place(to)} is ${distance(from, to)} away`;
  passage.load(state, state.mover, layer).stops.fill(0);
  return flood.fill(passage, from, steps).has(to)
    ? `${named(state, unit)} is intercepted on the way to ${place(to)}: a path ends beside, under or over an enemy`
    : `${limit}, and the way to ${place(to)} round terrain and units is longer`;
}

function attackRefusal(state: State, unit: UnitRef, target: UnitRef | Camp): string | undefined {
  const { cards } = state;
  const kind = state.kind(unit);
  if (!isMiracle(target) && !state.isAlive(target)) return "the target is not on the board";
  if ((isMiracle(target) ? target : state.camp(target)) === state.mover) return "the target is your own";
  if (state.atk(unit) <= 0) return `${named(state, unit)} has no atk`;
  const range = distance(state.cell(unit), isMiracle(target) ? MIRACLE_CELLS[target] : state.cell(target));
  if (!cards.inRange(kind, range)) {
    return `${named(state, unit)} attacks at ${cards.minRange[kind]} to ${cards.maxRange[kind]}, and the target is ${range} away`;
  }
  if (isMiracle(target) || cards.canHit(kind, state.kind(target), range)) return undefined;
  return `${named(state, unit)} cannot attack a flyer`;
}

function useRefusal(state: State, target: number): string | undefined {
  const camp = state.mover;
  const artifact = state.artifact(camp);
  const name = ARTIFACT_NAMES[artifact];
  if (state.artifactState(camp) === IN_USE) return `${name} is still in use`;
  if (state.artifactState(camp) !== READY)
    return `${name} cools down for ${state.artifactCoolDown(camp)} more of your turns`;
  const cost = state.cards.artifactCost[artifact];
  return cost > state.mana(camp) ? manaRefusal(state, name, cost) : aimRefusal(state, camp, artifact, target);
}

/** Why a camp may not aim an artifact at a target, whatever its mana and cool-down. */
export function aimRefusal(state: State, camp: Camp, artifact: number, target: number): string | undefined {
  if (artifact === SALAMANDER_SHIELD) return shieldRefusal(state, target);
  if (artifact === HOLY_LIGHT)
    return isInMap(target) ? undefined : `${place(target)} is not a cell of the map`;
  if (artifact !== INFERNO_FLAME) return undefined;
  if (isInMap(target) && flameRow(state, camp, rowOf(target)) & bitOf(target) && state.hasRoom(camp))
    return undefined;
  return (
    cellRefusal(state, GROUND, target) ??
    `${place(target)} is not within ${FLAME_MIRACLE_RANGE} of your miracle or ${FLAME_BARRACK_RANGE} of a barrack that you hold`
  );
}

/** The official logic accepts a second SalamanderShield on a unit and then goes wrong, so the kit does not. */
function shieldRefusal(state: State, unit: UnitRef): string | undefined {
  if (!state.isAlive(unit)) return "the target is not on the board";
  if (!state.has(unit, WEARS_ANY_SHIELD)) return undefined;
  return `${named(state, unit)} already wears a SalamanderShield; a second one breaks the official logic`;
}
