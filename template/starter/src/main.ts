import { runBot } from "miracle-kit";
import { Bot } from "./bot.ts";

runBot(() => new Bot());
