/** Until the kit is published, each project keeps its own copy, and so installs wherever the kit came from. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Header, Pack, ReadEntry } from "tar";
import { globSync } from "tinyglobby";
import { KIT_FOLDER, KIT_NAME, readKitPackage } from "../system/kit.ts";

export const VENDORED_KIT = /^vendor\/miracle-kit-[0-9a-f]+\.tgz$/;

const MANIFEST = "package.json";

export interface PackedKit {
  /** From the project's folder. It depends on the content, because npm takes a known name for known bytes. */
  readonly path: string;
  readonly bytes: Buffer;
}

/** What the kit ships, by path from its folder. In a checkout this leaves out what running a template made. */
export function listKitFiles(): string[] {
  return globSync(readKitPackage().files, { cwd: KIT_FOLDER, dot: true, followSymbolicLinks: false }).sort();
}

function contentOf(path: string): Buffer {
  if (path !== MANIFEST) return readFileSync(join(KIT_FOLDER, path));
  // npm warns about a tarball's prepare script, and the others are of no use outside a checkout.
  return Buffer.from(`${JSON.stringify({ ...readKitPackage(), scripts: undefined }, null, 2)}\n`);
}

/** Packs the running kit with the files that `npm pack` would take. */
export async function packKit(): Promise<PackedKit> {
  const pack = new Pack({ prefix: "package", gzip: true, portable: true, noMtime: true });
  for (const path of listKitFiles()) {
    // Given a path, tar stalls on pnpm's hard links, and records a mode that differs between systems.
    const content = contentOf(path);
    const header = new Header({ path, type: "File", mode: 0o644, size: content.length });
    pack.add(new ReadEntry(header).end(content));
  }
  const bytes = await pack.end().concat();
  const hash = createHash("sha256").update(bytes).digest("hex").slice(0, 12);
  return { path: `vendor/${KIT_NAME}-${hash}.tgz`, bytes };
}
