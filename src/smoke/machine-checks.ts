/** The checks that the bot needs nothing of this machine. */
import { realpathSync } from "node:fs";
import { posix } from "node:path";
import { MODEL_FILE } from "../project/model-file.ts";
import { describeWithheld, findWithheld, howToList, type Withheld } from "../project/private-files.ts";
import type { Archive } from "../system/archive.ts";
import { isOutside, posixRelative } from "../system/files.ts";
import type { Advice } from "./advice.ts";
import { type Finding, fail, listSome, pass, skip, warn } from "./check.ts";
import type { Installed } from "./server.ts";
import type { Use, Verb } from "./watch.ts";

/** Every server has these, whatever the zip holds. */
const SYSTEM_FILES = /^\/(proc|sys|dev(?!\/shm\/))\/|^\\\\\.\\nul/i;
const NEEDS: readonly (readonly [Verb, string])[] = [
  ["package", "the Python package"],
  ["library", "the library"],
  ["program", "the program"],
  ["connection", "a connection to"],
  // The count of threads sees only those that live long.
  ["thread", "a second"],
];

/** What the bot did in all its games. */
export interface Evidence {
  readonly bot: Installed;
  readonly archive: Archive;
  readonly advice: Advice;
  /** Or why they cannot be seen. */
  readonly uses: readonly Use[] | string;
  /** The files that changed in the bot's folder. */
  readonly changed: readonly string[];
  /** The private files that were kept out of the zip. */
  readonly withheld: readonly Withheld[];
  /** The packages and libraries that the user says the server has. */
  readonly serverHas: readonly string[];
}

/** A path from `folder`, if it lies inside. A bot may see the folder with its links resolved. */
const within = (folder: string, path: string): string | undefined =>
  [folder, realpathSync(folder)].map((each) => posixRelative(each, path)).find((name) => !isOutside(name));

/** A file in the bot's folder goes by its name in the zip. */
function namesOf(uses: readonly Use[], wanted: Verb, { cwd }: Installed): string[] {
  const paths = new Set(uses.flatMap(([verb, name]) => (verb === wanted ? name : [])));
  return [...paths].filter((path) => !SYSTEM_FILES.test(path)).map((path) => within(cwd, path) ?? path);
}

/** The zip's files and folders. Letter case counts, as it does on the server. */
function heldBy({ names }: Archive): string[] {
  const withFolders = (name: string): string[] =>
    name === "." ? [""] : [name, ...withFolders(posix.dirname(name))];
  return names.flatMap(withFolders);
}

const isTemporary = (name: string, { temporary }: Installed): boolean =>
  isOutside(name) && within(temporary, name) !== undefined;

function checkReads({ bot, archive, advice, uses, withheld }: Evidence): Finding {
  if (typeof uses === "string") return skip(uses);
  const known = new Set([...heldBy(archive), ...namesOf(uses, "write", bot)]);
  const missing = (verb: Verb): string[] =>
    namesOf(uses, verb, bot).filter((name) => !known.has(name) && !isTemporary(name, bot));
  const [read, sought] = [missing("read"), missing("look")];
  const [leftOut] = [...read, ...sought].flatMap((name) => findWithheld(withheld, name) ?? []);
  const mend = leftOut
    ? `The zip leaves out ${describeWithheld(leftOut)}. If that may go to the server, ${howToList(leftOut)}`
    : advice.reads;
  if (read.length > 0) return fail(`the bot reads ${listSome(read)}, which the zip does not hold`, mend);
  // `withModel` looks for one, and plays by the plain rules until a training has made it.
  if (!leftOut && sought.every((name) => posix.basename(name) === MODEL_FILE))
    return pass("none from outside the zip");
  // A bot that does without a left-out book is not the bot that its author tested.
  return (leftOut ? fail : warn)(`the bot looks for ${listSome(sought)}, which the zip does not hold`, mend);
}

function checkWrites({ bot, advice, uses, changed }: Evidence): Finding {
  const written = typeof uses === "string" ? [] : namesOf(uses, "write", bot);
  const outside = written.filter((name) => isOutside(name) && !isTemporary(name, bot));
  if (outside.length > 0) {
    return fail(
      `the bot writes to ${listSome(outside)}, outside its folder`,
      `The server has no such place. ${advice.log}`,
    );
  }
  const names = new Set([
    ...changed,
    ...written.map((name) => (isOutside(name) ? "a temporary file" : name)),
  ]);
  names.delete("");
  if (names.size > 0)
    return warn(listSome([...names]), `The server may let a bot write nowhere. ${advice.log}`);
  return typeof uses === "string" ? skip(`none in its folder; elsewhere, ${uses}`) : pass("none");
}

function checkDependencies({ advice, uses, serverHas }: Evidence): Finding {
  if (typeof uses === "string") return skip(uses);
  const needed = (wanted: Verb): string[] => [
    ...new Set(uses.flatMap(([verb, name]) => (verb === wanted && !serverHas.includes(name) ? name : []))),
  ];
  const needs = NEEDS.flatMap(([verb, noun]) => needed(verb).map((name) => `${noun} ${name}`));
  if (needs.length === 0)
    return pass(serverHas.length > 0 ? `none but ${serverHas.join(", ")}` : "none outside the zip");
  const installed = [...needed("package"), ...needed("library")];
  const mend =
    installed.length > 0
      ? `${advice.packages} If the contest says that its server has it, add: --server-has ${installed.join(",")}`
      : "The server gives a bot one thread, no network and no other program.";
  return fail(`the bot needs ${needs.join(", ")}`, mend);
}

export const MACHINE_CHECKS: Readonly<Record<string, (evidence: Evidence) => Finding>> = {
  "files read": checkReads,
  "files written": checkWrites,
  dependencies: checkDependencies,
};
