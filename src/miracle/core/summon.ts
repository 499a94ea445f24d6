import { updateAuras } from "./auras.ts";
import { type Cell, FAR_AWAY } from "./board.ts";
import type { Kind } from "./cards.ts";
import type { State } from "./state.ts";

/** Brings a unit of the mover's onto the board, already paid for. */
export function spawn(state: State, kind: Kind, cell: Cell): void {
  const camp = state.mover;
  const id = state.nextId++;
  const unit = state.addUnit(id, camp, kind, cell);
  const earlier = state.newCount(camp);
  state.setNewUnits(camp, id - earlier, earlier + 1);
  state.sink?.spawned(state, unit);
  if (state.priestCount > 0) updateAuras(state, unit, FAR_AWAY);
}
