import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writing } from "../bundler/files.ts";
import { InputError, type Seat } from "../game.ts";
import { isFile } from "../judger/command-line.ts";
import { Echo } from "../judger/echo.ts";
import { installBot } from "../judger/install.ts";
import { playMatch } from "../judger/match.ts";
import type { Outcome } from "../judger/outcome.ts";
import { prepareOutput, saveOutput } from "../judger/output-file.ts";
import { closingLine, seatLog, summarise } from "../judger/summary.ts";
import { saveMind } from "../viewer/save-mind.ts";
import type { JudgeFlags } from "./judge.ts";
import { arrange, type Fixture } from "./judge-setup.ts";

const NAME_CHARACTERS = 24;

/** Sorts by time, and is no other game's name. */
function newReplayFile({ game, bots, setup }: Fixture): string {
  const localTime = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
  const stamp = localTime.slice(0, -1).replace(/[-:]/g, "").replace(/[T.]/g, "-");
  const names = bots.map(({ name }) => name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, NAME_CHARACTERS));
  return join("replays", `${stamp}-${names.join("-vs-")}-${setup.seed}${game.replayExtension}`);
}

async function play({ game, data, bots, setup, decks }: Fixture, flags: JudgeFlags): Promise<Outcome> {
  const entrants = await Promise.all(
    bots.map(async (bot, seat) => ({
      launch: await installBot(bot, { game, data }),
      settings: { thinkMs: flags.thinkMs, nodes: flags.nodes, deck: decks?.[seat], watched: true },
    })),
  );
  const wireLog = flags.wireLog
    ? new (await import("../judger/wire-log.ts")).WireLog(flags.wireLog)
    : undefined;
  const echo = new Echo();
  // A good solo bot never loses, so there Ctrl-C ends the game and not the command.
  const stop = new AbortController();
  const resign = (): void => stop.abort();
  if (flags.solo) process.on("SIGINT", resign);
  try {
    const outcome = await playMatch({
      game,
      setup,
      entrants,
      resignation: stop.signal,
      onMessage: wireLog?.add.bind(wireLog),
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

/** Saves the replay with what belongs beside it, and returns the paths of the logs. */
async function save(replayFile: string, { game, setup, bots }: Fixture, outcome: Outcome): Promise<string[]> {
  await saveOutput(replayFile, outcome.replay);
  // Nothing goes beside /dev/null.
  if (!isFile(replayFile)) return [];
  await saveMind(replayFile, { game, setup, outcome, names: bots.map(({ name }) => name) });
  return outcome.seats.flatMap((seat, index) => {
    const [file, log] = [`${replayFile}.bot${index}.log`, seatLog(seat)];
    writing(file, () => (log ? writeFileSync(file, log) : rmSync(file, { force: true })));
    return log ? [file] : [];
  });
}

/** Undefined if nobody asked for a replay and the current folder takes none. */
function placeReplay(fixture: Fixture, flags: JudgeFlags): string | undefined {
  const file = flags.replay ?? newReplayFile(fixture);
  try {
    prepareOutput(file, "replay", fixture.game.isReplay);
    return file;
  } catch (error) {
    if (flags.replay !== undefined || flags.view || !(error instanceof InputError)) throw error;
    console.error(`warning: ${error.message} This game goes unsaved; --replay names another place.`);
    return undefined;
  }
}

export async function judge(botTexts: readonly string[], flags: JudgeFlags): Promise<void> {
  const fixture = await arrange(botTexts, flags);
  const { game, dataSource, setup } = fixture;
  const replay = placeReplay(fixture, flags);
  const outcome = await play(fixture, flags);

  const bots = fixture.bots.map(({ name }) => name);
  try {
    console.error(`Seed ${setup.seed}${game.data ? `; ${game.data.fileName}: ${dataSource}` : ""}`);
    if (replay)
      console.error(`Saved ${[replay, ...(await save(replay, fixture, outcome))].join("\n  and ")}`);
  } finally {
    // A full disk must not cost the result as well.
    (flags.json ? console.error : console.log)(summarise(outcome, bots));
    if (flags.json) {
      console.log(
        JSON.stringify({ ...closingLine(outcome), bots, seed: setup.seed, data: dataSource, replay }),
      );
    }
  }
  if (flags.view && replay) await (await import("./view-replay.ts")).viewReplay(replay);
}
