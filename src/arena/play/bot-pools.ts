/** Gives each bot of a game a clean folder and, if it can play warm, a process that is already running. */
import { totalmem } from "node:os";
import { CleanFolder } from "../../bots/clean-folder.ts";
import type { PlacedCommand } from "../../bots/command-line.ts";
import type { ProcessLaunch } from "../../bots/launch.ts";
import { type MatchOptions, playMatch, type SeatedBot } from "../../judger/match.ts";
import type { Outcome } from "../../judger/outcome.ts";
import { WarmProcess } from "../../judger/warm-process.ts";
import { printable } from "../../system/terminal.ts";

/** Waiting processes may fill a quarter of the memory, at about 100 MB each. */
const MAX_IDLE = Math.floor(totalmem() / 4 / 1e8);

export interface PooledBot extends SeatedBot {
  readonly name: string;
  /** Of a bot whose files were copied to its working folder. */
  readonly hash?: string;
  readonly mayBeWarm: boolean;
}

export interface PooledMatch extends Omit<MatchOptions, "seatedBots"> {
  readonly seatedBots: readonly PooledBot[];
}

/** Where a bot plays one game at a time. */
interface Instance {
  readonly folder: CleanFolder;
  process?: WarmProcess;
}

export class BotPools {
  /** By hash. */
  private readonly idle = new Map<string, Instance[]>();
  private readonly coldBots = new Set<string | undefined>();
  private readonly folder: string;
  private readonly tell: (line: string) => void;
  private isClosed = false;

  /** The copies go below `folder`. `tell` hears why a bot is not kept warm. */
  constructor(folder: string, tell: (line: string) => void) {
    this.folder = folder;
    this.tell = tell;
  }

  async play(match: PooledMatch): Promise<Outcome> {
    for (;;) {
      const outcome = await this.tryToPlay(match);
      if (outcome) return outcome;
    }
  }

  /** Ends the waiting processes. Those in a game end with it. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.idle.values()].flat().map(({ process }) => process?.kill()));
  }

  /** Undefined if a bot turned out to need a process of its own, so that the game does not count. */
  private async tryToPlay(match: PooledMatch): Promise<Outcome | undefined> {
    const bots = match.seatedBots;
    const isWarm = this.warmSeats(bots);
    const instances = bots.map((bot) => this.take(bot));
    try {
      const processes = await Promise.all(
        instances.map((each, seat) => (isWarm[seat] && each ? this.processOf(each, match, seat) : undefined)),
      );
      if (this.turnsCold(bots, processes)) return undefined;
      const seatedBots = bots.map((bot, seat) => ({
        ...bot,
        launch: instances[seat]?.folder.relocate(bot.launch as ProcessLaunch) ?? bot.launch,
        warm: processes[seat],
      }));
      const outcome = await playMatch({ ...match, seatedBots });
      return this.turnsCold(bots, processes) ? undefined : outcome;
    } finally {
      await Promise.all(instances.map((each, seat) => each && this.giveBack(each, bots[seat])));
    }
  }

  private warmSeats(bots: readonly PooledBot[]): boolean[] {
    const isCold = ({ hash }: PooledBot): boolean => this.coldBots.has(hash);
    const isTimed = ({ mayBeWarm, settings }: PooledBot): boolean => mayBeWarm && !settings?.nodes;
    // Against the clock a warm bot gets more done, so either all are warm or none is.
    const isAnyTimedCold = bots.some((bot) => isTimed(bot) && isCold(bot));
    return bots.map((bot) => bot.mayBeWarm && !isCold(bot) && !isAnyTimedCold);
  }

  private take({ hash, launch }: PooledBot): Instance | undefined {
    if (hash === undefined) return undefined;
    // The latest first, whose code is the most compiled.
    return (
      this.idle.get(hash)?.pop() ?? { folder: new CleanFolder((launch as PlacedCommand).cwd, this.folder) }
    );
  }

  private async processOf(instance: Instance, match: PooledMatch, seat: number): Promise<WarmProcess> {
    if (instance.process?.isReady) return instance.process;
    await instance.process?.kill();
    const launch = instance.folder.relocate(match.seatedBots[seat].launch as ProcessLaunch);
    instance.process = await WarmProcess.start(launch, match.game.maxFrameBytes);
    return instance.process;
  }

  private async giveBack(instance: Instance, { hash = "" }: PooledBot): Promise<void> {
    const isClean = !this.isClosed && instance.folder.clean();
    const running = [...this.idle.values()].flat().filter(({ process }) => process).length;
    if (!isClean || this.coldBots.has(hash) || running >= MAX_IDLE) {
      await instance.process?.kill();
      instance.process = undefined;
    }
    if (isClean) this.idle.set(hash, [...(this.idle.get(hash) ?? []), instance]);
    else instance.folder.remove();
  }

  /** Whether some of these processes gave up. Their bots play cold from now on. */
  private turnsCold(bots: readonly PooledBot[], processes: readonly (WarmProcess | undefined)[]): boolean {
    for (const [seat, { hash, name }] of bots.entries()) {
      const reason = processes[seat]?.coldReason;
      if (!reason || this.coldBots.has(hash)) continue;
      this.coldBots.add(hash);
      this.tell(
        `${name} ${printable(reason)}, so it gets a new process for each game. That is only slower: see "Warm games" in docs/arena.md.`,
      );
    }
    return processes.some((each) => each?.coldReason);
  }
}
