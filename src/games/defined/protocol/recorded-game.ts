/** The history of a stored game, whoever refereed it. */
import { InputError } from "../../../game.ts";
import { Random } from "../../../search/random.ts";
import { isWireLog, parseWireLog, type WireLog } from "../../wire-log/wire-log.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import { addToTurns, type History, historyOfReplay, type Turn } from "../rules/history.ts";
import { parseReplay } from "../rules/replay.ts";
import { FollowedGame } from "./followed-game.ts";

/** Each step starts from the state that its mover had, so what the logic told wins over the rules. */
export function historyOfSteps<State, Move>(
  rules: CheckedRules<State, Move>,
  { steps, tellings, followers }: FollowedGame<State, Move>,
): History<State, Move> {
  const random = new Random(1);
  const states: State[] = followers[0]?.seat >= 0 ? [followers[0].state] : [];
  const moves: Move[] = [];
  const turns: Turn[] = [];
  for (const step of steps) {
    const [first] = step;
    const chosenAt = moves.length;
    states[chosenAt] = first.state;
    let state = rules.sample(first.state, first.seat, random);
    for (const { seat, moves: own, botRound, sent } of step) {
      for (const move of own) {
        addToTurns(turns, {
          seat,
          from: moves.length,
          chosenAt,
          round: sent.round,
          botRound,
          isOpening: false,
        });
        moves.push(move);
        state = rules.play(state, move, random);
        states.push(rules.observe(state, first.seat));
      }
    }
  }
  const last = tellings.findLast((telling) => telling.steps === steps.length);
  if (last) states[moves.length] = last.state;
  return { states, moves, turns };
}

function historyOfWireLog<State, Move>(
  rules: CheckedRules<State, Move>,
  log: WireLog,
  source: string,
): History<State, Move> {
  if (log.seats !== rules.seats)
    throw new InputError(`${source} is a game of ${log.seats} seats, but src/game.ts has ${rules.seats}.`);
  const followed = new FollowedGame(rules, log);
  const entry = followed.break?.entry;
  // The logic did not take that message either.
  const isForfeit =
    entry?.kind === "from" && isLastWord(log, entry.line) && log.result?.verdicts[entry.seat] !== "OK";
  const rulesDifferAt = entry && !isForfeit ? entry.round : undefined;
  return { ...historyOfSteps(rules, followed), result: log.result, rulesDifferAt };
}

/** Whether the seat that sent the message in this line sent no other after it. */
export function isLastWord({ entries }: WireLog, line: number): boolean {
  const seat = entries.find((entry) => entry.line === line)?.seat;
  return entries.findLast((entry) => entry.kind === "from" && entry.seat === seat)?.line === line;
}

/** Of a replay or a wire log. Throws an InputError that names `source`. */
export function readHistory<State, Move>(
  rules: CheckedRules<State, Move>,
  bytes: Uint8Array,
  source: string,
): History<State, Move> {
  if (isWireLog(bytes)) return historyOfWireLog(rules, parseWireLog(bytes, source), source);
  return historyOfReplay(rules, parseReplay(bytes, source));
}
