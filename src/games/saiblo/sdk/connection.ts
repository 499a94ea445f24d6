import { sendFrame } from "../../../runtime/channel.ts";
import { TurnClock } from "../../../runtime/clock.ts";
import { guardOutput } from "../../../runtime/output.ts";
import { readSettings } from "../../../runtime/settings.ts";
import { runTurn } from "../../../runtime/turn.ts";
import type { Limits } from "../../../search/budget.ts";
import { Random } from "../../../search/random.ts";
import { Reader } from "./reader.ts";
import { standardInput } from "./standard-input.ts";

export interface BotOptions {
  /** The game's time limit for one turn. The default is Saiblo's, 3 seconds. */
  readonly turnMs?: number;
}

const SAIBLO_TURN_MS = 3000;

/** A bot's line to the game's logic. When the game is over, a read or a send ends the program. */
export class Connection extends Reader {
  readonly #settings = readSettings();
  /** The time since `decide` was last called. */
  readonly clock: TurnClock;
  /** Random numbers that follow the seed of a local game. */
  readonly random = new Random(this.#settings.seed ?? Date.now());
  #decisions = 0;

  constructor({ turnMs = SAIBLO_TURN_MS }: BotOptions) {
    super(standardInput());
    this.clock = new TurnClock(turnMs, this.#settings);
  }

  /** Sends one message, after the four bytes of length that Saiblo wants. It adds no line break. */
  send(message: string | Uint8Array): void {
    sendFrame(message);
  }

  /**
   * Starts the clock, and returns the move that `think` returns. If `think` throws or has no move, that is
   * logged and `safeMove` is returned, so that a bug costs one move and not the game.
   */
  decide<Move>(think: () => Move | undefined, safeMove: Move): Move {
    this.clock.start();
    let move: Move | undefined;
    runTurn({
      round: this.#decisions++,
      hook: "decide",
      play() {
        move = think();
        if (move === undefined) throw new Error("Your function returned no move.");
        return move;
      },
      isEnded: () => move !== undefined && !(move instanceof Promise),
      end() {
        move = safeMove;
      },
    });
    return move as Move;
  }

  /** The limits for `search`: `thinkMs` into the turn, or what `--think-ms` or `--nodes` says, and never too late. */
  limits(thinkMs?: number): Limits {
    const { nodes } = this.#settings;
    return { nodes, deadline: this.clock.deadline(nodes === undefined ? thinkMs : undefined) };
  }
}

/** Plays one game on standard input and output. From here on, whatever is printed goes to the bot's log. */
export function runBot(play: (game: Connection) => void, options: BotOptions = {}): void {
  guardOutput();
  play(new Connection(options));
}
