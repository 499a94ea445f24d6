import { runBot } from "miracle-kit/game";
import { think } from "./bot.ts";
import game from "./game.ts";

runBot(game, think);
