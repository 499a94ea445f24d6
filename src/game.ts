/** The one interface through which the judger, arena, bundler and viewer know a game. */

/** A seat of a game for two. Where there may be more, a seat is a number from 0. */
export type Seat = 0 | 1;

export const MAX_SEATS = 8;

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
  /** Whether a frame with no body is a message. Otherwise it is ignored. */
  readonly hasEmptyMessages?: boolean;
  /** Rule variants by name, the default first; empty if there are none. */
  readonly variants: readonly string[];
  /** The default is two. Under a logic, only a definition knows. */
  readonly seats?: number;
  /** Whether one bot can play alone. */
  readonly hasSolo: boolean;
  /** Whether swapping the seats on one seed only mirrors the game. */
  readonly seatsAreAlike: boolean;
  /** What a bot can be told to choose, by the option's name. */
  readonly botOptions: Readonly<Record<string, BotOption>>;
  readonly builtIns: Readonly<Record<string, BuiltIn>>;
  /** The built-in that the smoke test plays against. Without one, a bot plays itself. */
  readonly smokeOpponent?: string;
  /** Absent if the kit cannot keep a game from ending early. */
  readonly longGame?: LongGame;
  /** The saved replay's file extension, with its dot. */
  readonly replayExtension: string;
  /** If a replay is a table, the size of its rows, by which it packs smaller. */
  readonly replayRowBytes?: number;
  /** Whether these bytes begin like one of this game's replays. */
  isReplay(bytes: Uint8Array): boolean;
  /** Absent if the game has no saved positions. Throws an InputError that names `source`. */
  checkPosition?(text: string, source: string): PositionTerms;
  /** The user's own rules. They referee unless there is a `logic`. */
  readonly definition?: BundledDefinition;
  /** How its bots learn. Absent if they cannot. */
  readonly training?: {
    /** The project's file, beside its entry, that has the features. */
    readonly source: string;
    /** The kit's module that has the game's `Trainee`, by its path below src/ and with no extension. */
    readonly module: string;
    /** Whether a bot that learns cannot play without a model. Its package.json then says that it learns. */
    readonly needsModel: boolean;
  };
  /** The program that referees in place of the kit. */
  readonly logic?: Logic;
  /** Absent if a logic knows the rules. */
  createRules?(setup: MatchSetup): Rules;
  createReferee(setup: MatchSetup, table: MatchControl): Referee;
}

/** For the smoke test: a game that nobody can win before its last round. The referee steps in only between turns. */
export interface LongGame {
  lastRound(seat: number): number;
  createReferee(setup: MatchSetup, table: MatchControl, pace: Pace): Referee;
}

/** Is asked before each turn of a seat, and may name a later round to skip to. */
export type Pace = (seat: number, round: number) => number;

/** A project's src/game.ts with all that it imports. It is plain data, which can go to another machine. */
export interface BundledDefinition {
  /** CommonJS. Equal rules give equal code, wherever they lie. */
  readonly code: string;
  readonly sourceMap: string;
  /** The path of src/game.ts, on the machine that has it. */
  readonly file?: string;
}

/** A choice that is a bot's own, unless the tools make it. */
export interface BotOption {
  readonly values: readonly string[];
  /** The value that a user means by `text`, if any. */
  find(text: string): string | undefined;
}

export interface GameData {
  readonly fileName: string;
  /** Where the game's official logic keeps its own copy. */
  readonly pathInLogic: string;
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
  /** A game by a definition's own rules ends after so many rounds, and its scores decide it. */
  readonly maxRounds?: number;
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
  readonly seat: number;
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
  /** What the sender did that forfeits the game, such as "sent a bad deck". The referee then calls `forfeit`. */
  readonly foul?: string;
}

export interface Result {
  readonly scores: readonly [number, number];
  /** Null for a draw. */
  readonly winner: Seat | null;
  readonly reason: string;
}

/** One game in progress, by rules that answer at once. It knows nothing of processes or time. */
export interface Rules {
  start(): readonly Prompt[];
  receive(seat: number, text: string): Reaction;
  /**
   * Rules against the seats that crashed or ran out of time; `reason` names the bots. Where both move at
   * once, the result may wait until the other has answered or forfeited too.
   */
  forfeit(seats: readonly number[], reason: string): void;
  /** Set once the game is over. */
  readonly result: MatchResult | undefined;
  /** The replay file. Equal games give equal bytes. */
  replay(): Uint8Array;
}

/** The platform's words for how a bot ended: fine, crashed, out of time, frame too long. */
export type Status = "OK" | "RE" | "TLE" | "OLE";

/** What a bot did wrong. The referee decides what follows. */
export interface Fault {
  /** `start`: it could not be run, or exited before its first message. `crash`: it exited later. */
  readonly kind: "start" | "crash" | "timeout" | "protocol" | "illegal";
  readonly status: Status;
  /** Follows the bot's name: "exited with code 1". */
  readonly message: string;
  /** Only one frame is lost, and the bot can still be heard. */
  readonly isSkipped?: boolean;
}

