/** What a user's tests do with a recorded game. */
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { InputError } from "../../../game.ts";
import type { Settings } from "../../../runtime/settings.ts";
import { Random } from "../../../search/random.ts";
import { parseWireLog, WIRE_LOG_SUFFIX } from "../../wire-log/wire-log.ts";
import { type Think, Thinker } from "../bot/thinker.ts";
import { readHistory } from "../protocol/recorded-game.ts";
import { CheckedRules } from "../rules/checked-rules.ts";
import type { Definition } from "../rules/definition.ts";
import { type Comparison, compareWithLogic } from "./difference.ts";
import { describeDifference } from "./report.ts";

/** A logic's replay stands for the wire log beside it. */
export function readRecord(named: string | URL): { readonly file: string; readonly bytes: Buffer } {
  const path = named instanceof URL ? fileURLToPath(named) : named;
  const file = existsSync(path + WIRE_LOG_SUFFIX) ? path + WIRE_LOG_SUFFIX : path;
  if (!existsSync(file))
    throw new InputError(`There is no file ${file}. Each game of npm run judge is saved in replays/.`);
  return { file, bytes: readFileSync(file) };
}

/** Compares with a stored wire log, and with the logic's replay if that lies beside it. */
export function compareWithRecord(rules: CheckedRules, named: string | URL): Comparison {
  const { file, bytes } = readRecord(named);
  const log = parseWireLog(bytes, file);
  if (log.seats !== rules.seats)
    throw new InputError(`${file} is a game of ${log.seats} seats, but src/game.ts has ${rules.seats}.`);
  const replayFile = file.endsWith(WIRE_LOG_SUFFIX) ? file.slice(0, -WIRE_LOG_SUFFIX.length) : "";
  return compareWithLogic(rules, log, existsSync(replayFile) ? readFileSync(replayFile) : undefined);
}

/** The first difference between a game's rules and a wire log, in words. Undefined if they agree. */
export function findDifference<State, Move>(
  game: Definition<State, Move>,
  wireLog: string | URL,
): string | undefined {
  const { difference } = compareWithRecord(new CheckedRules(game as Definition), wireLog);
  return difference && describeDifference(difference);
}

export interface RecordedTurn<State, Move> {
  readonly seat: number;
  /** As the seat saw it. */
  readonly state: State;
  /** What was played then. */
  readonly recorded: readonly Move[];
  readonly botRound: number;
}

/** `seat` is needed only where several moved in that round. */
export function findTurn<State, Move>(
  rules: CheckedRules<State, Move>,
  named: string | URL,
  round: number,
  seat?: number,
): RecordedTurn<State, Move> {
  const { file, bytes } = readRecord(named);
  const { turns, states, moves, rulesDifferAt = Infinity } = readHistory(rules, bytes, file);
  const own = turns.filter((turn) => (seat ?? turn.seat) === turn.seat);
  const turn = own.find((each) => each.round === round);
  if (!turn && round >= rulesDifferAt)
    throw new InputError(`Your rules give another game than ${file} from round ${rulesDifferAt} on.`);
  if (!turn) {
    const near = own.map((each) => each.round).sort((a, b) => Math.abs(a - round) - Math.abs(b - round));
    const whose = seat === undefined ? "" : ` of seat ${seat}`;
    throw new InputError(
      `No turn${whose} begins in round ${round} of ${file}. The nearest is in round ${near[0] ?? "none"}.`,
    );
  }
  const state = rules.observe(states[turn.chosenAt], turn.seat);
  return { seat: turn.seat, state, recorded: moves.slice(turn.from, turn.to), botRound: turn.botRound };
}

/** Goes on with a turn after `plan`. Undefined once the turn is over. */
export function afterPlan<State, Move>(
  rules: CheckedRules<State, Move>,
  seen: State,
  seat: number,
  plan: readonly Move[],
): State | undefined {
  if (rules.seats === 1 || rules.movers(seen).length > 1) return undefined;
  const random = new Random(1);
  const state = plan.reduce(
    (before, move) => rules.play(before, move, random),
    rules.sample(seen, seat, random),
  );
  const goesOn = rules.winner(state) === undefined && `${rules.movers(state)}` === `${seat}`;
  return goesOn ? rules.observe(state, seat) : undefined;
}

export interface RerunOptions extends Pick<Settings, "nodes" | "thinkMs" | "seed"> {
  readonly round: number;
  readonly seat?: number;
}

/** Gives `think` one turn of a wire log or a replay, and returns the `moves` that it now makes. What it throws is thrown. */
export function rerunTurn<State, Move>(
  game: Definition<State, Move>,
  think: Think<State, Move>,
  record: string | URL,
  { round, seat, seed = 1, ...budget }: RerunOptions,
): RecordedTurn<State, Move> & { readonly moves: readonly Move[] } {
  const rules = new CheckedRules(game);
  const turn = findTurn(rules, record, round, seat);
  const thinker = new Thinker(rules, think, turn.seat, { seed, ...budget });
  const moves: Move[] = [];
  for (let state: State | undefined = turn.state; state !== undefined; ) {
    const plan = thinker.chooseOrThrow(state, turn.botRound);
    moves.push(...plan);
    state = afterPlan(rules, state, turn.seat, plan);
  }
  return { ...turn, moves };
}
