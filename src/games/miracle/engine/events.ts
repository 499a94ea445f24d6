import type { Kind } from "../cards/cards.ts";
import type { Deck } from "../cards/deck.ts";
import type { Camp, UnitId } from "../cards/names.ts";
import type { Cell, Pos } from "./board.ts";

export type Buff = "aura" | "holyShield" | "holyLight" | "salamanderShield";
export type DamageKind = "attack" | "strikeBack" | "splash" | "flame";

/** Hears what happens as the engine plays, in the official logic's order. A miracle's or artifact's id is its camp. */
export interface EventSink {
  deck(camp: Camp, deck: Deck): void;
  turnStarted(round: number, camp: Camp): void;
  turnEnded(camp: Camp): void;
  spawned(id: UnitId, camp: Camp, kind: Kind, cell: Cell): void;
  moved(id: UnitId, from: Cell, to: Cell): void;
  attackBegun(attackerId: UnitId, targetId: UnitId): void;
  attackLanded(attackerId: UnitId, targetId: UnitId): void;
  hit(targetId: UnitId, sourceId: UnitId, damage: number, kind: DamageKind, absorbed: boolean): void;
  healed(targetId: UnitId, sourceId: UnitId, amount: number): void;
  blessed(id: UnitId, camp: Camp, maxHp: number): void;
  auraDropped(id: UnitId): void;
  buffAdded(id: UnitId, buff: Buff): void;
  buffRemoved(id: UnitId, buff: Buff): void;
  died(id: UnitId): void;
  /** `wearerId` is given for SalamanderShield. */
  artifactUsed(camp: Camp, artifact: number, cell: Cell, wearerId?: UnitId): void;
  /** Corrects the latest event, that of a WindBlessing aimed at a position that has no cell. */
  reaimed(pos: Pos): void;
  /** Ends a series of hits or heals, or a Priest's update. */
  flush(): void;
}
