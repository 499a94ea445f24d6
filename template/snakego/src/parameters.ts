import { defineParameters } from "miracle-kit/game";
import tuned from "./tuned.json" with { type: "json" };

// `npm run tune` looks for better values, and saves them in tuned.json.
export const settings = defineParameters(
  {
    /** The nearest snake joins a fight if it is at most so many steps away, and so does the second nearest. */
    reach: { value: 8, min: 0, max: 16 },
    secondReach: { value: 3, min: 0, max: 10 },
    /** A snake of the same side counts as so many steps further away. */
    friendGap: { value: 3, min: 0, max: 20 },
    /** For how many rounds the other snakes' routes are worked out. */
    routeRounds: { value: 8, min: 0, max: 16 },
    /** The share of a line's value that comes from its first move. */
    firstLook: { value: 0.35, min: 0, max: 0.8 },
  },
  tuned,
);
