import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { InputError } from "../game.ts";
import { readText } from "../runtime/edited-files.ts";
import { writeWhole } from "../system/atomic.ts";
import { KIT_NAME } from "../system/kit.ts";
import { packKit, VENDORED_KIT } from "./kit.ts";

const dependencies = v.optional(v.record(v.string(), v.string()));
const manifestSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ dependencies, devDependencies: dependencies }),
);

function vendoredKitOf(folder: string, file: string): string {
  if (!existsSync(file)) {
    throw new InputError(
      `${folder} has no package.json. Name a project, or leave out --upgrade to make one.`,
    );
  }
  const parsed = v.safeParse(manifestSchema, readText(file));
  if (!parsed.success) throw new InputError(`${file} cannot be read: ${parsed.issues[0].message}`);
  const wanted = { ...parsed.output.devDependencies, ...parsed.output.dependencies }[KIT_NAME];
  const path = String(wanted).replace(/^file:/, "");
  if (VENDORED_KIT.test(path)) return path;
  throw new InputError(
    `${file} does not depend on a copy of ${KIT_NAME} in vendor/, so there is nothing to replace. ` +
      "Name a project that create-miracle-bot made.",
  );
}

/** Replaces a project's copy of the kit and nothing else. Says whether it was another version. */
export async function upgradeProject(folder: string): Promise<boolean> {
  const file = join(folder, "package.json");
  const oldPath = vendoredKitOf(folder, file);
  const kit = await packKit();
  // In this order, package.json names a whole tarball at every moment.
  await writeWhole(join(folder, kit.path), [kit.bytes]);
  if (kit.path === oldPath) return false;
  // Only the name changes: latin1 keeps every other byte as the user saved it.
  const edited = readFileSync(file, "latin1").replaceAll(oldPath, kit.path);
  await writeWhole(file, [Buffer.from(edited, "latin1")]);
  rmSync(join(folder, oldPath), { force: true });
  return true;
}
