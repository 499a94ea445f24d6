import { answerQuestions } from "../../../runtime/advice.ts";
import type { Channel } from "../../../runtime/channel.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import { followTurn, hasSingleMoves } from "../rules/follow-turn.ts";
import { parsePosition } from "../rules/position.ts";
import { type Think, Thinker } from "./thinker.ts";

/** Has the bot think about the positions that `analyse` and `play` send. It gets only what its seat may see. */
export function serveAdvice<State, Move>(
  channel: Channel,
  rules: CheckedRules<State, Move>,
  think: Think<State, Move>,
): never {
  return answerQuestions(channel, ({ position, seat: asked, nodes, thinkMs }) => {
    const { state, round } = parsePosition<State>(position, "The position");
    const seat = asked ?? rules.player(state);
    const thinker = new Thinker(rules, think, seat, { nodes, thinkMs, seed: round });
    const planned = [...thinker.chooseOrThrow(rules.observe(state, seat), round)];
    const plans = (thinker.choice?.plans ?? [])
      .slice(0, 1)
      .map(({ value, chance, moves }) => ({ score: value, chance, steps: [...moves] }));
    if (hasSingleMoves(rules, state)) return { steps: planned, plans };
    const { moves } = followTurn(rules, state, (index, reached) => {
      if (index === planned.length) planned.push(...thinker.chooseOrThrow(reached, round));
      return planned[index];
    });
    return { steps: [...moves], plans };
  });
}
