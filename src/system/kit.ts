/** Where the running kit's own files are. */
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The name under which a project imports the kit. */
export const KIT_NAME = "miracle-kit";
export const KIT_FOLDER = join(import.meta.dirname, "../..");
/** The running kit's code: dist/, or src/ under a test. */
export const KIT_CODE = dirname(import.meta.dirname);

/** A file in a tool's assets/ folder. The compiler does not copy those to dist/. */
export const assetOf = (tool: string, name: string): string => join(KIT_FOLDER, "src", tool, "assets", name);

interface KitPackage {
  readonly version: string;
  readonly files: readonly string[];
  readonly exports: Readonly<Record<string, string>>;
  readonly dependencies: Readonly<Record<string, string>>;
}

export const readKitPackage = (): KitPackage =>
  JSON.parse(readFileSync(join(KIT_FOLDER, "package.json"), "utf8"));
