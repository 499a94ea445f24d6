/** Reads a game with trouble from its plain files, which are all that kit 0.1.0 kept. */
import { readFileSync } from "node:fs";
import type { Game } from "../../game.ts";
import { fingerprint, MIND_SUFFIX, type Mind, type MindTurn } from "../../judger/mind.ts";
import { isFile } from "../../system/files.ts";
import { pack, packRows } from "../../system/packed.ts";
import type { GameRecord } from "../play/records.ts";
import { keptStem, type PackedGame } from "./kept-games.ts";

function turnsIn(log = ""): MindTurn[] {
  const turns = log.matchAll(
    /^--- (?:round (\d+)|[a-z ]+), ([\d.]+) ms\n([\s\S]*?)(?=^--- .*, [\d.]+ ms$|(?![\s\S]))/gm,
  );
  return [...turns].map(([, round = -1, ms, text]) => ({ round: Number(round), ms: Number(ms), log: text }));
}

/** A mind file with the names and the logs. */
function mindFromLog(log: string, game: Game, { bots, seed, reason }: GameRecord, replay: Uint8Array): Mind {
  const [, ...logs] = log.split(/^=== bot [01]: .*\n/m);
  return {
    format: "mind",
    version: 1,
    game: game.name,
    replay: fingerprint(replay),
    setup: { seed },
    reason,
    bots: bots.map((name, seat) => ({ name, turns: turnsIn(logs[seat]), notes: [] })),
  };
}

const readIfThere = (file: string): Buffer | undefined => (isFile(file) ? readFileSync(file) : undefined);

/** `path` is the results file's. Undefined if the game was not kept. */
export function readPlainGame(path: string, game: Game, record: GameRecord): PackedGame | undefined {
  const stem = keptStem(path, record);
  const replay = record.troubles && readIfThere(stem + game.replayExtension);
  if (!replay) return undefined;
  const mind =
    readIfThere(stem + game.replayExtension + MIND_SUFFIX) ??
    JSON.stringify(mindFromLog(`${readIfThere(`${stem}.log`) ?? ""}`, game, record, replay));
  return { replay: packRows(replay, game.replayRowBytes), mind: pack(mind) };
}
