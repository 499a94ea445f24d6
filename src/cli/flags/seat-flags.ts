/** The flags of `judge` and `arena` that take one value for all bots, or one for each. */
import type { Command } from "commander";
import { type ForEachBot, RANDOM_OPTION } from "../../bots/seat-settings.ts";
import { wholeNumber } from "./common.ts";

/** In a list, leaves one bot to its own choice. */
const OWN = "own";

export const SEAT_FLAGS_HELP = `--think-ms, --nodes and --deck take one value for all bots, or a list with one for each, in which
"${OWN}" keeps a bot's own choice. In a command line, {deck} stands for its deck.`;

/** PowerShell turns an unquoted `40,160` into `40 160`. */
export const splitList = (text: string): string[] => text.trim().split(/\s*[,\s]\s*/);

function forEachBot<Value>(parse: (text: string) => Value): (text: string) => ForEachBot<Value> {
  return (text) => splitList(text).map((item) => (item.toLowerCase() === OWN ? undefined : parse(item)));
}

/** `usualBudget` says in the help what a bot gets without these flags. */
export function addSeatFlags(command: Command, usualBudget: string): Command {
  return command
    .option(
      "--think-ms <list>",
      `how long a kit bot thinks in a turn (default: ${usualBudget})`,
      forEachBot(wholeNumber(1)),
    )
    .option(
      "--nodes <list>",
      "limit the search by steps, not by time, so that a game can be repeated",
      forEachBot(wholeNumber(1)),
    )
    .option(
      "--deck <list>",
      `a deck to play, or "${RANDOM_OPTION}" to draw one by the seed`,
      forEachBot(String),
    );
}
