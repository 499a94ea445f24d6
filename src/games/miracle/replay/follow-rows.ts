/**
 * Changes a state as replay rows say, where the engine would have played otherwise: the server has bugs in its
 * rules and may have other cards. Positions, hits and deaths are the rows'; the bookkeeping is still the engine's.
 */

import { type Kind, kindOf, typeOf } from "../cards/cards.ts";
import { DECK_SIZE } from "../cards/deck.ts";
import {
  ARTIFACT_NAMES,
  type Camp,
  CREATURE_NAMES,
  type CreatureName,
  IN_USE,
  INFERNO_FLAME,
  READY,
  SALAMANDER_SHIELD,
  type UnitRef,
} from "../cards/names.ts";
import { isMiracle } from "../engine/action.ts";
import { useArtifact } from "../engine/artifacts.ts";
import { endAura, updateAuras } from "../engine/auras.ts";
import { type Cell, cellAt, FAR_AWAY, isInMap } from "../engine/board.ts";
import { settleDeaths, spendAction } from "../engine/combat.ts";
import { ROUND_LIMIT } from "../engine/outcome.ts";
import { CAN_ATTACK, CAN_MOVE, HOLY_SHIELD, NO_UNIT, type State } from "../engine/state.ts";
import { firstSlot } from "../engine/state-header.ts";
import { endTurn, FIRST_UNIT_ID, startTurn } from "../engine/turn.ts";
import { MAX_UNIT_ID } from "./position-file.ts";
import { artifactOfCode, campOfCode, creatureOfCode, type Row } from "./replay-file.ts";
import { BUFF, EVENT } from "./replay-rows.ts";

/** A unit outside the map, where a state has no room for it. */
export interface Stray {
  readonly id: number;
  readonly camp: Camp;
  readonly kind: Kind;
  readonly x: number;
  readonly y: number;
  readonly hp: number;
}

/** The largest number that a state's fields hold. */
const MAX_FIELD = 0x7fff;
const typeOfCode = (code: number): number => CREATURE_NAMES.indexOf(creatureOfCode(code) as CreatureName);

class Follower {
  readonly strays: Map<number, Stray>;
  private readonly state: State;

  constructor(state: State, strays: readonly Stray[]) {
    this.state = state;
    this.strays = new Map(strays.map((stray) => [stray.id, stray]));
  }

  follow({ event, args }: Row, first: Row): void {
    const { state } = this;
    const [subject, detail, amount] = args;
    const unit = state.findUnit(subject);
    // The engine has already done the healing of a turn's end and of a HolyLight.
    if (event === EVENT.turnEnd && state.round < ROUND_LIMIT) endTurn(state);
    else if (event === EVENT.turnStart && first.event === event) startTurn(state);
    else if (event === EVENT.deck) this.changeDeck(args);
    else if (event === EVENT.artifact) this.use(args);
    else if (event === EVENT.spawn) this.spawn(args, first.event === EVENT.summon);
    else if (event === EVENT.move) this.move(args);
    else if (event === EVENT.damage) this.hurt(subject, Math.max(0, amount));
    else if (event === EVENT.death) this.kill(subject);
    else if (unit === NO_UNIT) return;
    else if (event === EVENT.attack) spendAction(state, unit, CAN_ATTACK);
    else if (event === EVENT.buffAdded && detail === BUFF.holyShield) state.grant(unit, HOLY_SHIELD);
    else if (event === EVENT.buffRemoved && detail === BUFF.holyShield) state.revoke(unit, HOLY_SHIELD);
  }

  private pay(camp: Camp, cost: number): void {
    this.state.setMana(camp, Math.max(0, this.state.mana(camp) - cost));
  }

  private changeDeck([, artifactCode, ...creatureCodes]: readonly number[]): void {
    const { state } = this;
    const [camp, artifact, types] = [
      campOfCode(artifactCode),
      artifactOfCode(artifactCode),
      creatureCodes.map(typeOfCode),
    ];
    if (!(artifact in ARTIFACT_NAMES) || types.includes(-1)) return;
    state.setArtifact(camp, artifact);
    state.setArtifactState(camp, READY, 0);
    for (let index = 0; index < DECK_SIZE; index++) {
      const slot = firstSlot(camp) + index;
      state.setSlotType(slot, types[index]);
      state.addFree(slot, state.cards.slotCount(types[index], state.round) - state.freeCount(slot));
    }
  }

