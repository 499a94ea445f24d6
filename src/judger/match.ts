import type { Launch } from "../bots/launch.ts";
import type { Game, MatchControl, MatchResult, MatchSetup, Message, Referee, Seat } from "../game.ts";
import { InputError } from "../game.ts";
import { optionsToEnvironment, type Settings, settingsToEnvironment } from "../runtime/settings.ts";
import { scratchFile } from "../system/processes.ts";
import { type Outcome, type RecordEntry, withRuling } from "./outcome.ts";
import { ProcessBot } from "./process-bot.ts";
import { type BotEvents, type RunningBot, startBuiltIn, startStreamPlayer } from "./running-bot.ts";
import { runningTime } from "./running-time.ts";
import { type Direction, TimedSeat } from "./timed-seat.ts";
import type { WarmProcess } from "./warm-process.ts";

const MAX_RECORD_ENTRIES = 1_000_000;

/** The result of a match that `cutShort` ended. */
export const CUT_SHORT: MatchResult = { scores: [], winner: null, reason: "stopped" };

export interface SeatedBot {
  /** `start` is for a player that is no program, such as a person. */
  readonly launch: Launch | { start(events: BotEvents): RunningBot };
  /** `seed` and `turnMs` default to the setup's; the judger sets the files. */
  readonly settings?: Settings;
  /** Values for some of the game's `botOptions`. */
  readonly options?: Readonly<Record<string, string>>;
  /** A process of this launch that is waiting for a game. */
  readonly warm?: WarmProcess;
}

export interface MatchOptions {
  readonly game: Game;
  readonly setup: MatchSetup;
  /** By seat. */
  readonly seatedBots: readonly SeatedBot[];
  /** Stops all clocks. */
  readonly isUntimed?: boolean;
  /** Kills the bots and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Seat 0 gives up. It is how a solo game with no end is stopped with its score kept. */
  readonly resignation?: AbortSignal;
  /** Ends the game where it stands. */
  readonly cutShort?: AbortSignal;
  /** Is given, before the game, a way to read its replay so far. A logic has none. */
  readonly onReplay?: (replay: () => Uint8Array) => void;
  readonly onSpawn?: (seat: number, pid: number) => void;
  /** Hears every message, and for the last one does so while the bots still run. */
  readonly onMessage?: (seat: number, direction: Direction, message: Message) => void;
  readonly onTurn?: (seat: number, round: number) => void;
  readonly onStderr?: (seat: number, text: string) => void;
}

/** Plays one match. Whatever a bot does, this resolves, and by then the bots' processes are gone. */
export async function playMatch(options: MatchOptions): Promise<Outcome> {
  options.signal?.throwIfAborted();
  return new Match(options).play();
}

class Match implements MatchControl {
  readonly players: TimedSeat[] = [];
  readonly isUntimed?: boolean;
  private readonly options: MatchOptions;
  private readonly referee: Referee;
  private readonly record: RecordEntry[] = [];
  private isOver = false;
  private settle?: { resolve(result: MatchResult): void; reject(error: unknown): void };

  constructor(options: MatchOptions) {
    this.options = options;
    this.isUntimed = options.isUntimed;
    this.referee = options.game.createReferee(options.setup, this);
  }

  async play(): Promise<Outcome> {
    const { signal, resignation, cutShort, seatedBots } = this.options;
    const abort = (): void => this.abandon(signal?.reason);
    const resign = (): void => this.step(() => this.referee.resign?.(0));
    const cut = (): void => this.end(CUT_SHORT);
    signal?.addEventListener("abort", abort);
    resignation?.addEventListener("abort", resign);
    cutShort?.addEventListener("abort", cut);
    const played = new Promise<MatchResult>((resolve, reject) => {
      this.settle = { resolve, reject };
      for (const [seat, seatedBot] of seatedBots.entries()) this.seat(seat, seatedBot);
      const { replaySoFar } = this.referee;
      if (replaySoFar) this.options.onReplay?.(replaySoFar.bind(this.referee));
      this.referee.start();
    });
    await Promise.allSettled([played]);

    this.isOver = true;
    signal?.removeEventListener("abort", abort);
    resignation?.removeEventListener("abort", resign);
    cutShort?.removeEventListener("abort", cut);
    const [seats, replay] = await Promise.all([
      Promise.all(this.players.map((player) => player.stop())),
      this.referee.close(),
    ]);
    const result = await played;
    return {
      result,
      replay,
      record: this.record,
      seats: seats.map((seat, at) => withRuling(seat, result.rulings?.[at])),
    };
  }

  now(): number {
    return runningTime.now();
  }

  /** Every event goes through here, so that a late one is ignored and a throw ends only this match. */
  step(action: () => void): void {
    if (this.isOver) return;
    try {
      action();
    } catch (error) {
      this.abandon(error);
    }
  }

  end(result: MatchResult): void {
    this.isOver = true;
    this.settle?.resolve(result);
  }

  private abandon(error: unknown): void {
    this.isOver = true;
    this.settle?.reject(error);
  }

  private seat(seat: number, seatedBot: SeatedBot): void {
    const { options, referee, record } = this;
    const player = new TimedSeat(seat, (events) => this.start(seat, seatedBot, events), {
      hasEmptyMessages: options.game.hasEmptyMessages,
      isUntimed: this.isUntimed,
      step: (action) => this.step(action),
      record(entry) {
        if (record.length < MAX_RECORD_ENTRIES) record.push(entry);
      },
      answer: (text, ms) => referee.receive(seat, text, ms),
      fault: (fault) => referee.fault(seat, fault),
      onMessage: (direction, message) => options.onMessage?.(seat, direction, message),
      onTurn: (round) => options.onTurn?.(seat, round),
      onStderr: (text) => options.onStderr?.(seat, text),
    });
    this.players.push(player);
    if (player.bot.pid !== undefined) options.onSpawn?.(seat, player.bot.pid);
  }

  private start(
    seat: number,
    { launch, settings, options = {}, warm }: SeatedBot,
    events: BotEvents,
  ): RunningBot {
    if ("start" in launch) return launch.start(events);
    const { game, setup } = this.options;
    if ("command" in launch) {
      const told = {
        ...settings,
        seed: settings?.seed ?? setup.seed,
        turnMs: settings?.turnMs ?? setup.turnMs,
        ownRules: game.definition && !game.logic,
        positionFile: setup.from === undefined ? undefined : scratchFile(setup.from, 0o644),
      };
      const variables = { ...settingsToEnvironment(told), ...optionsToEnvironment(options) };
      return warm?.begin(variables, events) ?? new ProcessBot(launch, variables, game.maxFrameBytes, events);
    }
    if (!Object.hasOwn(game.builtIns, launch.builtIn)) {
      throw new InputError(`${game.name} has no built-in bot "${launch.builtIn}"`);
    }
    const player = game.builtIns[launch.builtIn](setup, seat as Seat);
    return typeof player === "function" ? startBuiltIn(player, events) : startStreamPlayer(player, events);
  }
}
