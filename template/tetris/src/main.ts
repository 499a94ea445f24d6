import { runBot } from "miracle-kit/tetris";
import { play } from "./bot.ts";

runBot(play);