  private use([, code, x, y, id]: readonly number[]): void {
    const { state } = this;
    const { round } = state;
    const camp = campOfCode(code);
    const artifact = state.artifact(camp);
    const target = artifact === SALAMANDER_SHIELD ? state.findUnit(id) : cellAt(x, y);
    const manaLeft = Math.max(0, state.mana(camp) - state.cards.artifactCost[artifact]);
    if (artifact === INFERNO_FLAME || (artifact === SALAMANDER_SHIELD && target === NO_UNIT)) {
      state.setArtifactState(camp, IN_USE, 0);
      state.setLastUsedPos(camp, x, y, -x - y);
    } else {
      // The engine acts for the mover, and a bug lets the other camp act.
      state.round = camp;
      useArtifact(state, target);
      state.round = round;
    }
    state.setMana(camp, manaLeft);
  }

  private spawn([code, level, x, y, id]: readonly number[], isSummoned: boolean): void {
    const { state } = this;
    const [camp, kind] = [campOfCode(code), kindOf(typeOfCode(code), level & 3)];
    const isNew = id >= FIRST_UNIT_ID && id < MAX_UNIT_ID && state.findUnit(id) === NO_UNIT;
    if (!isNew || !(state.cards.hp[kind] > 0)) return;
    const slot = state.findSlot(camp, typeOf(kind));
    if (isSummoned) this.pay(camp, state.cards.cost[kind]);
    if (isSummoned && slot >= 0 && state.freeCount(slot) > 0) state.addFree(slot, -1);
    state.nextId = id + 1;
    state.setNewUnits(camp, id - state.newCount(camp), state.newCount(camp) + 1);
    this.place({ id, camp, kind, x, y, hp: state.cards.hp[kind] });
  }

  private place(stray: Stray): void {
    const { state, strays } = this;
    const cell = cellAt(stray.x, stray.y);
    strays.delete(stray.id);
    if (isInMap(cell) && state.hasRoom(stray.camp)) {
      const unit = state.addUnit(stray.id, stray.camp, stray.kind, cell);
      state.setHp(unit, stray.hp);
      updateAuras(state, unit, FAR_AWAY);
    } else if (strays.size < state.cards.maxUnits) {
      strays.set(stray.id, stray);
    }
  }

  private move([id, x, y]: readonly number[]): void {
    const { state } = this;
    const unit = state.findUnit(id);
    const stray = this.strays.get(id);
    if (stray) this.place({ ...stray, x, y });
    else if (unit === NO_UNIT) return;
    else if (isInMap(cellAt(x, y))) this.relocate(unit, cellAt(x, y));
    else this.leaveMap(unit, x, y);
  }

  private relocate(unit: UnitRef, to: Cell): void {
    const from = this.state.cell(unit);
    this.state.relocate(unit, to);
    spendAction(this.state, unit, CAN_MOVE);
    updateAuras(this.state, unit, from);
  }

  private leaveMap(unit: UnitRef, x: number, y: number): void {
    const { state } = this;
    const stray = {
      id: state.id(unit),
      camp: state.camp(unit),
      kind: state.kind(unit),
      x,
      y,
      hp: state.hp(unit),
    };
    state.auras.markDead(unit, state.cell(unit));
    if (state.isPriest(unit)) endAura(state, unit);
    state.removeUnit(unit);
    this.place(stray);
  }

  /** Only a death row kills. */
  private hurt(id: number, amount: number): void {
    const { state } = this;
    const unit = state.findUnit(id);
    const stray = this.strays.get(id);
    if (id >= 0 && isMiracle(id)) state.setMiracleHp(id, Math.max(-MAX_FIELD, state.miracleHp(id) - amount));
    else if (unit !== NO_UNIT) state.setHp(unit, Math.max(1, state.hp(unit) - amount));
    else if (stray) this.strays.set(id, { ...stray, hp: Math.max(1, stray.hp - amount) });
  }

  private kill(id: number): void {
    const { state } = this;
    const stray = this.strays.get(id);
    // A stray dies on the board, so that it counts as any other death does.
    if (stray && state.hasRoom(stray.camp)) state.addUnit(id, stray.camp, stray.kind, cellAt(0, 0));
    this.strays.delete(id);
    const unit = state.findUnit(id);
    if (unit === NO_UNIT) return;
    state.setHp(unit, 0);
    settleDeaths(state);
  }
}

/** Follows the rows of one operation, and returns the units that are then outside the map. */
export function followRows(state: State, rows: readonly Row[], strays: readonly Stray[]): Stray[] {
  const follower = new Follower(state, strays);
  for (const row of rows) follower.follow(row, rows[0]);
  return [...follower.strays.values()];
}
