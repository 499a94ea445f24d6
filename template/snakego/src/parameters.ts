import { defineParameters } from "miracle-kit/game";
import tuned from "./tuned.json" with { type: "json" };

// Values are in walls. `npm run tune` looks for better ones, and saves them in tuned.json.
export const weights = defineParameters(
  {
    reach: { value: 8, min: 0, max: 16 },
    secondReach: { value: 3, min: 0, max: 8 },
    friendGap: { value: 3, min: 0, max: 20 },
  },
  tuned,
);
