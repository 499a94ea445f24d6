import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import * as v from "valibot";
import { InputError } from "../game.ts";
import { DEFAULT_GAME } from "../games/index.ts";
import { readText } from "../runtime/edited-files.ts";
import { writeWhole } from "../system/atomic.ts";
import { KIT_NAME } from "../system/kit.ts";
import { removeFile } from "../system/trees.ts";
import { packKit, VENDORED_KIT } from "./kit.ts";
import { leftOutNotes } from "./left-out.ts";
import { listTemplates } from "./templates.ts";

export interface Upgrade {
  /** Whether the project had another version of the kit. */
  readonly isNew: boolean;
  readonly addedScripts: readonly string[];
  /** What else is new for this project, as lines for the user. */
  readonly notes: readonly string[];
}

const names = v.optional(v.record(v.string(), v.string()));
const manifestSchema = v.object({
  dependencies: names,
  devDependencies: names,
  scripts: names,
  miracle: v.optional(v.object({ game: v.optional(v.string()), learns: v.optional(v.unknown()) })),
});
type Manifest = v.InferOutput<typeof manifestSchema>;

function readManifest(folder: string, file: string): Manifest {
  if (!existsSync(file)) {
    throw new InputError(
      `${folder} has no package.json. Name a project, or leave out --upgrade to make one.`,
    );
  }
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), manifestSchema), readText(file));
  if (!parsed.success) throw new InputError(`${file} cannot be read: ${parsed.issues[0].message}`);
  return parsed.output;
}

function vendoredKitOf({ dependencies, devDependencies }: Manifest, file: string): string {
  const path = String({ ...devDependencies, ...dependencies }[KIT_NAME]).replace(/^file:/, "");
  if (VENDORED_KIT.test(path)) return path;
  throw new InputError(
    `${file} does not depend on a copy of ${KIT_NAME} in vendor/, so there is nothing to replace. ` +
      "Name a project that create-miracle-bot made.",
  );
}

/** What a new project of this game would have. A project with no scripts at all wants none. */
function missingScripts({ scripts = {}, miracle }: Manifest): [string, string][] {
  if (Object.keys(scripts).length === 0) return [];
  const template = listTemplates().find(({ name }) => name === (miracle?.game ?? DEFAULT_GAME));
  return Object.entries(template?.scripts ?? {}).filter(([name]) => !Object.hasOwn(scripts, name));
}

/** The kit once told a bot that learns by its source. Now package.json says so. */
function lacksLearns(folder: string, { miracle }: Manifest): boolean {
  const bot = join(folder, "src/bot.ts");
  if (miracle?.game !== DEFAULT_GAME || miracle.learns !== undefined || !existsSync(bot)) return false;
  return /\bLearningBot\b[^;]*["']miracle-kit["']/.test(readText(bot));
}

/** Puts entries after the last one of the object `key`, with the same line break and indent. */
function withEntries(text: string, key: string, entries: readonly [string, unknown][]): string {
  const start = text.indexOf("{");
  const tree = parseTree(text.slice(start));
  const last = tree && findNodeAtLocation(tree, [key])?.children?.at(-1);
  if (!last) return text;
  const before = text.slice(0, start + last.offset);
  const gap = before.slice(before.trimEnd().length);
  const added = entries.map(([name, value]) => `,${gap}"${name}": ${JSON.stringify(value)}`);
  const end = before.length + last.length;
  return text.slice(0, end) + added.join("") + text.slice(end);
}

/** Replaces a project's copy of the kit, and adds the scripts and settings that it lacks. It changes nothing else. */
export async function upgradeProject(folder: string): Promise<Upgrade> {
  const file = join(folder, "package.json");
  const manifest = readManifest(folder, file);
  const oldPath = vendoredKitOf(manifest, file);
  // latin1 keeps every other byte as the user saved it.
  const text = readFileSync(file, "latin1");
  if (!text.includes(oldPath)) throw new InputError(`npm cannot read ${file}. Save it as UTF-8.`);
  const scripts = missingScripts(manifest);
  const kit = await packKit();
  const learns = lacksLearns(folder, manifest);
  const withScripts = withEntries(text.replaceAll(oldPath, kit.path), "scripts", scripts);
  const edited = withEntries(withScripts, "miracle", learns ? [["learns", true]] : []);
  // In this order, package.json names a whole tarball at every moment.
  await writeWhole(join(folder, kit.path), [kit.bytes]);
  if (edited !== text) await writeWhole(file, [Buffer.from(edited, "latin1")]);
  const isNew = kit.path !== oldPath;
  if (isNew) removeFile(join(folder, oldPath));
  const notes = learns ? ['package.json now says that the bot learns: "miracle": {"learns": true}.'] : [];
  return { isNew, addedScripts: scripts.map(([name]) => name), notes: [...notes, ...leftOutNotes(folder)] };
}
