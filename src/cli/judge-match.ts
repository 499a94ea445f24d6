import { rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../bundler/project.ts";
import { type Game, InputError, type MatchSetup, type Seat } from "../game.ts";
import { isFile } from "../judger/command-line.ts";
import { Echo } from "../judger/echo.ts";
import { installBot, type Outcome, playMatch } from "../judger/index.ts";
import { prepareOutput, writing } from "../judger/output-file.ts";
import { closingLine, seatLog, summarise } from "../judger/summary.ts";
import { isWireLog, WireLog } from "../judger/wire-log.ts";
import { type Lineup, resolveBots } from "./bots.ts";
import type { JudgeFlags } from "./judge.ts";

const MAX_POSITION_BYTES = 2 ** 20;
const RANDOM_SEEDS = 1_000_000;

function readPosition(file: string): { text: string; game?: string } {
  if (!isFile(file)) throw new InputError(`There is no file ${file}. Save a position from the viewer.`);
  if (statSync(file).size > MAX_POSITION_BYTES)
    throw new InputError(`${file} is over 1 MB: it is no position.`);
  const text = readText(file);
  try {
    const { game } = JSON.parse(text);
    return { text, game: typeof game === "string" ? game : undefined };
  } catch {
    throw new InputError(`${file} is not a saved position. Save one from the viewer.`);
  }
}

function checkFlags(game: Game, botCount: number, { solo, until, variant }: JudgeFlags): void {
  if (solo && !game.hasSolo)
    throw new InputError(`${game.name} has no solo play. Name two bots, without --solo.`);
  if (solo && botCount === 2) throw new InputError("--solo takes one bot.");
  if (!solo && botCount === 1) {
    throw new InputError(`Name a second bot, such as: ${Object.keys(game.builtIns).join(", ")}.`);
  }
  if (until !== undefined && !solo) throw new InputError("--until is for --solo.");
  if (variant !== undefined && !game.variants.includes(variant)) {
    const mend = game.variants.length > 0 ? `Use ${game.variants.join(" or ")}.` : "Leave out --variant.";
    throw new InputError(`${game.name} has no variant "${variant}". ${mend}`);
  }
}

/** Sorts by time, and is no other game's name. */
function newReplayFile({ game, bots }: Lineup, seed: number): string {
  const localTime = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
  const stamp = localTime.slice(0, -1).replace(/[-:]/g, "").replace(/[T.]/g, "-");
  const names = bots.map(({ name }) => name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 24));
  return join("replays", `${stamp}-${names.join("-vs-")}-${seed}${game.replayExtension}`);
}

async function play({ game, data, bots }: Lineup, setup: MatchSetup, flags: JudgeFlags): Promise<Outcome> {
  const settings = { thinkMs: flags.thinkMs, nodes: flags.nodes, watched: true };
  const entrants = await Promise.all(
    bots.map(async (bot) => ({ launch: await installBot(bot, { game, data }), settings })),
  );
  const { wireLog: wireFile = "" } = flags;
  const wireLog = wireFile ? writing(wireFile, () => new WireLog(wireFile)) : undefined;
  const echo = new Echo();
  // A good solo bot never loses, so there Ctrl-C ends the game and not the command.
  const stop = new AbortController();
  const resign = (): void => stop.abort();
  if (flags.solo) process.once("SIGINT", resign);
  try {
    const outcome = await playMatch({
      game,
      setup,
      entrants,
      resignation: stop.signal,
      onMessage: wireLog && ((...message) => writing(wireFile, () => wireLog.add(...message))),
      onTurn: (_, round) => echo.round(round),
      onStderr: (seat, text) => echo.stderr(seat, text),
    });
    for (const [seat, { fault, stderrTail }] of outcome.seats.entries())
      echo.finish(seat as Seat, fault && stderrTail);
    return outcome;
  } finally {
    process.off("SIGINT", resign);
    wireLog?.close();
  }
}

/** Saves the replay with what belongs beside it, and returns the logs' paths. */
function save(replayFile: string, outcome: Outcome): string[] {
  writing(replayFile, () => writeFileSync(replayFile, outcome.replay));
  // Nothing goes beside /dev/null.
  if (!isFile(replayFile)) return [];
  return outcome.seats.flatMap((seat, index) => {
    const [file, log] = [`${replayFile}.bot${index}.log`, seatLog(seat)];
    writing(file, () => (log ? writeFileSync(file, log) : rmSync(file, { force: true })));
    return log ? [file] : [];
  });
}

export async function judge(botTexts: readonly string[], flags: JudgeFlags): Promise<void> {
  const position = flags.from === undefined ? undefined : readPosition(flags.from);
  const lineup = await resolveBots(botTexts, { game: flags.game ?? position?.game, data: flags.data });
  const { game, data, dataSource, bots } = lineup;
  checkFlags(game, bots.length, flags);

  const { seed = Math.floor(Math.random() * RANDOM_SEEDS), turnMs, variant, openingTurns, solo } = flags;
  const setup = {
    seed,
    data,
    turnMs,
    variant,
    openingTurns,
    solo,
    soloGoal: flags.until,
    from: position?.text,
  };
  const replay = flags.replay ?? newReplayFile(lineup, seed);
  prepareOutput(replay, "replay", game.isReplay);
  if (flags.wireLog) prepareOutput(flags.wireLog, "wire log", isWireLog);

  const outcome = await play(lineup, setup, flags);
  const names = bots.map(({ name }) => name);
  const tell = flags.json ? console.error : console.log;
  tell(summarise(outcome, names));
  if (flags.json)
    console.log(JSON.stringify({ ...closingLine(outcome), bots: names, seed, data: dataSource, replay }));

  const logs = save(replay, outcome);
  console.error(`Seed ${seed}${dataSource ? `, ${game.data?.fileName}: ${dataSource}` : ""}`);
  console.error(`Saved ${[replay, ...logs].join(", ")}`);
}
