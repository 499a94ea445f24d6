import type { Launch } from "../bots/launch.ts";
import type { Game, MatchSetup, Prompt, Referee, Result, Seat } from "../game.ts";
import { InputError } from "../game.ts";
import { optionsToEnvironment, type Settings, settingsToEnvironment } from "../runtime/settings.ts";
import { scratchFile } from "../system/processes.ts";
import { Journal } from "./journal.ts";
import type { Fault, Outcome, RecordEntry } from "./outcome.ts";
import { ProcessBot } from "./process-bot.ts";
import { type BotEvents, type RunningBot, startBuiltIn } from "./running-bot.ts";

/** Two bots that both fail to start do so at nearly the same time, and the result must not hang on which was first. */
const BOTH_FAIL_MS = 1000;
const MAX_RECORD_ENTRIES = 1_000_000;

/** To a bot, from it, or from it out of turn. */
export type Direction = "to" | "from" | "dropped";

export interface SeatedBot {
  readonly launch: Launch;
  /** `seed` and `turnMs` default to the setup's; the judger sets the files. */
  readonly settings?: Settings;
  /** Values for some of the game's `botOptions`. */
  readonly options?: Readonly<Record<string, string>>;
}

export interface MatchOptions {
  readonly game: Game;
  readonly setup: MatchSetup;
  /** By seat: one in solo play, else two. */
  readonly seatedBots: readonly SeatedBot[];
  /** Kills the bots and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Seat 0 gives up. It is how a solo game with no end is stopped with its score kept. */
  readonly resignation?: AbortSignal;
  readonly onSpawn?: (seat: Seat, pid: number) => void;
  /** Hears every message, and for the last one does so while both bots still run. */
  readonly onMessage?: (seat: Seat, direction: Direction, text: string) => void;
  readonly onTurn?: (seat: Seat, round: number) => void;
  readonly onStderr?: (seat: Seat, text: string) => void;
}

/** Plays one match. Whatever a bot does, this resolves, and by then the bots' processes are gone. */
export async function playMatch(options: MatchOptions): Promise<Outcome> {
  options.signal?.throwIfAborted();
  return new Match(options).play();
}

interface Side {
  readonly seat: Seat;
  readonly bot: RunningBot;
  readonly journal: Journal;
  /** The prompt that the bot has yet to answer. Without one, it is not listened to. */
  awaited?: RecordEntry;
  turnStart: number;
  clock?: NodeJS.Timeout;
  hasAnswered: boolean;
}

class Match {
  private readonly options: MatchOptions;
  private readonly referee: Referee;
  private readonly sides: Side[] = [];
  private readonly record: RecordEntry[] = [];
  /** The seats whose fault the referee has yet to hear of. */
  private readonly unruled: Seat[] = [];
  private isOver = false;
  /** Runs while a forfeit waits on the other bot. */
  private verdictTimer?: NodeJS.Timeout;
  private settle?: { resolve(result: Result): void; reject(error: unknown): void };

  constructor(options: MatchOptions) {
    this.options = options;
    this.referee = options.game.createReferee(options.setup);
  }

  async play(): Promise<Outcome> {
    const { signal, resignation } = this.options;
    const abort = (): void => this.abandon(signal?.reason);
    const resign = (): void => this.step(() => this.forfeit([0], "bot 0 was stopped"));
    signal?.addEventListener("abort", abort);
    resignation?.addEventListener("abort", resign);
    const played = new Promise<Result>((resolve, reject) => {
      this.settle = { resolve, reject };
      for (const [seat, seatedBot] of this.options.seatedBots.entries()) this.seat(seat as Seat, seatedBot);
      for (const prompt of this.referee.start()) this.ask(prompt);
    });
    await Promise.allSettled([played]);

    this.isOver = true;
    signal?.removeEventListener("abort", abort);
    resignation?.removeEventListener("abort", resign);
    clearTimeout(this.verdictTimer);
    const seats = await Promise.all(
      this.sides.map(async ({ clock, journal, bot }) => {
        clearTimeout(clock);
        return journal.report(await bot.stop());
      }),
    );
    return { result: await played, replay: this.referee.replay(), record: this.record, seats };
  }

  private seat(seat: Seat, seatedBot: SeatedBot): void {
    const journal = new Journal();
    const bot = this.start(seat, seatedBot, {
      message: (text) => this.step(() => this.hear(this.sides[seat], text)),
      fault: (fault) => this.step(() => this.fail(this.sides[seat], fault)),
      stderr: (text) => {
        journal.log(text);
        this.options.onStderr?.(seat, text);
      },
    });
    this.sides.push({ seat, bot, journal, turnStart: 0, hasAnswered: false });
    if (bot.pid !== undefined) this.options.onSpawn?.(seat, bot.pid);
  }

