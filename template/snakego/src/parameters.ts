import { defineParameters } from "miracle-kit/game";
import tuned from "./tuned.json" with { type: "json" };

// Values are in walls. `npm run tune` looks for better ones, and saves them in tuned.json.
export const weights = defineParameters(
  {
    /** A cell of a snake, which may yet enclose more than itself. */
    length: { value: 1.5, min: 1, max: 2.5 },
    /** Each doubling of a side's snakes. */
    snakes: { value: 5, min: 0, max: 15 },
    /** Having a snake at all, for each round that is left. */
    alive: { value: 0.4, min: 0, max: 1 },
    gun: { value: 2.5, min: 0, max: 8 },
    /** The part of an item that counts for the side that gets there first. */
    race: { value: 0.6, min: 0, max: 1 },
    /** The part of a loop that is lost for each step until it is closed. */
    loopDelay: { value: 0.1, min: 0.02, max: 0.4 },
    /** A play-out splits a snake that is so long. */
    splitLength: { value: 10, min: 4, max: 24 },
    /** A play-out fires at so many more of the opponent's walls than its own. */
    fireGain: { value: 4, min: 1, max: 10 },
  },
  tuned,
);
