/** The hashes that tie a result to the code that made it. */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { KIT_FOLDER } from "../../system/kit.ts";

export function shortHash(...parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, 12);
}

let kit: string | undefined;

/** Of all the kit's compiled code, since the judger and the built-in bots decide games as the rules do. */
export function kitHash(): string {
  const folder = join(KIT_FOLDER, "dist");
  kit ??= shortHash(
    ...readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".js"))
      .map((name) => name.replaceAll(sep, "/"))
      .sort()
      .map((name) => readFileSync(join(folder, name))),
  );
  return kit;
}
