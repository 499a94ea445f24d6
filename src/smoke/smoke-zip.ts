import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { botKindIn } from "../bots/folder.ts";
import { installBot } from "../bots/install.ts";
import { packFolder } from "../bots/pack-folder.ts";
import { chooseGame, type LogicFlags } from "../bots/resolve/choose-game.ts";
import { resolveBot } from "../bots/resolve/resolve.ts";
import { buildSubmission } from "../bundler/build.ts";
import { SUBMISSIONS_FOLDER } from "../bundler/output.ts";
import { tellPacked } from "../bundler/packing-list.ts";
import { readManifest } from "../bundler/submission.ts";
import { type Game, InputError } from "../game.ts";
import { loadProjectGame } from "../games/index.ts";
import { counted } from "../judger/summary.ts";
import { readData } from "../project/data-file.ts";
import type { Manifest } from "../project/manifest.ts";
import type { Withheld } from "../project/private-files.ts";
import { findProject, type Project, readProject } from "../project/project.ts";
import { type Archive, readArchive } from "../system/archive.ts";
import { writeWhole } from "../system/atomic.ts";
import { isFile } from "../system/files.ts";
import { type Check, failWith } from "./check.ts";
import type { Seating } from "./plans.ts";
import { formatCheck, formatVerdict, isFit } from "./report.ts";
import { smoke } from "./smoke.ts";

const NOT_FIT = 1;
const NAME_HASH_LENGTH = 12;

interface TestedZip {
  readonly zip: string;
  /** It has just been built from a project. */
  readonly isFresh: boolean;
  readonly withheld?: readonly Withheld[];
}

export interface SmokeFlags extends LogicFlags {
  readonly project?: string;
  readonly out?: string;
  readonly opponent?: string;
  readonly seats?: number;
  readonly seat?: number;
  readonly game?: string;
  readonly full?: boolean;
  readonly serverHas?: readonly string[];
  readonly json?: boolean;
}

async function* checksOf({ zip, isFresh, withheld }: TestedZip, flags: SmokeFlags): AsyncGenerator<Check> {
  let archive: Archive;
  let manifest: Manifest | undefined;
  try {
    archive = readArchive(zip);
    // Reading a file tests its checksum.
    for (const name of archive.names) archive.read(name);
    manifest = readManifest(archive);
  } catch (error) {
    return yield {
      name: "zip",
      ...failWith(error, "Upload a whole zip file: a RAR or 7z file will not do."),
    };
  }
  if (flags.game && manifest && flags.game !== manifest.game) {
    throw new InputError(`${zip} plays ${manifest.game}. Leave out --game.`);
  }
  const project = projectToBuild(flags.project);
  const chosen = await chooseGame(manifest?.game ?? flags.game, [], project, {
    ...flags,
    isForOneGame: true,
  });
  const { game } = chosen;
  if (flags.data && !game.data) throw new InputError(`${game.name} has no data file. Leave out --data.`);
  const data = game.data && flags.data !== undefined ? readData(flags.data, game.data) : chosen.data;
  yield* smoke(archive, {
    game,
    data,
    isFresh,
    withheld,
    serverHas: flags.serverHas,
    full: flags.full,
    seating: await seatingOf(game, data, flags),
  });
}

async function seatingOf(game: Game, data: string | undefined, flags: SmokeFlags): Promise<Seating> {
  const ownSeats = game.seats ?? 2;
  const { seats = ownSeats, seat, opponent = game.smokeOpponent } = flags;
  const logic = flags.logic || undefined;
  if (seats !== ownSeats && !game.logic)
    throw new InputError(`The game has ${counted(ownSeats, "seat")}. Leave out --seats.`);
  if (seat !== undefined && seat >= seats)
    throw new InputError(`--seat must be below ${seats}, the number of seats.`);
  if (opponent === undefined) return { seats, seat, logic };
  const launch = await installBot(await resolveBot(opponent, game), { game, data });
  return { seats, seat, logic, opponent: { text: opponent, launch } };
}

/** Saves the zip of a C++ or Python bot, so that the user can upload just what was tested. */
async function zipFolder(folder: string, out = "."): Promise<TestedZip> {
  const kind = botKindIn(folder);
  if (!kind) {
    throw new InputError(
      `There is no bot project in ${resolve(folder)}, and no main.py, makefile or CMakeLists.txt. ` +
        "Go to your bot's folder, or name the zip to test.",
    );
  }
  const { bot, list, selection } = packFolder(folder, kind);
  list.checkUnwanted(selection);
  const { name, hash, content } = bot;
  const { files, withheld } = selection;
  tellPacked(
    "Packed",
    files.map((file) => file.name),
    withheld,
  );
  const zip = resolve(out, SUBMISSIONS_FOLDER, `${name}-${hash.slice(0, NAME_HASH_LENGTH)}.zip`);
  await writeWhole(zip, [content]);
  return { zip, isFresh: false, withheld };
}

function projectToBuild(path: string | undefined): Project | undefined {
  if (botKindIn(path ?? ".")) return undefined;
  return path === undefined ? findProject(".") : readProject(path);
}

/** A project is always built. That is quick, and no zip in submissions/ is sure to be the user's latest. */
async function zipToTest(named: string | undefined, flags: SmokeFlags): Promise<TestedZip> {
  if (named !== undefined && isFile(named)) return { zip: resolve(named), isFresh: false };
  if (named !== undefined && !existsSync(named)) {
    throw new InputError(`There is no file ${named}. Name a zip or a folder, or none to test your project.`);
  }
  const project = projectToBuild(named ?? flags.project);
  if (!project) return zipFolder(named ?? flags.project ?? ".", flags.out);
  const game = await loadProjectGame(project, flags.game);
  const { zip, files, withheld } = await buildSubmission(project, game, flags.out && resolve(flags.out));
  tellPacked("Packed for the bot to read", files, withheld);
  return { zip, isFresh: true, withheld };
}

export async function smokeZip(named: string | undefined, flags: SmokeFlags): Promise<void> {
  const tested = await zipToTest(named, flags);
  const { zip } = tested;
  console.error(`Testing ${zip}`);
  const print = flags.json ? console.error : console.log;
  const checks: Check[] = [];
  for await (const check of checksOf(tested, flags)) {
    checks.push(check);
    print(formatCheck(check));
  }
  const ok = isFit(checks);
  console.log(flags.json ? JSON.stringify({ ok, zip, checks }) : `\n${formatVerdict(zip, checks)}`);
  if (!ok) process.exitCode = NOT_FIT;
}
