import { canAffordArtifact, Turn, WIND_BLESSING } from "miracle-kit";
import { aimArtifact } from "./artifacts.ts";
import type { Chooser } from "./chooser.ts";
import { summon } from "./summons.ts";
import { playUnits } from "./units.ts";

/** Plays what is left of a turn. The search calls it hundreds of times, for both camps. */
export function fillTurn(turn: Turn, chooser: Chooser): void {
  const { state } = turn;
  // WindBlessing lets units act again, so it comes after them. The other artifacts come first.
  const isWind = state.artifact(state.mover) === WIND_BLESSING;
  if (isWind) playUnits(turn, chooser);
  const use = !turn.isOver && canAffordArtifact(state) ? aimArtifact(state, chooser) : undefined;
  const withArtifact = use === undefined ? undefined : new Turn(state.clone());
  const without = withArtifact ? new Turn(state.clone()) : turn;
  if (!isWind) playUnits(without, chooser);
  summon(without, chooser);
  if (use === undefined || !withArtifact) return;

  // Whether the artifact is worth its mana shows only at the end of the turn, so both ways are played out.
  withArtifact.play(use);
  playUnits(withArtifact, chooser);
  summon(withArtifact, chooser);
  const gain = chooser.network.rate(withArtifact.state) - chooser.network.rate(without.state);
  for (const action of (gain > chooser.noise() ? withArtifact : without).actions) turn.play(action);
}
