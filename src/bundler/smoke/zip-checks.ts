/** The checks that only read the zip. */
import { type Game, type GameData, InputError } from "../../game.ts";
import { submissionKind } from "../../judger/sources.ts";
import type { Archive } from "../archive.ts";
import { bundleProject } from "../bundle.ts";
import { MAX_DATA_BYTES, readProjectData } from "../data-file.ts";
import { MAX_ZIP_BYTES, megabytes } from "../files.ts";
import type { Project } from "../project.ts";
import { readBundle } from "../submission.ts";
import { type Finding, fail, failWith, listSome, pass, warn } from "./check.ts";

const LANGUAGES = { make: "C++ with makefile", python: "Python" };

export function checkLayout(archive: Archive): Finding {
  try {
    return pass(`upload it as "${LANGUAGES[submissionKind(archive)]}"`);
  } catch (error) {
    return failWith(error, "Upload the zip from npm run build as it is, without packing it again.");
  }
}

export function checkSize({ bytes }: Archive): Finding {
  const detail = `${megabytes(bytes.length)} of ${megabytes(MAX_ZIP_BYTES)}`;
  return bytes.length <= MAX_ZIP_BYTES
    ? pass(detail)
    : fail(detail, "Remove or shrink the bot's largest files.");
}

const readData = (archive: Archive, { fileName }: GameData): string =>
  new TextDecoder().decode(archive.read(fileName));

/** `expected` is the text of `--data`, which says what the server's figures are. */
export function checkData(archive: Archive, data: GameData, expected: string | undefined): Finding {
  const { fileName } = data;
  const rebuild = `Mend the project's ${fileName}, or delete it to get the stock one, and build again.`;
  if (!archive.has(fileName)) {
    return fail(`there is no ${fileName} at the root`, "Add it there. npm run build does so by itself.");
  }
  if (archive.read(fileName).length > MAX_DATA_BYTES) return fail(`${fileName} is over 1 MB`, rebuild);
  const text = readData(archive, data);
  try {
    data.check(text, fileName);
  } catch (error) {
    return failWith(error, rebuild);
  }
  const changes = data.changes(text, expected);
  const reference = expected === undefined ? "the stock figures" : "the figures of --data";
  if (changes.length === 0) return pass(`${fileName} has ${reference}`);
  return fail(
    `${fileName} differs from ${reference} in ${listSome(changes)}`,
    `The server plays by its own figures, whatever the zip says. ${rebuild} ` +
      `If the contest has changed them, run npm run smoke -- --data ${fileName}`,
  );
}

async function isBuiltFrom(archive: Archive, project: Project, game: Game): Promise<boolean> {
  const [built, current] = [readBundle(archive), await bundleProject(project)];
  const { data } = game;
  if (data && data.changes(readData(archive, data), readProjectData(project, game)).length > 0) return false;
  const others = Object.entries(current.files).filter(([name]) => name !== data?.fileName);
  return (
    built.code === current.code &&
    others.every(([name, bytes]) => archive.has(name) && archive.read(name).equals(bytes))
  );
}

/** Catches a forgotten build, which would upload yesterday's bot. */
export async function checkFreshness(archive: Archive, project: Project, game: Game): Promise<Finding> {
  const isFresh = await isBuiltFrom(archive, project, game).catch((error) => {
    if (error instanceof InputError) return false;
    throw error;
  });
  return isFresh
    ? pass("the zip holds the project as it is now")
    : warn("the project has changed since this zip was built", "Run npm run build, then test the new zip.");
}
