/** Decides which bots play a game in a process that is already running, and checks that the results are the same. */
import { totalmem } from "node:os";
import type { ProcessLaunch } from "../../bots/launch.ts";
import { type MatchOptions, playMatch, type SeatedBot } from "../../judger/match.ts";
import type { Outcome } from "../../judger/outcome.ts";
import { WarmProcess } from "../../judger/warm-process.ts";
import { settingsToEnvironment } from "../../runtime/settings.ts";
import { printable } from "../../system/terminal.ts";

/** Waiting processes may fill a quarter of the memory, at about 100 MB each. */
const MAX_IDLE = Math.floor(totalmem() / 4 / 1e8);
/** After which of its games a bot is checked: early, and from then on at a cost of under 2%. */
const isCheckDue = (games: number): boolean => [4, 16].includes(games) || games % 64 === 0;
/** Every so many games one is played cold, for the later checks to play again. */
const NEW_SAMPLE_GAMES = 512;

export interface NamedBot extends SeatedBot {
  readonly name: string;
  /** Of a kit bot that may be kept warm. Any other always gets a new process. */
  readonly hash?: string;
}

export interface WarmMatch extends Omit<MatchOptions, "seatedBots"> {
  readonly seatedBots: readonly NamedBot[];
}

export interface Checked {
  readonly outcome: Outcome;
  /** A check has failed, so the games that were played before this one cannot be trusted. */
  readonly spoilsEarlier?: true;
}

/** A kit bot with the settings that its processes are started with. */
interface Pool {
  /** Only a cold game tells whether a bot can be kept warm. */
  mode: "unknown" | "warm" | "cold";
  games: number;
  /** A cold game that depends on no clock. Null if the bot does not play it the same way twice. */
  sample?: { readonly match: WarmMatch; readonly outcome: Outcome } | null;
  readonly idle: WarmProcess[];
}

const isSameGame = (one: Outcome, other: Outcome): boolean => Buffer.compare(one.replay, other.replay) === 0;
const hasTimeout = ({ seats }: Outcome): boolean => seats.some(({ fault }) => fault?.kind === "timeout");
const isTimed = ({ hash, settings }: NamedBot): boolean => hash !== undefined && !settings?.nodes;

export class WarmGames {
  private readonly pools = new Map<string, Pool>();
  private readonly told = new Set<string>();
  private readonly tell: (line: string) => void;
  private isClosed = false;

  constructor(tell: (line: string) => void) {
    this.tell = tell;
  }

  async play(match: WarmMatch): Promise<Checked> {
    const pools = [...new Set(this.poolsOf(match))].filter((pool) => pool !== undefined);
    const isCold = pools.some(({ mode, games }) => mode === "unknown" || games % NEW_SAMPLE_GAMES === 0);
    const due = pools.filter(({ mode, games }) => mode === "warm" && isCheckDue(games));
    for (const pool of pools) pool.games++;
    if (isCold) return { outcome: await this.playSample(match) };

    const outcome = await this.playWarm(match);
    for (const pool of due) {
      if (!(await this.passesCheck(pool, match.signal))) {
        return { outcome: await playMatch(match), spoilsEarlier: true };
      }
    }
    return { outcome };
  }

  /** Ends the waiting processes. Those in a game end with it. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(
      [...this.pools.values()].flatMap(({ idle }) => idle.splice(0)).map((one) => one.kill()),
    );
  }

  /** By seat. */
  private poolsOf({ seatedBots, setup }: WarmMatch): (Pool | undefined)[] {
    return seatedBots.map(({ hash, settings = {} }) => {
      if (hash === undefined) return undefined;
      const key = [hash, settings.thinkMs, settings.nodes, setup.turnMs, !!settings.parameters].join();
      const pool = this.pools.get(key) ?? { mode: "unknown", games: 0, idle: [] };
      this.pools.set(key, pool);
      return pool;
    });
  }

