import { answerQuestions } from "../../../runtime/advice.ts";
import type { Channel } from "../../../runtime/channel.ts";
import { CAMPS } from "../cards/names.ts";
import { parsePosition } from "../replay/position.ts";
import type { AiClient } from "./client.ts";
import { playTurn } from "./testing.ts";

/**
 * Has the bot think about the positions that `analyse` and `play` send, one after another.
 * A new bot for each makes the answers the same in whatever order the questions come.
 */
export function serveAdvice(channel: Channel, bot: AiClient | (() => AiClient)): never {
  return answerQuestions(channel, ({ position, nodes, thinkMs }) => {
    const start = parsePosition(position);
    const { operations, plans } = playTurn(typeof bot === "function" ? bot() : bot, start, {
      nodes,
      thinkMs,
    });
    const chance = plans[0]?.chance;
    return {
      steps: operations.filter(({ operation_type }) => operation_type !== "endround"),
      plans,
      chances:
        chance === undefined ? undefined : CAMPS.map((camp) => (camp === start.mover ? chance : 1 - chance)),
    };
  });
}
