import { InputError } from "../../../game.ts";
import { changedKeys } from "../cards/card-data.ts";
import { kindOf, levelOf, nameOf, parseCards } from "../cards/cards.ts";
import type { Deck } from "../cards/deck.ts";
import {
  ARTIFACT_NAMES,
  ARTIFACT_STATES,
  CAMPS,
  type Camp,
  CREATURE_NAMES,
  type DeckCreatureName,
  type UnitRef,
} from "../cards/names.ts";
import {
  type AuraEntry,
  auraEntry,
  diedAt,
  isDead,
  memberIdOf,
  memberOf,
  priestOf,
} from "../engine/aura-lists.ts";
import { enlist } from "../engine/auras.ts";
import { BARRACK_CELLS, type Cell, cellOf, distance, type Layer, posOf } from "../engine/board.ts";
import {
  AURA_LINGERS,
  CAN_ATTACK,
  CAN_MOVE,
  HOLY_SHIELD,
  NO_UNIT,
  State,
  WEARS_SHIELD,
} from "../engine/state.ts";
import { firstSlot } from "../engine/state-header.ts";
import { toMessage } from "../protocol/wire.ts";
import {
  layOut,
  POSITION_VERSION,
  readPositionFile,
  type SavedPlayer,
  type SavedUnit,
} from "./position-file.ts";
import type { ReplayRows } from "./replay-rows.ts";

const auraEntries = ({ auras }: State): AuraEntry[] => [...auras.entries.subarray(0, auras.count)];

/** The camps whose SalamanderShield a unit wears. */
const shieldsOf = (state: State, unit: UnitRef): Camp[] =>
  CAMPS.filter((owner) => state.has(unit, WEARS_SHIELD << owner));

/** How many more turn ends each HolyLight on a unit lasts. */
function holyLightsOf(state: State, unit: UnitRef): number[] {
  const bits = [...state.holyLights(unit).toString(2)].reverse();
  return bits.flatMap((bit, index) => (bit === "1" ? [index + 1] : []));
}

/** The Priests whose aura a unit has. */
export function aurasOn(state: State, unit: UnitRef): UnitRef[] {
  return auraEntries(state)
    .filter((entry) => !isDead(entry) && memberOf(entry) === unit)
    .map(priestOf);
}

/** What a unit's card and buffs come to. */
function dueStats(state: State, unit: UnitRef): { atk: number; maxHp: number } {
  const { cards } = state;
  const { HolyLight, SalamanderShield } = cards.data.Artifacts;
  const auraAtk = aurasOn(state, unit).reduce((sum, priest) => sum + cards.auraAtk[state.kind(priest)], 0);
  return {
    atk: cards.atk[state.kind(unit)] + auraAtk + HolyLight.atk_up * holyLightsOf(state, unit).length,
    maxHp: cards.hp[state.kind(unit)] + SalamanderShield.hp_up * shieldsOf(state, unit).length,
  };
}

export function describePlayer(state: State, camp: Camp): SavedPlayer {
  const [, mana, maxMana, slots, newIds] = toMessage(state).players[camp];
  return {
    miracleHp: state.miracleHp(camp),
    kills: state.kills(camp),
    mana,
    maxMana,
    artifact: {
      name: ARTIFACT_NAMES[state.artifact(camp)],
      state: ARTIFACT_STATES[state.artifactState(camp)],
      coolDown: state.artifactCoolDown(camp),
      lastUsedPos: [...state.lastUsedPos(camp)],
    },
    slots: slots.map(([type, free, cooling]) => ({
      type: CREATURE_NAMES[type] as DeckCreatureName,
      free,
      cooling,
    })),
    newIds,
  };
}

/** Leaves out what is false, empty or due. */
function describeUnit(state: State, unit: UnitRef): Partial<SavedUnit> {
  const due = dueStats(state, unit);
  const ifAny = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);
  const aura = auraEntries(state)
    .filter((entry) => priestOf(entry) === unit)
    .map((entry): SavedUnit["aura"][number] =>
      isDead(entry) ? { id: memberIdOf(entry), diedAt: [...posOf(memberOf(entry))] } : memberIdOf(entry),
    );
  return {
    id: state.id(unit),
    camp: state.camp(unit),
    type: nameOf(state.kind(unit)),
    level: levelOf(state.kind(unit)),
    pos: [...posOf(state.cell(unit))],
    hp: state.hp(unit),
    atk: state.atk(unit) === due.atk ? undefined : state.atk(unit),
    maxHp: state.maxHp(unit) === due.maxHp ? undefined : state.maxHp(unit),
    canMove: state.has(unit, CAN_MOVE) || undefined,
    canAttack: state.has(unit, CAN_ATTACK) || undefined,
    holyShield: state.has(unit, HOLY_SHIELD) || undefined,
    shields: ifAny(shieldsOf(state, unit)),
    holyLights: ifAny(holyLightsOf(state, unit)),
    aura: ifAny(aura),
  };
}

/** The text of a position file. Unlike a state message, it holds all that the engine knows. */
export function formatPosition(state: State): string {
  const { data } = state.cards;
  const file = {
    game: "miracle",
    version: POSITION_VERSION,
    round: state.round,
    nextId: state.nextId,
    barracks: BARRACK_CELLS.map((_, barrack) => state.holder(barrack)),
    players: CAMPS.map((camp) => describePlayer(state, camp)),
    units: state.units().map((unit) => describeUnit(state, unit)),
    ...(changedKeys(data).length > 0 && { data }),
  };
  return `${layOut(file)}\n`;
}