  private start(seat: Seat, { launch, settings, options = {} }: SeatedBot, events: BotEvents): RunningBot {
    const { game, setup } = this.options;
    if ("command" in launch) {
      const told = {
        ...settings,
        seed: settings?.seed ?? setup.seed,
        turnMs: settings?.turnMs ?? setup.turnMs,
        positionFile: setup.from === undefined ? undefined : scratchFile(setup.from, 0o644),
      };
      const variables = { ...settingsToEnvironment(told), ...optionsToEnvironment(options) };
      return new ProcessBot(launch, variables, game.maxFrameBytes, events);
    }
    if (!Object.hasOwn(game.builtIns, launch.builtIn)) {
      throw new InputError(`${game.name} has no built-in bot "${launch.builtIn}"`);
    }
    return startBuiltIn(game.builtIns[launch.builtIn](setup, seat), events);
  }

  /** Every event goes through here, so that a late one is ignored and a throw ends only this match. */
  private step(action: () => void): void {
    if (this.isOver) return;
    try {
      action();
    } catch (error) {
      this.abandon(error);
    }
  }

  private abandon(error: unknown): void {
    this.isOver = true;
    this.settle?.reject(error);
  }

  private carryOn(prompts: readonly Prompt[]): void {
    const { result } = this.referee;
    if (result) {
      this.isOver = true;
      this.settle?.resolve(result);
      return;
    }
    for (const prompt of prompts) {
      // A new turn waits for the output that is already on its way, which belongs to the old one.
      if (prompt.turn) setImmediate(() => this.step(() => this.ask(prompt)));
      else this.ask(prompt);
    }
  }

  private ask({ seat, text, turn }: Prompt): void {
    const side = this.sides[seat];
    if (side.journal.fault) return;
    if (turn) this.startTurn(side, turn.round, turn.limitMs);
    side.awaited = { position: seat, time: -1, status: "OK" };
    if (this.record.length < MAX_RECORD_ENTRIES) this.record.push(side.awaited);
    this.options.onMessage?.(seat, "to", text);
    side.bot.send(text);
  }

  private startTurn(side: Side, round: number, limitMs: number): void {
    side.journal.startTurn(round);
    this.options.onTurn?.(side.seat, round);
    side.turnStart = performance.now();
    clearTimeout(side.clock);
    if (!side.bot.isTimed) return;
    const expire = (): void => {
      if (side.clock !== clock || !side.awaited) return;
      const detail = side.bot.explainSilence();
      const message = `ran out of time (the limit is ${limitMs} ms)${detail ? `: ${detail}` : ""}`;
      this.fail(side, { kind: "timeout", status: "TLE", message });
    };
    // If the judger itself was held up, an answer may be waiting: read before ruling.
    const clock = setTimeout(() => setImmediate(() => this.step(expire)), limitMs);
    side.clock = clock;
  }

  private hear(side: Side, text: string): void {
    const { seat, awaited, journal } = side;
    if (journal.fault) return;
    this.options.onMessage?.(seat, awaited ? "from" : "dropped", text);
    if (!awaited) {
      journal.dropped++;
      return;
    }
    awaited.time = journal.turn.ms = elapsedMs(side);
    side.awaited = undefined;
    side.hasAnswered = true;
    if (this.unruled.length > 0) this.ruleOnFaults();
    if (this.isOver) return;
    const { prompts, refusal, foul } = this.referee.receive(seat, text);
    if (refusal !== undefined) journal.refuse(text, refusal);
    if (foul === undefined) this.carryOn(prompts);
    else this.fail(side, { kind: "protocol", status: "OK", message: foul });
  }

  private fail(side: Side, fault: Fault): void {
    const { awaited, journal } = side;
    if (journal.fault) return;
    journal.fault = fault;
    this.unruled.push(side.seat);
    side.awaited = undefined;
    if (awaited) {
      awaited.status = fault.status;
      journal.turn.ms = elapsedMs(side);
    } else if (fault.status !== "OK") {
      this.record.push({ position: side.seat, time: -1, status: fault.status });
    }

    const other: Side | undefined = this.sides[1 - side.seat];
    if (!awaited && other?.awaited && !other.hasAnswered) {
      this.verdictTimer = setTimeout(() => this.step(() => this.ruleOnFaults()), BOTH_FAIL_MS);
    } else {
      this.ruleOnFaults();
    }
  }

  private ruleOnFaults(): void {
    clearTimeout(this.verdictTimer);
    const causes = this.unruled.map((seat) => {
      const { turn, fault } = this.sides[seat].journal;
      return `${turn.round < 0 ? "" : `in round ${turn.round}, `}bot ${seat} ${fault?.message}`;
    });
    this.forfeit(this.unruled.splice(0), causes.join("; "));
  }

  private forfeit(seats: readonly Seat[], reason: string): void {
    this.referee.forfeit(seats, reason);
    this.carryOn([]);
  }
}

function elapsedMs({ turnStart }: Side): number {
  return Math.round((performance.now() - turnStart) * 100) / 100;
}
