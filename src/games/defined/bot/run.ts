/** The main loop of a bot for a user's game. */
import { type Channel, openChannel, sendFrame } from "../../../runtime/channel.ts";
import { readSettings } from "../../../runtime/settings.ts";
import { Reader } from "../../saiblo/sdk/reader.ts";
import { standardInput } from "../../saiblo/sdk/standard-input.ts";
import { Follower } from "../protocol/follower.ts";
import { CheckedRules } from "../rules/checked-rules.ts";
import type { Definition } from "../rules/definition.ts";
import { OTHER_RULES, OwnWireSeat } from "../rules/own-wire.ts";
import { serveAdvice } from "./advise.ts";
import { type Think, Thinker } from "./thinker.ts";

function playByOwnRules<State, Move>(
  channel: Channel,
  rules: CheckedRules<State, Move>,
  think: Think<State, Move>,
): never {
  const wire = new OwnWireSeat(rules, channel.receive());
  const thinker = new Thinker(rules, think, wire.seat, readSettings());
  channel.send("[]");
  for (;;) {
    const isInStep = wire.hear(channel.receive());
    channel.send(isInStep ? JSON.stringify(thinker.choose(wire.state, wire.round)) : OTHER_RULES);
  }
}

function playUnderLogic<State, Move>(rules: CheckedRules<State, Move>, think: Think<State, Move>): never {
  const follower = new Follower(rules);
  const input = new Reader(standardInput());
  follower.step(input);
  const thinker = new Thinker(rules, think, follower.seat, readSettings());
  /** What is left of a plan, for a logic that takes one move at a time. */
  let plan: Move[] = [];
  let planRound = 0;
  const nextMoves = (state: State): readonly Move[] => {
    const { round, protocol } = follower;
    if (protocol.writeTurn) return thinker.choose(state, round);
    if (round !== planRound || plan.length === 0 || rules.find(state, plan[0]) === undefined)
      [plan, planRound] = [[...thinker.choose(state, round)], round];
    return plan.splice(0, 1);
  };
  while (!follower.isOver) {
    if (follower.isToMove) {
      const moves = follower.gather(nextMoves);
      sendFrame(follower.write(moves));
      follower.markSent(moves);
    }
    follower.step(input);
  }
  // A bot that exits before the logic has ended the game counts as crashed.
  for (;;) input.readBytes(1);
}

/** Plays on standard input and output. If `think` throws, that is logged and a random move is made. */
export function runBot<State, Move>(game: Definition<State, Move>, think: Think<State, Move>): never {
  const channel = openChannel();
  const rules = new CheckedRules(game);
  const { advising, ownRules } = readSettings();
  if (advising) serveAdvice(channel, rules, think);
  if (ownRules) playByOwnRules(channel, rules, think);
  playUnderLogic(rules, think);
}
