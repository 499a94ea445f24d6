import { type Channel, openChannel } from "../../../runtime/channel.ts";
import { readDataFile } from "../../../runtime/edited-files.ts";
import { readSettings } from "../../../runtime/settings.ts";
import { runTurn } from "../../../runtime/turn.ts";
import { parseCards } from "../cards/cards.ts";
import { END_ROUND } from "../protocol/operation.ts";
import { serveAdvice } from "./advise.ts";
import { type AiClient, chooseDeck, DEFAULT_DECK, playDeck, SESSION } from "./client.ts";
import { surviveIllegalActions } from "./illegal.ts";
import { Session } from "./session.ts";
import { loadPosition } from "./set-up.ts";

function playGame(channel: Channel, bot: AiClient): never {
  const cards = parseCards(readDataFile("Data.json"));
  const settings = readSettings();
  const start = settings.positionFile ? loadPosition(settings.positionFile) : undefined;
  const session = new Session(channel, JSON.parse(channel.receive()).camp, cards, settings, start);
  bot[SESSION] = session;
  runTurn({
    round: session.round,
    hook: "chooseCards",
    play: () => chooseDeck(bot),
    isEnded: () => session.hasSentDeck,
    end: () => playDeck(bot, DEFAULT_DECK),
  });
  for (;;) {
    session.awaitTurn();
    runTurn({
      round: session.round,
      play: () => bot.play(),
      isEnded: () => !session.isMyTurn,
      end: () => session.perform(END_ROUND),
    });
  }
}

/**
 * Plays on standard input and output. A throw costs the rest of its turn, and is logged.
 * With `() => new Bot()`, `analyse` and hints get a new bot for each position.
 */
export function runBot(bot: AiClient | (() => AiClient)): never {
  const channel = openChannel();
  surviveIllegalActions();
  if (readSettings().advising) serveAdvice(channel, bot);
  playGame(channel, typeof bot === "function" ? bot() : bot);
}
