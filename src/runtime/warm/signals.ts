/** What the judger and a warm bot tell each other. No game's message starts with a zero byte. */

/** To the bot, followed by the game's environment variables as JSON. */
export const BEGIN = "\0begin ";
export const END = "\0end";
/** From the bot, when it is as it was before its first game. */
export const READY = "\0ready";
/** From the bot, followed by the reason why it cannot be. */
export const NOT_READY = "\0not ready ";
/**
 * From the bot: its next frame has a line for each message and each expected answer. The judger plays them until
 * an answer differs, and replies with how many it played, a space and the last answer.
 */
export const AHEAD = "\0ahead";
/** Closes a game's log. No text has this character. As a literal, it would make V8 hold the whole bundle in UTF-16. */
export const LOG_END = String.fromCharCode(0xffff);
