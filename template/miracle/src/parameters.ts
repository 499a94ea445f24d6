import { defineParameters } from "miracle-kit";
import tuned from "./tuned.json" with { type: "json" };

/** The numbers that `npm run tune` may change. Most are in the network's scale, where 0.4 is a clear lead. */
export const parameters = defineParameters(
  {
    // Added to each attack. A first blow often pays only when a second one follows.
    eagerness: { value: 0.03, min: -0.1, max: 0.3 },
    // How much the eagerness differs between the wildest turns.
    eagernessSpread: { value: 0.3, min: 0, max: 1 },
    // The luck in the wildest turn: for the rating of an action, and for that of a cell.
    actionNoise: { value: 0.1, min: 0, max: 0.5 },
    cellNoise: { value: 0.03, min: 0, max: 0.2 },
    // How many places a unit may jump in the order of the wildest turn.
    orderNoise: { value: 10, min: 0, max: 30 },
    // The chance that the wildest turn moves Priests first, so that their auras help the attacks.
    priestsFirst: { value: 0.4, min: 0, max: 1 },
    // A guess at what InfernoFlame gains from a unit that it hurts, and from one that it kills.
    flameHit: { value: 0.06, min: 0, max: 0.3 },
    flameKill: { value: 0.15, min: 0, max: 0.6 },
  },
  tuned,
);
