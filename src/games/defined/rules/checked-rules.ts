import { InputError, MAX_SEATS } from "../../../game.ts";
import { isSameMove } from "../../../search/hash.ts";
import type { Random } from "../../../search/random.ts";
import type { Definition } from "./definition.ts";
import { show } from "./moves.ts";

/** The user's rules are at fault. The message names the function. */
export class RulesError extends InputError {
  constructor(name: string, deed: string, options?: ErrorOptions) {
    super(`${name}() in src/game.ts ${deed}`, options);
  }
}

/** Gives the place in the user's files where an error was thrown, such as "src/game.ts:12". */
export type Locate = (error: Error) => string | undefined;

const REQUIRED = ["start", "player", "moves", "play", "winner"] as const;

function checkShape(definition: Definition): void {
  if (typeof definition !== "object" || !definition)
    throw new InputError("src/game.ts has no game. End it with: export default defineGame({ ... });");
  const missing = REQUIRED.find((name) => typeof definition[name] !== "function");
  if (missing)
    throw new InputError(`The game in src/game.ts has no ${missing}(). It needs ${REQUIRED.join(", ")}.`);
  const { seats = 2, protocol } = definition;
  if (!Number.isInteger(seats) || seats < 1 || seats > MAX_SEATS)
    throw new InputError(`The game in src/game.ts has seats: ${show(seats)}. Give 1 to ${MAX_SEATS}.`);
  if (!protocol) return;
  const { readStart, writeMove, writeTurn, readMove, readTurn, readState, readReplay, replayEntry } =
    protocol;
  const lack =
    (!readStart && "readStart") ||
    (!writeMove === !writeTurn && "either writeMove or writeTurn") ||
    (protocol.echoes && !readMove && !readTurn && "readMove or readTurn to read the echo") ||
    (readMove && readTurn && "only one of readMove and readTurn") ||
    (seats > 1 && !readMove && !readTurn && !readState && "readMove, readTurn or readState") ||
    (!readReplay !== !replayEntry && "readReplay and replayEntry together");
  if (lack) throw new InputError(`The protocol in src/game.ts needs ${lack}.`);
}

/** A definition as the tools call it: no call changes a state, and a wrong answer is a RulesError. */
export class CheckedRules<State = unknown, Move = unknown> {
  readonly definition: Definition<State, Move>;
  readonly seats: number;
  /** Whether `play` changes the state that it is given. */
  readonly playsInPlace: boolean;
  /** By which a watchdog tells a slow game from a call that never returns. */
  callCount = 0;
  private readonly locate?: Locate;

  constructor(definition: Definition<State, Move>, locate?: Locate) {
    checkShape(definition as Definition);
    this.definition = definition;
    this.seats = definition.seats ?? 2;
    this.playsInPlace = Boolean(definition.copy ?? definition.undo);
    this.locate = locate;
  }

  /** Runs one of the user's functions, and names it if it throws. */
  call<Value>(name: string, action: () => Value): Value {
    this.callCount++;
    try {
      return action();
    } catch (error) {
      if (!(error instanceof Error) || error instanceof RulesError) throw error;
      const place = this.locate?.(error);
      throw new RulesError(name, `threw${place ? ` at ${place}` : ""}: ${error.message}`, { cause: error });
    }
  }

  start(random: Random): State {
    const state = this.call("start", () => this.definition.start(random));
    if (state === undefined) throw new RulesError("start", "returned no state.");
    return state;
  }

  copy(state: State): State {
    const { definition } = this;
    if (definition.copy) return this.call("copy", () => definition.copy?.(state) as State);
    try {
      return structuredClone(state);
    } catch (error) {
      const fix = "A state holds only data, and no functions.";
      throw new InputError(`A state of src/game.ts cannot be copied: ${(error as Error).message} ${fix}`);
    }
  }

  player(state: State): number {
    const seat = this.call("player", () => this.definition.player(state));
    if (this.isSeat(seat)) return seat;
    throw new RulesError("player", `returned ${show(seat)}. ${this.seatRange()}`);
  }