/** For a bot. Text goes out after its length in six digits, and bytes exactly as they are. */
export type Message = string | Uint8Array;

/** A fault that only a logic saw, with the bot's last message and its round. */
export interface Ruling {
  readonly fault: Fault;
  readonly round: number;
  readonly text: string;
}

/** The end of a game with any number of seats. */
export interface MatchResult {
  readonly scores: readonly number[];
  /** Null if no seat is ahead of all others. */
  readonly winner: number | null;
  readonly reason: string;
  /** By seat, a word of the platform's, such as "OK" or "IA". Only a logic gives them. */
  readonly verdicts?: readonly string[];
  readonly rulings?: readonly (Ruling | undefined)[];
  /** The text of the wire log, which every game under a logic has. */
  readonly wireLog?: string;
  /** Tells whether a logic follows its seed: see `startsDiffer`. */
  readonly start?: string;
  /** What a logic wrote to standard error. */
  readonly log?: string;
  /** A hash of a logic's messages, since its replay may not tell one game from another. */
  readonly digest?: string;
}

/** A bot in its seat, as the referee commands it. The judger runs its process and its clock. */
export interface SeatControl {
  /** False if its program could not be run at all. */
  readonly hasStarted: boolean;
  readonly isListenedTo: boolean;
  readonly isDismissed: boolean;
  /** That of its latest turn. */
  readonly round: number;
  /** The memory that is held by what it was sent and has not read. */
  readonly unreadBytes: number;
  send(message: Message): void;
  /** Restarts its clock, at `usedMs`. It is late only while it is listened to and has not answered. */
  startTurn(round: number, limitMs: number, usedMs?: number): void;
  /** Takes time that was not its own off its clock. */
  excuse(ms: number): void;
  /** Calls it late though it has answered, since the referee needed more. */
  timeOut(): void;
  /** A bot that `awaitsPrompt` is like one that has answered: only the referee can tell that it is late. */
  listen(awaitsPrompt?: boolean): void;
  /** Stops listening, and drops what it sends. */
  release(): void;
  /** Stops listening, and keeps its messages and its crash until `listen`. */
  hold(): void;
  /** Replaces the game's `maxFrameBytes`. */
  limitLength(bytes: number): void;
  /** Notes why a message changed nothing. */
  refuse(text: string, reason: string): void;
  /** Notes a fault that the referee found, which then hears of it as of any other. */
  fail(fault: Fault): void;
  /** Nothing more is sent to it or heard of it. */
  dismiss(): void;
  /** Ends its process, and gives its first fault. */
  stop(): Promise<{ readonly fault?: Fault }>;
}

/** The judger, as a referee sees it. */
export interface MatchControl {
  /** By seat: from 1 to `MAX_SEATS`, all there by the referee's `start`. */
  readonly players: readonly SeatControl[];
  /** A debugger may stop a bot for any time, so nobody is ever late. */
  readonly isUntimed?: boolean;
  /** In milliseconds. It stands still while the judger is stopped. */
  now(): number;
  /** Runs what the referee does of its own accord, unless the match is over. A throw ends it with no result. */
  step(action: () => void): void;
  end(result: MatchResult): void;
}

/** Leads one game. It may act on its table at any time. */
export interface Referee {
  start(): void;
  /** `ms` is the time on the seat's clock. */
  receive(seat: number, text: string, ms: number): void;
  fault(seat: number, fault: Fault): void;
  resign?(seat: number): void;
  /** The replay of the game up to now. */
  replaySoFar?(): Uint8Array;
  /** Frees all that it holds, however the match ended, and gives the replay file. */
  close(): Promise<Uint8Array>;
}

/** A game's logic program, ready to start. */
export interface Logic {
  readonly name: string;
  /** Goes into the `config` of its first message. */
  readonly config?: Readonly<Record<string, unknown>>;
  start(events: LogicEvents, seed: number): LogicProcess;
}

export interface LogicEvents {
  output(chunk: Buffer): void;
  /** `how` follows "the logic". It may be called more than once. */
  ended(how: string): void;
}

export interface LogicProcess {
  readonly replayFile: string;
  /** The end of its standard error. */
  readonly log: string;
  write(bytes: Uint8Array): void;
  /** Kills it unless it exits within `graceMs`, and gives what it wrote to `replayFile`. */
  stop(graceMs: number): Promise<Uint8Array>;
}

/** An opponent that runs inside the judger: it gets each prompt's text and returns its answer. */
export type BuiltIn = (setup: MatchSetup, seat: Seat) => ((prompt: string) => string) | StreamPlayer;

/** A player inside the judger that reads a logic's bytes, in which a message need not ask for an answer. */
export interface StreamPlayer {
  hear(bytes: Uint8Array): void;
  /** Its next message, or undefined until it has heard more. */
  speak(): string | undefined;
}
