import { defineParameters } from "miracle-kit/game";
import tuned from "./tuned.json" with { type: "json" };

// Values are in coins. `npm run tune` looks for better ones, and saves them in tuned.json.
export const weights = defineParameters(
  {
    /** A point of a base. */
    hp: { value: 500, min: 100, max: 1000 },
    /** An ant that is never killed, while the bases are equal: kills then decide the game. */
    miss: { value: 100, min: 10, max: 250 },
    /** A living ant, for each round: one that dies early leaves time to answer any surprise. */
    ant: { value: 1, min: 0, max: 3 },
    /** An ant next to the base, for each round: a super weapon could take it through. */
    threat: { value: 4, min: 0, max: 15 },
    /** The part of a round's gains and losses that is lost for each round until then. */
    delay: { value: 0.05, min: 0.01, max: 0.15 },
    /** What is kept for the defence, in coins and towers, when attacking. */
    reserve: { value: 180, min: 50, max: 400 },
    /** A strike must do so many times its price in harm. */
    profit: { value: 1.8, min: 0.8, max: 4 },
  },
  tuned,
);
