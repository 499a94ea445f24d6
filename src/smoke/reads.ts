/** Finds the files that a bot uses and its zip does not hold. The assets named watch-reads write the log. */
import { existsSync, readFileSync } from "node:fs";
import { join, posix, resolve, sep } from "node:path";
import type { Archive } from "../system/archive.ts";
import { isOutside } from "../system/files.ts";
import { assetOf } from "../system/kit.ts";
import { scratchFolder } from "../system/processes.ts";
import type { Advice, ZipKind } from "./advice.ts";
import { type Finding, fail, listSome, pass, skip, warn } from "./check.ts";
import type { Installed } from "./server.ts";

/** `look` only asks whether a file is there. */
type Use = "read" | "look" | "write";

/** Every server has these, whatever the zip holds. */
const SYSTEM_FILES = /^\/(proc|dev|sys)\//;

function watchingArguments(kind: ZipKind, args: readonly string[]): readonly string[] {
  if (kind === "kit") return ["--require", assetOf("smoke", "watch-reads.cjs"), ...args];
  if (kind === "make") return args;
  return args.map((word) => (word === "main.py" ? assetOf("smoke", "watch-reads.py") : word));
}

/** The zip's files and folders. Letter case counts, as it does on the server. */
function heldBy({ names }: Archive): Set<string> {
  const withFolders = (name: string): string[] =>
    name === "." ? [""] : [name, ...withFolders(posix.dirname(name))];
  return new Set(names.flatMap(withFolders));
}

function missingFiles(log: string, archive: Archive, folder: string): { use: Use; name: string }[] {
  const known = heldBy(archive);
  // The last line is empty, or was cut when the bot was stopped.
  const lines = readFileSync(log, "utf8").split("\n").slice(0, -1);
  return lines.flatMap((line) => {
    const [use, path]: [Use, string] = JSON.parse(line);
    const inZip = path.replaceAll(sep, "/");
    if (use === "write") known.add(inZip);
    const name = isOutside(inZip) ? resolve(folder, path) : inZip;
    return known.has(inZip) || SYSTEM_FILES.test(name) ? [] : [{ use, name }];
  });
}

/** Returns the same bot with its use of files logged, and the check to make after its games. */
export function watchReads(
  bot: Installed,
  archive: Archive,
  kind: ZipKind,
): { bot: Installed; check: (advice: Advice) => Finding } {
  const log = join(scratchFolder(), "reads.jsonl");
  const check = (advice: Advice): Finding => {
    if (!existsSync(log)) return skip("they cannot be seen in this kind of zip");
    const missing = missingFiles(log, archive, bot.cwd);
    const named = (wanted: Use): string =>
      listSome([...new Set(missing.filter(({ use }) => use === wanted).map(({ name }) => name))]);
    if (named("read"))
      return fail(`the bot reads ${named("read")}, which the zip does not hold`, advice.reads);
    if (named("look"))
      return warn(`the bot looks for ${named("look")}, which the zip does not hold`, advice.reads);
    return pass("none from outside the zip");
  };
  const env = { ...bot.env, MIRACLE_READS_FILE: log };
  return { bot: { ...bot, args: watchingArguments(kind, bot.args), env }, check };
}
