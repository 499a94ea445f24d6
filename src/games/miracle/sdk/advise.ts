import { answerQuestions } from "../../../runtime/advice.ts";
import type { Channel } from "../../../runtime/channel.ts";
import { isOver, leader } from "../engine/outcome.ts";
import { formatPosition, parsePosition } from "../replay/position.ts";
import type { AiClient } from "./client.ts";
import { playTurn } from "./testing.ts";

/**
 * Has the bot think about the positions that `analyse` and `play` send, one after another.
 * A new bot for each makes the answers the same in whatever order the questions come.
 */
export function serveAdvice(channel: Channel, bot: AiClient | (() => AiClient)): never {
  return answerQuestions(channel, ({ position, ...budget }) => {
    const start = parsePosition(position);
    const { operations, state, plans } = playTurn(typeof bot === "function" ? bot() : bot, start, budget);
    return {
      steps: operations.filter(({ operation_type }) => operation_type !== "endround"),
      plans,
      after: isOver(state) ? { isWon: leader(state) === start.mover } : { position: formatPosition(state) },
    };
  });
}
