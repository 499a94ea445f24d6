import { defineParameters } from "miracle-kit/game";
import tuned from "./tuned.json" with { type: "json" };

// Values are in walls. `npm run tune` looks for better ones, and saves them in tuned.json.
export const weights = defineParameters(
  {
    length: { value: 1.3, min: 1, max: 2.5 },
    snakes: { value: 20, min: 0, max: 60 },
    reserve: { value: 100, min: 0, max: 400 },
    alive: { value: 0.5, min: 0, max: 1 },
    gun: { value: 2, min: 0, max: 6 },
    gunPerWall: { value: 0.04, min: 0, max: 0.1 },
    secondGun: { value: 0.6, min: 0, max: 1 },
    race: { value: 0.7, min: 0, max: 1 },
    stepDelay: { value: 0.08, min: 0, max: 0.3 },
    waitDelay: { value: 0.06, min: 0, max: 0.3 },
    loopDelay: { value: 0.04, min: 0, max: 0.15 },
    loop: { value: 0.8, min: 0, max: 1 },
    shape: { value: 0.05, min: 0, max: 0.4 },
    room: { value: 4, min: 0.5, max: 15 },
    rescue: { value: 0.4, min: 0, max: 0.8 },
    trapped: { value: 3, min: 0, max: 12 },
    territory: { value: 0.04, min: 0, max: 0.2 },
    endgame: { value: 30, min: 10, max: 100 },
    reach: { value: 8, min: 0, max: 16 },
    secondReach: { value: 3, min: 0, max: 8 },
    friendGap: { value: 3, min: 0, max: 20 },
  },
  tuned,
);