  /** The seats that must now choose: `player`, and those after it that move at the same time. */
  movers(state: State): readonly number[] {
    const player = this.player(state);
    const seats = this.call("simultaneous", () => this.definition.simultaneous?.(state));
    if (seats === undefined) return [player];
    const isList = Array.isArray(seats) && seats.every((seat) => this.isSeat(seat));
    if (isList && seats.includes(player) && new Set(seats).size === seats.length)
      return seats.slice(seats.indexOf(player));
    const fix = `It lists different seats, among them player(), here ${player}.`;
    throw new RulesError("simultaneous", `returned ${show(seats)}. ${fix}`);
  }

  /** Whether a turn that was in play `before` still is `after`. In a game for one, each move is a turn. */
  goesOn(before: State, after: State): boolean {
    if (this.seats === 1 || this.winner(after) !== undefined) return false;
    const [was, is] = [this.movers(before), this.movers(after)];
    const roundOf = (state: State): unknown => this.call("round", () => this.definition.round?.(state));
    return was.length === 1 && is.length === 1 && was[0] === is[0] && roundOf(before) === roundOf(after);
  }

  /** The legal moves of a game that goes on. */
  moves(state: State): readonly Move[] {
    const listed = this.call("moves", () => {
      const moves = this.definition.moves(state);
      return typeof moves?.[Symbol.iterator] === "function" ? [...moves] : undefined;
    });
    if (!listed) throw new RulesError("moves", "returned no list of moves.");
    if (listed.length > 0) return listed;
    const fix = 'Add a move such as "pass", or let winner() end the game there.';
    throw new RulesError("moves", `gave no moves, but winner() says that the game goes on. ${fix}`);
  }

  /** The legal move that equals `move`, as `moves` gives it. */
  find(state: State, move: unknown): Move | undefined {
    return this.moves(state).find((each) => isSameMove(each, move));
  }

  play(state: State, move: Move, random: Random): State {
    const own = this.playsInPlace ? this.copy(state) : state;
    const next = this.call("play", () => this.definition.play(own, move, random));
    if (next === undefined) throw new RulesError("play", `returned no state for the move ${show(move)}.`);
    return next;
  }

  winner(state: State): number | "draw" | undefined {
    const winner = this.call("winner", () => this.definition.winner(state));
    if (winner === undefined || winner === "draw" || this.isSeat(winner)) return winner;
    const fix = `Return a seat, "draw", or undefined while the game goes on. ${this.seatRange()}`;
    throw new RulesError("winner", `returned ${show(winner)}. ${fix}`);
  }

  /** Undefined if the game has none. */
  scores(state: State): readonly number[] | undefined {
    if (!this.definition.scores) return undefined;
    const given = this.call("scores", () => this.definition.scores?.(state));
    const scores = Array.from(given ?? []);
    if (scores.length === this.seats && scores.every(Number.isFinite)) return scores;
    throw new RulesError("scores", `returned ${show(given)}. Give ${this.seats} numbers, one for each seat.`);
  }

  /** What a seat may see of a state. */
  observe(state: State, seat: number): State {
    const { hidden } = this.definition;
    return hidden ? this.call("hidden.observe", () => hidden.observe(state, seat)) : state;
  }

  /** A whole state that fits what a seat sees. */
  sample(observation: State, seat: number, random: Random): State {
    const { hidden } = this.definition;
    return hidden ? this.call("hidden.sample", () => hidden.sample(observation, seat, random)) : observation;
  }

  /**
   * A state in which `seat`, one of the `movers`, is the player, so that its moves can be listed. Those before it have
   * made their first legal move.
   */
  facing(state: State, seat: number, random: Random): State {
    const movers = this.movers(state);
    return movers
      .slice(0, Math.max(0, movers.indexOf(seat)))
      .reduce((next) => this.play(next, this.moves(next)[0], random), state);
  }

  /** The legal moves of one of the `movers`, from what that seat sees. */
  choices(observation: State, seat: number, random: Random): readonly Move[] {
    return this.moves(this.facing(this.sample(observation, seat, random), seat, random));
  }

  private isSeat(value: unknown): value is number {
    return Number.isInteger(value) && (value as number) >= 0 && (value as number) < this.seats;
  }

  private seatRange(): string {
    return `The seats are 0 to ${this.seats - 1}; for another number of them, set seats.`;
  }
}
