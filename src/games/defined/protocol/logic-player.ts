/** A seat under a logic that is played inside the tools, where a read cannot wait. */
import type { StreamPlayer } from "../../../game.ts";
import type { Random } from "../../../search/random.ts";
import { PushReader } from "../../saiblo/sdk/reader.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import { Follower } from "./follower.ts";

/** Follows the game as far as the input goes. Returns whether the seat is then to move. */
export function catchUp<State, Move>(follower: Follower<State, Move>, input: PushReader): boolean {
  while (!follower.isToMove) {
    if (follower.isOver || !input.attempt(() => follower.step(input))) return false;
  }
  return true;
}

export const randomTurn = <State, Move>(follower: Follower<State, Move>, random: Random): Move[] =>
  follower.gather((state) => [random.pick(follower.rules.choices(state, follower.seat, random))]);

/** `choose` gives the moves of one message, or undefined to stay silent. */
export function logicPlayer<State, Move>(
  rules: CheckedRules<State, Move>,
  choose: (follower: Follower<State, Move>) => readonly Move[] | undefined,
): StreamPlayer {
  const follower = new Follower(rules);
  const input = new PushReader();
  return {
    hear: (bytes) => input.push(bytes),
    speak() {
      const moves = catchUp(follower, input) ? choose(follower) : undefined;
      if (!moves) return undefined;
      const message = follower.write(moves);
      follower.markSent(moves);
      return typeof message === "string" ? message : new TextDecoder().decode(message);
    },
  };
}
