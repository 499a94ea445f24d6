import { type Kind, levelOf, nameOf } from "../cards/cards.ts";
import type { Deck } from "../cards/deck.ts";
import { ARTIFACT_NAMES, type Camp, type CreatureName, type UnitId } from "../cards/names.ts";
import { type Cell, type Pos, xOf, yOf } from "../engine/board.ts";
import type { Buff, DamageKind, EventSink } from "../engine/events.ts";

/** A row is `round, event` and five arguments. */
export const ROW_LENGTH = 7;
export const END_OF_FILE = -1;

export const EVENT = {
  turnStart: 1,
  turnEnd: 2,
  spawn: 3,
  move: 4,
  attack: 5,
  damage: 6,
  death: 7,
  heal: 8,
  artifact: 9,
  gameEnd: 10,
  deck: 11,
  buffAdded: 12,
  buffRemoved: 13,
  attacking: 14,
  attacked: 15,
  leave: 16,
  arrive: 17,
  summon: 18,
} as const;
export const BUFF = { aura: 1, holyShield: 2, holyLight: 3, salamanderShield: 4 } as const;
const DAMAGE = { attack: 1, strikeBack: 2, splash: 3, flame: 4 } as const;

/** Not in the wire's order. A card's code is its index, plus 1, plus CAMP_STEP for camp 1. */
export const REPLAY_CREATURES: readonly CreatureName[] = [
  "Swordsman",
  "Archer",
  "BlackBat",
  "Priest",
  "VolcanoDragon",
  "FrostDragon",
  "Inferno",
];
export const CAMP_STEP = 10;
const cardCode = (index: number, camp: Camp): number => index + 1 + CAMP_STEP * camp;

/** Collects the rows of the official replay file as the engine plays. */
export class ReplayRows implements EventSink {
  /** The rows one after another, beginning with the scenery row. */
  readonly numbers: number[];
  /** The official logic counts the choice of decks as round -1. */
  private round = -1;
  /** Buff rows that wait for `flush`. */
  private readonly waiting: [event: number, id: UnitId, buff: number][] = [];

  constructor(map: 0 | 1 = 0, daytime: 0 | 1 = 0) {
    this.numbers = [0, 0, 0, map, daytime, 0, 0];
  }

  get rowCount(): number {
    return this.numbers.length / ROW_LENGTH;
  }

  toFile(): Uint8Array {
    const view = new DataView(new ArrayBuffer(4 * (this.numbers.length + 1)));
    for (let index = 0; index < this.numbers.length; index++) view.setInt32(4 * index, this.numbers[index]);
    view.setInt32(4 * this.numbers.length, END_OF_FILE);
    return new Uint8Array(view.buffer);
  }

  /** The referee writes this row, since a game can also end by a forfeit. */
  gameEnded(winner: Camp): void {
    this.add(EVENT.gameEnd, winner);
  }

  deck(camp: Camp, { artifact, creatures }: Deck): void {
    this.round = 0;
    const codes = creatures.map((name) => cardCode(REPLAY_CREATURES.indexOf(name), camp));
    this.add(EVENT.deck, camp, cardCode(ARTIFACT_NAMES.indexOf(artifact), camp), ...codes);
  }

  turnStarted(round: number, camp: Camp): void {
    this.round = round;
    this.add(EVENT.turnStart, camp);
  }

  turnEnded(camp: Camp): void {
    this.add(EVENT.turnEnd, camp);
  }

  spawned(id: UnitId, camp: Camp, kind: Kind, cell: Cell): void {
    const code = cardCode(REPLAY_CREATURES.indexOf(nameOf(kind)), camp);
    this.add(EVENT.summon, code, levelOf(kind), xOf(cell), yOf(cell));
    this.add(EVENT.spawn, code, levelOf(kind), xOf(cell), yOf(cell), id);
  }

  moved(id: UnitId, from: Cell, to: Cell): void {
    this.add(EVENT.move, id, xOf(to), yOf(to));
    this.add(EVENT.leave, id, xOf(from), yOf(from));
    this.add(EVENT.arrive, id, xOf(to), yOf(to));
  }

  attackBegun(attackerId: UnitId, targetId: UnitId): void {
    this.add(EVENT.attack, attackerId, targetId);
    this.add(EVENT.attacking, attackerId, targetId);
  }

  attackLanded(attackerId: UnitId, targetId: UnitId): void {
    this.flush();
    this.add(EVENT.attacked, attackerId, targetId);
  }

  hit(targetId: UnitId, sourceId: UnitId, damage: number, kind: DamageKind, absorbed: boolean): void {
    this.add(EVENT.damage, targetId, sourceId, absorbed ? 0 : damage, DAMAGE[kind]);
    if (absorbed) this.waiting.push([EVENT.buffRemoved, targetId, BUFF.holyShield]);
  }

  healed(targetId: UnitId, sourceId: UnitId, amount: number): void {
    this.add(EVENT.heal, targetId, sourceId, amount);
  }

  blessed(id: UnitId, camp: Camp, maxHp: number): void {
    this.healed(id, camp, maxHp);
    this.waiting.push([EVENT.buffAdded, id, BUFF.holyLight]);
  }

  auraDropped(id: UnitId): void {
    this.waiting.push([EVENT.buffRemoved, id, BUFF.aura]);
  }

  flush(): void {
    if (this.waiting.length === 0) return;
    for (const [event, id, buff] of this.waiting.splice(0)) this.add(event, id, buff);
  }

  buffAdded(id: UnitId, buff: Buff): void {
    this.add(EVENT.buffAdded, id, BUFF[buff]);
  }

  buffRemoved(id: UnitId, buff: Buff): void {
    this.add(EVENT.buffRemoved, id, BUFF[buff]);
  }

  died(id: UnitId): void {
    this.add(EVENT.death, id);
  }

  artifactUsed(camp: Camp, artifact: number, cell: Cell, wearerId?: UnitId): void {
    const code = cardCode(artifact, camp);
    if (wearerId === undefined) this.add(EVENT.artifact, camp, code, xOf(cell), yOf(cell));
    else this.add(EVENT.artifact, camp, code, 0, 0, wearerId);
  }

  reaimed([x, y]: Pos): void {
    this.numbers.splice(-3, 2, x, y);
  }

  private add(event: number, a = 0, b = 0, c = 0, d = 0, e = 0): void {
    this.numbers.push(this.round, event, a, b, c, d, e);
  }
}
