/** The one interface through which the judger, arena, bundler and viewer know a game. */

export type Seat = 0 | 1;

/** The user's input is at fault. The message names the cause and the fix, and is shown without a stack. */
export class InputError extends Error {
  override readonly name = "InputError";
}

export interface Game {
  readonly name: string;
  /** The file of stats that goes into a submission, if the game has one. */
  readonly data?: GameData;
  /** The platform's limit for one turn. */
  readonly turnMs: number;
  readonly maxFrameBytes: number;
  /** Rule variants by name, the default first; empty if there are none. */
  readonly variants: readonly string[];
  /** Whether one bot can play alone. */
  readonly hasSolo: boolean;
  /** Whether swapping the seats on one seed only mirrors the game. */
  readonly seatsAreAlike: boolean;
  /** What a bot can be told to choose, by the option's name. */
  readonly botOptions: Readonly<Record<string, BotOption>>;
  readonly builtIns: Readonly<Record<string, BuiltIn>>;
  /** The built-in that the smoke test plays against. */
  readonly smokeOpponent: string;
  /** The saved replay's file extension, with its dot. */
  readonly replayExtension: string;
  /** Whether these bytes begin like one of this game's replays. */
  isReplay(bytes: Uint8Array): boolean;
  /** Absent if the game has no saved positions. Throws an InputError that names `source`. */
  checkPosition?(text: string, source: string): PositionTerms;
  /** The class of bots that learn, and the module that exports their `Trainee`. Absent if there are none. */
  readonly trainer?: { readonly botClass: string; readonly module: string };
  createReferee(setup: MatchSetup): Referee;
}

/** A choice that is a bot's own, unless the tools make it. */
export interface BotOption {
  readonly values: readonly string[];
  /** The value that a user means by `text`, if any. */
  find(text: string): string | undefined;
}

export interface GameData {
  readonly fileName: string;
  readonly stockText: string;
  /** Throws an InputError that names `source` and the faulty key. */
  check(text: string, source: string): void;
  /** The keys whose numbers differ from those of `reference`, by default the stock text. */
  changes(text: string, reference?: string): string[];
}

/** What a saved position settles for the match that goes on from it. */
export interface PositionTerms {
  /** The text of the data file that it was played with. */
  readonly data?: string;
  /** By seat, values for the game's `botOptions`. */
  readonly options?: readonly Readonly<Record<string, string>>[];
}

export interface MatchSetup {
  /** Decides all chance, so that a match can be repeated. */
  readonly seed: number;
  /** The data file's text; the stock one if absent. */
  readonly data?: string;
  /** Replaces the game's own limit for a turn. */
  readonly turnMs?: number;
  readonly variant?: string;
  /** How many seeded random turns the referee plays for each side, near the start, to vary the games. */
  readonly openingTurns?: number;
  /** The text of a saved position to play on from: JSON that names its game in the key `game`. */
  readonly from?: string;
  /** With `from`: the seats whose bots cannot be told of the position, and may need to see a game's start first. */
  readonly warmUp?: readonly Seat[];
  /** Seat 0 plays alone. */
  readonly solo?: boolean;
  /** A solo game ends once its score reaches this. Without it there is no cap. */
  readonly soloGoal?: number;
}

/** A message to a bot, which is then listened to until it has been given its next prompt or released. */
export interface Prompt {
  readonly seat: Seat;
  readonly text: string;
  /** Restarts the seat's clock; without it the running turn goes on. Round -1 is what precedes the game. */
  readonly turn?: { readonly round: number; readonly limitMs: number };
}

/** What follows from one message of a bot. The sender is released unless one of the prompts is for it. */
export interface Reaction {
  /** Several at once when players move simultaneously. */
  readonly prompts: readonly Prompt[];
  /** Why the message changed nothing. */
  readonly refusal?: string;
  /** What the sender did that forfeits the game, such as "sent a bad deck". The judger then calls `forfeit`. */
  readonly foul?: string;
}

export interface Result {
  readonly scores: readonly [number, number];
  /** Null for a draw. */
  readonly winner: Seat | null;
  readonly reason: string;
}

/** One game in progress. It knows nothing of processes or time. */
export interface Referee {
  start(): readonly Prompt[];
  receive(seat: Seat, text: string): Reaction;
  /**
   * Rules against the seats that crashed or ran out of time; `reason` names the bots. Where both move at
   * once, the result may wait until the other has answered or forfeited too.
   */
  forfeit(seats: readonly Seat[], reason: string): void;
  /** Set once the game is over. */
  readonly result: Result | undefined;
  /** The replay file. Equal games give equal bytes. */
  replay(): Uint8Array;
}

/** An opponent that runs inside the judger: it gets each prompt's text and returns its answer. */
export type BuiltIn = (setup: MatchSetup, seat: Seat) => (prompt: string) => string;