  private async playSample(match: WarmMatch): Promise<Outcome> {
    const outcome = await playMatch(match);
    const isRepeatable = !match.seatedBots.some(isTimed) && !hasTimeout(outcome);
    for (const [seat, pool] of this.poolsOf(match).entries()) {
      if (!pool) continue;
      const { notes, fault } = outcome.seats[seat];
      if (pool.mode === "unknown" && notes.some(({ kind }) => kind === "warm")) pool.mode = "warm";
      if (pool.mode === "unknown" && !fault) pool.mode = "cold";
      if (isRepeatable && pool.sample !== null) pool.sample = { match, outcome };
    }
    return outcome;
  }

  private async playWarm(match: WarmMatch): Promise<Outcome> {
    const { seatedBots } = match;
    const pools = this.poolsOf(match);
    const processes = await Promise.all(pools.map((pool, seat) => pool && this.take(pool, match, seat)));
    // Against the clock a warm bot gets more done, so either all are warm or none is.
    const isUnfair = seatedBots.some((bot, seat) => isTimed(bot) && !processes[seat]);
    try {
      if (isUnfair) return await playMatch(match);
      return await playMatch({
        ...match,
        seatedBots: seatedBots.map((bot, seat) => ({ ...bot, warm: processes[seat] })),
      });
    } finally {
      await Promise.all(
        processes.map((one, seat) => one && this.giveBack(pools[seat] as Pool, one, seatedBots[seat])),
      );
    }
  }

  private async take(
    pool: Pool,
    { game, setup, seatedBots }: WarmMatch,
    seat: number,
  ): Promise<WarmProcess | undefined> {
    if (pool.mode !== "warm") return undefined;
    // The latest first, so that a check meets the process that has just played.
    for (let waiting = pool.idle.pop(); waiting; waiting = pool.idle.pop()) {
      if (waiting.isReady) return waiting;
      void waiting.kill();
    }
    const bot = seatedBots[seat];
    const { thinkMs, nodes, parameters } = bot.settings ?? {};
    const variables = settingsToEnvironment({ thinkMs, nodes, parameters, turnMs: setup.turnMs });
    const started = new WarmProcess(bot.launch as ProcessLaunch, variables, game.maxFrameBytes);
    await started.load();
    if (started.isReady) return started;
    this.turnCold(pool, bot, started.objection ?? "did not start as it does for one game");
    return undefined;
  }

  private async giveBack(pool: Pool, used: WarmProcess, bot: NamedBot): Promise<void> {
    if (used.objection) this.turnCold(pool, bot, used.objection);
    const idle = [...this.pools.values()].reduce((count, each) => count + each.idle.length, 0);
    if (used.isReady && pool.mode === "warm" && !this.isClosed && idle < MAX_IDLE) pool.idle.push(used);
    else await used.kill();
  }

  /** Plays the pool's sample again, warm. If that game differs, its bots play cold from now on. */
  private async passesCheck(pool: Pool, signal?: AbortSignal): Promise<boolean> {
    if (!pool.sample || pool.mode !== "warm") return true;
    const match = { ...pool.sample.match, signal };
    const { outcome } = pool.sample;
    const warm = await this.playWarm(match);
    if (isSameGame(warm, outcome) || hasTimeout(warm)) return true;
    if (!isSameGame(await playMatch(match), outcome)) {
      pool.sample = null;
      return true;
    }
    for (const [seat, each] of this.poolsOf(match).entries()) {
      if (each?.mode === "warm")
        this.turnCold(each, match.seatedBots[seat], "was in a game that went another way when warm");
    }
    return false;
  }

  private turnCold(pool: Pool, { name, hash = "" }: NamedBot, reason: string): void {
    pool.mode = "cold";
    for (const waiting of pool.idle.splice(0)) void waiting.kill();
    if (this.told.has(hash)) return;
    this.told.add(hash);
    this.tell(
      `${name} ${printable(reason)}. It now gets a new process for each game, which is slower. See docs/warm-games.md.`,
    );
  }
}
