import { defineParameters } from "miracle-kit";
import tuned from "./tuned.json" with { type: "json" };

/** The numbers that `npm run tune` may change. Most are in the network's scale, where 0.1 is one miracle hp. */
export const parameters = defineParameters(
  {
    // Added to each attack. A first blow often pays only when a second one follows.
    eagerness: { value: 0.01, min: -0.1, max: 0.3 },
    // How much the eagerness differs between the wildest turns.
    eagernessSpread: { value: 0.2, min: 0, max: 1 },
    // The luck in the wildest turn: for the rating of an action, and for that of a cell.
    actionNoise: { value: 0.05, min: 0, max: 0.5 },
    cellNoise: { value: 0.02, min: 0, max: 0.2 },
    // How many places a unit may jump in the order of the wildest turn.
    orderNoise: { value: 50, min: 0, max: 100 },
    // The chance that the wildest turn still begins by bringing Priests to help its attacks.
    priestsFirst: { value: 0.5, min: 0, max: 1 },
    // A guess at what InfernoFlame gains from a unit that it hurts, and from one that it kills.
    flameHit: { value: 0.06, min: 0, max: 0.3 },
    flameKill: { value: 0.15, min: 0, max: 0.6 },
  },
  tuned,
);
