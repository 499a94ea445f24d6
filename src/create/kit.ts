/** Until the kit is published, each project keeps its own copy, and so installs wherever the kit came from. */
import { createHash } from "node:crypto";
import { create as createTar } from "tar";
import { globSync } from "tinyglobby";
import { KIT_FOLDER, readKitPackage } from "../bundler/files.ts";

export const KIT_NAME = "miracle-kit";
export const VENDORED_KIT = /^vendor\/miracle-kit-[0-9a-f]+\.tgz$/;

export interface PackedKit {
  /** From the project's folder. It depends on the content, because npm takes a known name for known bytes. */
  readonly path: string;
  readonly bytes: Buffer;
}

/** What the kit ships, by path from its folder. In a checkout this leaves out what running a template made. */
export function listKitFiles(): string[] {
  return globSync(readKitPackage().files, { cwd: KIT_FOLDER, dot: true, followSymbolicLinks: false }).sort();
}

/** Packs the running kit as `npm pack` would, but without its scripts being run. */
export async function packKit(): Promise<PackedKit> {
  const options = { cwd: KIT_FOLDER, prefix: "package", gzip: true, portable: true, noMtime: true };
  const bytes = await createTar(options, listKitFiles()).concat();
  const hash = createHash("sha256").update(bytes).digest("hex").slice(0, 12);
  return { path: `vendor/${KIT_NAME}-${hash}.tgz`, bytes };
}
