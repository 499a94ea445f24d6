/** What the judger and a warm bot tell each other. No game's message starts with a zero byte. */

/** To the bot, followed by the game's environment variables as JSON. */
export const BEGIN = "\0begin ";
export const END = "\0end";
/** From the bot, when nothing is left of the last game. */
export const READY = "\0ready";
/** The same, after a game with a log. That comes by another pipe, and ends in `LOG_END`. */
export const READY_AFTER_LOG = "\0ready after log";
/** From the bot, at any time, followed by the reason why it needs a process of its own. It then exits. */
export const NEEDS_COLD = "\0needs cold ";
/**
 * From the bot: its next frame has a line for each message and each expected answer. The judger plays them until
 * an answer differs, and replies with how many it played, a space and the last answer.
 */
export const AHEAD = "\0ahead";
/** Closes a game's log. No text has this character. */
export const LOG_END = "\uffff";
