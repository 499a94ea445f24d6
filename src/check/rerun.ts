/** Gives one bot what it was given in a recorded game, up to one of its turns. */
import { type Game, InputError, type MatchControl, type Message, type Referee } from "../game.ts";
import { afterPlan, findTurn } from "../games/defined/check/recorded.ts";
import type { CheckedRules } from "../games/defined/rules/checked-rules.ts";
import type { Greeting, Request } from "../games/defined/rules/own-wire.ts";
import { encodeState } from "../games/defined/rules/position.ts";
import type { WireLog } from "../games/wire-log/wire-log.ts";

/** A turn of the recorded game, and of this run. */
export interface Rerun {
  readonly seat: number;
  readonly recorded: readonly unknown[];
  readonly now: readonly unknown[];
  /** The first earlier round in which the bot did not say what it had said. */
  readonly strayedAt?: number;
}

/** Yields the messages for the bot in a round, and is given the bot's next message. */
export type Script = Generator<
  { readonly round: number; readonly messages: readonly Message[] },
  Rerun,
  string
>;

/** A bot on a definition is told the state, so that its earlier turns need not go as they went. */
export function* fromState(rules: CheckedRules, file: string, round: number, asked?: number): Script {
  const { seat, recorded, botRound, ...turn } = findTurn(rules, file, round, asked);
  yield { round: -1, messages: [JSON.stringify({ seat } satisfies Greeting)] };
  const now: unknown[] = [];
  for (let state = turn.state; state !== undefined; ) {
    const request: Request = { observation: encodeState(state), round: botRound };
    const plan: unknown[] = JSON.parse(yield { round, messages: [JSON.stringify(request)] });
    now.push(...plan);
    state = afterPlan(rules, state, seat, plan);
  }
  return { seat, recorded, now };
}

/** Any other bot is sent every message that its seat got. */
export function* fromMessages({ entries }: WireLog, file: string, round: number, asked?: number): Script {
  const said = entries.filter((entry) => entry.kind !== "to" && (asked ?? entry.seat) === entry.seat);
  const seat = said.find((entry) => entry.round === round)?.seat;
  if (seat === undefined) {
    const [near] = said.map((entry) => entry.round).sort((a, b) => Math.abs(a - round) - Math.abs(b - round));
    throw new InputError(
      `No such turn is in round ${round} of ${file}. The nearest is in round ${near ?? "none"}.`,
    );
  }
  const rerun = {
    seat,
    recorded: [] as string[],
    now: [] as string[],
    strayedAt: undefined as number | undefined,
  };
  let messages: Message[] = [];
  for (const entry of entries) {
    if (entry.round > round) break;
    if (entry.seat !== seat) continue;
    if (entry.kind === "to") {
      messages.push(entry.bytes);
      continue;
    }
    // A crash or a time-out stands where the answer would have.
    if (entry.kind === "fault" && rerun.now.length > 0 && messages.length === 0) break;
    const text = yield { round: entry.round, messages };
    const then = entry.kind === "from" ? entry.text : `nothing: it ${entry.message}`;
    messages = [];
    if (entry.round === round) {
      rerun.recorded.push(then);
      rerun.now.push(text);
    } else if (text !== then) rerun.strayedAt ??= entry.round;
  }
  return rerun;
}

/** `game` with one seat and a referee that follows the script. Its first step is taken here, so it may throw. */
export function scriptedGame(game: Game, script: Script, onEnd: (rerun: Rerun) => void): Game {
  const first = script.next();
  const createReferee = ({ turnMs = game.turnMs }, table: MatchControl): Referee => {
    const end = (reason: string): void => table.end({ scores: [0], winner: null, reason });
    const follow = (step: ReturnType<Script["next"]>): void => {
      if (step.done) {
        onEnd(step.value);
        end("the turn is over");
        return;
      }
      const [player] = table.players;
      player.startTurn(step.value.round, turnMs);
      player.listen();
      for (const message of step.value.messages) player.send(message);
    };
    return {
      start: () => follow(first),
      receive: (_, text) => follow(script.next(text)),
      fault: (_, { message }) => end(`In round ${table.players[0].round}, the bot ${message}`),
      close: async () => new Uint8Array(),
    };
  };
  return { ...game, createReferee };
}
