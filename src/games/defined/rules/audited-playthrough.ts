import { type CheckedRules, RulesError } from "./checked-rules.ts";
import { hashValue } from "./hash-value.ts";
import { isJson, show } from "./moves.ts";
import { Playthrough } from "./playthrough.ts";
import type { Position } from "./position.ts";

/** Thirty times the longest game on Saiblo. */
export const MAX_MOVES = 100_000;
/** A state that comes back so often, with no chance in between, will come back for ever. */
const MAX_REPEATS = 200;
const USE_RANDOM = "Take all chance from its `random`, and keep nothing outside the state.";

export const endlessGame = (sign: string): RulesError =>
  new RulesError(
    "winner",
    `does not end the game: ${sign}. Count the rounds in the state, and end it at a limit.`,
  );

/** Rules that call Math.random only now and then would pass a test of playing twice. */
function withoutMathRandom<Value>(name: string, action: () => Value): Value {
  const { random } = Math;
  Math.random = () => {
    throw new RulesError(name, `calls Math.random(). ${USE_RANDOM}`);
  };
  try {
    return action();
  } finally {
    Math.random = random;
  }
}

/** The function that changes `state`, which it was only to read. */
export function blameChange<State, Move>(
  rules: CheckedRules<State, Move>,
  state: State,
): RulesError | undefined {
  const { definition } = rules;
  const readers = ["moves", "player", "winner", "scores", "simultaneous", "hash", "evaluate"] as const;
  const name = readers.find((each) => {
    const copy = structuredClone(state);
    const before = hashValue(copy);
    rules.call(each, () => (each === "moves" ? [...definition.moves(copy)] : definition[each]?.(copy)));
    return hashValue(copy) !== before;
  });
  return name && new RulesError(name, "changed the state. It may only read it.");
}

/** A playthrough that holds the rules to their promises. */
export class AuditedPlaythrough<State = unknown, Move = unknown> extends Playthrough<State, Move> {
  /** Of the first state, and of the one after each move. */
  readonly hashes: number[];
  /** One move in so many is played twice, and the state before it looked at again. */
  stride = 1;
  private readonly repeats = new Map<number, number>();

  constructor(rules: CheckedRules<State, Move>, seed: number, from?: Position<State>) {
    super(rules, seed, from);
    this.hashes = [hashValue(this.state)];
    if (!from && hashValue(this.start()) !== this.hashes[0])
      throw new RulesError("start", `gave two different states for one seed. ${USE_RANDOM}`);
  }

  override play(move: Move): void {
    if (!isJson(move)) throw new RulesError("moves", `gave the move ${show(move)}, which is no JSON value.`);
    super.play(move);
    if (this.ply >= MAX_MOVES && this.winner === undefined)
      throw endlessGame(`it has had ${MAX_MOVES} moves`);
  }

  protected override start(): State {
    return withoutMathRandom("start", () => super.start());
  }

  protected override next(move: Move): State {
    const { rules, state, hashes, repeats } = this;
    const played = (): State => withoutMathRandom("play", () => super.next(move));
    const next = played();
    const hash = hashValue(next);
    if (hash % this.stride === 0) {
      if (hashValue(state) !== hashes.at(-1)) throw this.whoChanged(move);
      if (hashValue(played()) !== hash)
        throw new RulesError("play", `gave two different states for the move ${show(move)}. ${USE_RANDOM}`);
    }
    hashes.push(hash);
    if (this.wasChance) repeats.clear();
    repeats.set(hash, (repeats.get(hash) ?? 0) + 1);
    if (repeats.get(hash) === MAX_REPEATS && !rules.definition.simultaneous)
      throw endlessGame(`one state has come ${MAX_REPEATS} times`);
    return next;
  }

  private whoChanged(move: Move): RulesError {
    const { rules, state } = this;
    const reader = rules.winner(state) === undefined ? blameChange(rules, state) : undefined;
    if (reader) return reader;
    if (rules.definition.copy)
      return new RulesError(
        "copy",
        `shares a part with the old state, which the move ${show(move)} changed.`,
      );
    const fix = "Return a new state, or give the game a copy() so that play() may change its state.";
    return new RulesError("play", `changed the state that it was given, with the move ${show(move)}. ${fix}`);
  }
}
