/** Tells the files that must not leave this machine, unless the user lists them. */
import { join } from "node:path";
import { look, readHead } from "../system/files.ts";
import { printable } from "../system/terminal.ts";
import type { IsIgnored } from "./gitignore.ts";

export type Privacy = "ignored" | "backup" | "key" | "output";

/** A file, or a folder with a slash at its end, that stays out. */
export interface Withheld {
  readonly name: string;
  readonly why: Privacy;
}

const REASONS: Readonly<Record<Privacy, string>> = {
  ignored: "git ignores it",
  backup: "it is a backup",
  key: "it looks like a private key",
  output: "games leave such files",
};

const BACKUP =
  /~\d*~?$|(^|\/)(#[^/]*#|~\$[^/]*)$|\.(bak|backup|orig|rej|sw[op])$|\.\w+\.(old|save|tmp)$|___jb_\w+___$/i;
const KEY_NAME = /(^|\/)id_(rsa|dsa|ecdsa|ed25519)(_sk)?$|\.(pem|key|ppk|p12|pfx|jks|keystore|env)$/i;
/** In a file of its own, or in a string of JSON or code. */
const KEY_TEXT =
  /-{4,5} ?BEGIN [A-Z\d ]*PRIVATE KEY( BLOCK)? ?-{4,5}(\r|\n|\\[rn])|PuTTY-User-Key-File-\d|AGE-SECRET-KEY-1/;
const KEY_WITHIN_BYTES = 16_384;

/** Without its zeros, UTF-16 reads as ASCII. */
const holdsKey = (path: string): boolean =>
  KEY_TEXT.test(readHead(path, KEY_WITHIN_BYTES).toString("latin1").replaceAll("\0", ""));

/** Undefined unless the file or folder `name` in `folder` is private. */
export function withhold(folder: string, name: string, isIgnored: IsIgnored): Withheld | undefined {
  const path = join(folder, name);
  const stats = name ? look(path) : undefined;
  if (!stats) return undefined;
  const shown = stats.isDirectory() ? `${name}/` : name;
  if (BACKUP.test(name)) return { name: shown, why: "backup" };
  if (isIgnored(shown)) return { name: shown, why: "ignored" };
  return stats.isFile() && (KEY_NAME.test(name) || holdsKey(path)) ? { name, why: "key" } : undefined;
}

export const describeWithheld = ({ name, why }: Withheld): string => `${name} (${REASONS[why]})`;

/** The entry of `withheld` that keeps the file `name` out. */
export const findWithheld = (withheld: readonly Withheld[], name: string): Withheld | undefined =>
  withheld.find((each) => `${name}/`.startsWith(each.name.replace(/\/?$/, "/")));

export const howToList = ({ name }: Withheld): string =>
  `list it in package.json: "miracle": {"files": [${JSON.stringify(name.replace(/\/$/, ""))}]}`;

const told = new Set<string>();

/** Says, once, that a bot has to do without these files. Nothing needs a backup. */
export function tellWithheld(program: string, withheld: readonly Withheld[]): void {
  const needed = withheld.filter(({ why }) => why !== "backup");
  const names = needed.map(describeWithheld).join(", ");
  if (needed.length === 0 || told.has(names)) return;
  told.add(names);
  console.error(printable(`Left out of ${program}: ${names}. If it needs one, ${howToList(needed[0])}`));
}
