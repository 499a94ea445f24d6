import { runBot } from "miracle-kit/saiblo";
import { play } from "./bot.ts";

// CHANGE: your game's time limit for one turn.
runBot(play, { turnMs: 1000 });
