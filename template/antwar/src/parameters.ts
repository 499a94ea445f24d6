import { defineParameters } from "miracle-kit/game";
import tuned from "./tuned.json" with { type: "json" };

// Values are in coins. `npm run tune` looks for better ones, and saves them in tuned.json.
export const weights = defineParameters(
  {
    /** A point of a base. */
    hp: { value: 150, min: 40, max: 400 },
    /** A kill, beside its bounty: kills decide between equal bases. */
    kill: { value: 3, min: 0, max: 12 },
    /** The part of a round's gains and losses that is lost for each round until then. */
    delay: { value: 0.06, min: 0.01, max: 0.15 },
  },
  tuned,
);
