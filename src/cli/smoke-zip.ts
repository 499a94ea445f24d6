import { resolve } from "node:path";
import { type Archive, readArchive } from "../bundler/archive.ts";
import { readData } from "../bundler/data-file.ts";
import type { Manifest } from "../bundler/manifest.ts";
import { newestSubmission } from "../bundler/output.ts";
import { findProject } from "../bundler/project.ts";
import { type Check, failWith } from "../bundler/smoke/check.ts";
import { formatCheck, formatVerdict, isFit } from "../bundler/smoke/report.ts";
import { smoke } from "../bundler/smoke/smoke.ts";
import { readManifest } from "../bundler/submission.ts";
import { InputError } from "../game.ts";
import { isFile } from "../judger/command-line.ts";
import { loadGame } from "./games.ts";
import type { SmokeFlags } from "./smoke.ts";

const NOT_FIT = 1;

async function* checksOf(zip: string, isNamed: boolean, flags: SmokeFlags): AsyncGenerator<Check> {
  let archive: Archive;
  let manifest: Manifest | undefined;
  try {
    archive = readArchive(zip);
    // Reading a file tests its checksum.
    for (const name of archive.names) archive.read(name);
    manifest = readManifest(archive);
  } catch (error) {
    return yield { name: "zip", ...failWith(error, "Run npm run build, and upload its zip as it is.") };
  }
  if (flags.game && manifest && flags.game !== manifest.game) {
    throw new InputError(`${zip} plays ${manifest.game}. Leave out --game.`);
  }
  const project = findProject(".");
  const game = await loadGame(manifest?.game ?? flags.game ?? project?.game);
  if (flags.data && !game.data) throw new InputError(`${game.name} has no data file. Leave out --data.`);
  const data = game.data && flags.data !== undefined ? readData(flags.data, game.data) : undefined;
  yield* smoke(archive, {
    game,
    data,
    project: isNamed || !manifest ? undefined : project,
    full: flags.full,
  });
}

export async function smokeZip(named: string | undefined, flags: SmokeFlags): Promise<void> {
  const found = named ?? newestSubmission(findProject(".")?.folder ?? ".");
  if (found === undefined) throw new InputError("There is no zip in submissions/. Run npm run build first.");
  if (!isFile(found))
    throw new InputError(`There is no file ${found}. Name a zip, or none to test the newest.`);
  const zip = resolve(found);

  console.error(`Testing ${zip}`);
  const print = flags.json ? console.error : console.log;
  const checks: Check[] = [];
  for await (const check of checksOf(zip, named !== undefined, flags)) {
    checks.push(check);
    print(formatCheck(check));
  }
  const ok = isFit(checks);
  console.log(flags.json ? JSON.stringify({ ok, zip, checks }) : `\n${formatVerdict(zip, checks)}`);
  if (!ok) process.exitCode = NOT_FIT;
}