function restorePlayer(state: State, camp: Camp, saved: SavedPlayer): void {
  const { artifact, slots, newIds } = saved;
  state.setMiracleHp(camp, saved.miracleHp);
  state.setKills(camp, saved.kills);
  state.setMana(camp, saved.mana);
  state.setMaxMana(camp, saved.maxMana);
  state.setArtifact(camp, ARTIFACT_NAMES.indexOf(artifact.name));
  state.setArtifactState(camp, ARTIFACT_STATES.indexOf(artifact.state), artifact.coolDown);
  state.setLastUsedPos(camp, ...artifact.lastUsedPos);
  state.setNewUnits(camp, newIds[0] ?? 0, newIds.length);
  slots.forEach(({ type, free, cooling }, index) => {
    const slot = firstSlot(camp) + index;
    state.setSlotType(slot, CREATURE_NAMES.indexOf(type));
    state.addFree(slot, free);
    for (const turns of cooling) state.addCooling(slot, turns);
  });
}

/** Returns why it cannot be done, if so. */
function restoreUnit(state: State, saved: SavedUnit): string | undefined {
  const kind = kindOf(CREATURE_NAMES.indexOf(saved.type), saved.level);
  const cell = cellOf(saved.pos);
  if (!state.hasRoom(saved.camp))
    return `is one too many: the cards allow a camp ${state.cards.maxUnits / 2} units`;
  if (state.findUnit(saved.id) !== NO_UNIT) return "is listed twice; give each unit its own id";
  if (saved.id >= state.nextId) return `must have an id below nextId, which is ${state.nextId}`;
  if (state.cards.hp[kind] === 0) return `is an ${saved.type}, which has level 1 only`;
  if (state.isOccupied(state.cards.flying[kind] as Layer, cell))
    return `shares [${saved.pos}] with another unit of its layer; move one of them`;
  const unit = state.addUnit(saved.id, saved.camp, kind, cell);
  state.setHp(unit, saved.hp);
  state.revoke(unit, HOLY_SHIELD);
  if (saved.canMove) state.grant(unit, CAN_MOVE);
  if (saved.canAttack) state.grant(unit, CAN_ATTACK);
  if (saved.holyShield) state.grant(unit, HOLY_SHIELD);
  for (const owner of saved.shields) state.grant(unit, WEARS_SHIELD << owner);
  for (const turns of saved.holyLights)
    state.setHolyLights(unit, state.holyLights(unit) | (1 << (turns - 1)));
  return undefined;
}

function restoreAura(state: State, { id, aura }: SavedUnit): string | undefined {
  const priest = state.findUnit(id);
  if (!state.isPriest(priest)) return aura.length > 0 ? "is no Priest; remove its aura" : undefined;
  const isInRange = (cell: Cell): boolean =>
    distance(state.cell(priest), cell) <= state.cards.auraRange[state.kind(priest)];
  const unlisted = new Set(
    state.units().filter((unit) => unit !== priest && state.camp(unit) === state.camp(priest)),
  );
  for (const entry of aura) {
    const member = typeof entry === "number" ? state.findUnit(entry) : NO_UNIT;
    const cell = typeof entry === "number" ? state.cell(member) : cellOf(entry.diedAt);
    if (typeof entry !== "number") state.auras.add(diedAt(auraEntry(priest, NO_UNIT, entry.id), cell));
    else if (unlisted.delete(member)) enlist(state, priest, member);
    else return `must list each friend in its aura once at most, and nobody else; remove ${entry}`;
    if (!isInRange(cell)) state.grant(priest, AURA_LINGERS);
  }
  // The engine relies on every friend in range being listed, also one that was added by hand.
  for (const unit of unlisted) if (isInRange(state.cell(unit))) enlist(state, priest, unit);
  return undefined;
}

function restoreStats(state: State, saved: SavedUnit): string | undefined {
  const unit = state.findUnit(saved.id);
  const due = dueStats(state, unit);
  const { atk = due.atk, maxHp = due.maxHp } = saved;
  state.addAtk(unit, atk - state.atk(unit));
  state.setMaxHp(unit, maxHp);
  return saved.hp > maxHp ? `has ${saved.hp} hp, over its maximum of ${maxHp}` : undefined;
}

/** Reads a position file, with the cards that it was saved with. `source` names it in an InputError. */
export function parsePosition(text: string, source = "the position"): State {
  const file = readPositionFile(text, source);
  const state = new State(parseCards(JSON.stringify(file.data), `${source}: data`));
  state.round = file.round;
  state.nextId = file.nextId;
  for (const [barrack, holder] of file.barracks.entries()) state.setHolder(barrack, holder);
  for (const camp of CAMPS) restorePlayer(state, camp, file.players[camp]);
  for (const restore of [restoreUnit, restoreAura, restoreStats]) {
    for (const saved of file.units) {
      const fault = restore(state, saved);
      if (fault) throw new InputError(`${source}: unit ${saved.id} ${fault}`);
    }
  }
  return state;
}

export function deckOf(state: State, camp: Camp): Deck {
  const { artifact, slots } = describePlayer(state, camp);
  return { artifact: artifact.name, creatures: slots.map(({ type }) => type) };
}

/** Begins the replay of a game that goes on from a position. */
export function recordFrom(state: State, rows: ReplayRows): void {
  for (const camp of CAMPS) rows.deck(camp, deckOf(state, camp));
  rows.turnStarted(state.round, state.mover);
  state.sink = rows;
}
