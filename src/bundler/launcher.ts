import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../game.ts";
import { cached } from "./cache.ts";
import { ASSETS, readKitPackage } from "./files.ts";
import { type Deflated, deflateOpenEnded } from "./zip.ts";

/** The majors that are known to run on one thread, each with the oldest minor that the kit's dependencies allow. */
const TESTED_NODES: Readonly<Record<string, number>> = { 20: 19, 22: 12, 24: 0 };

export function checkNodeVersion(version = process.versions.node): void {
  const [major, minor] = version.split(".");
  if (Number(minor) >= TESTED_NODES[major]) return;
  throw new InputError(
    `A submission holds the Node version that builds it, and ${version} is not known to run on one thread. ` +
      "Build with Node 20 (from 20.19), 22 (from 22.12) or 24.",
  );
}

/** The part of the executable that all bots share: Node with assets/launcher.cjs inside. */
export async function loadLauncher(): Promise<Deflated> {
  const script = readFileSync(join(ASSETS, "launcher.cjs"));
  const { dependencies } = readKitPackage();
  const tools = `${dependencies["@yao-pkg/pkg"]} ${dependencies.postject}`;
  const recipe = createHash("sha256").update(script).update(tools).digest("hex").slice(0, 12);
  const name = `launcher-${process.version}-${recipe}`;
  const { bytes, crc } = await cached(name, async () => (await import("./pkg.ts")).packageScript(script));
  // Named by the checksum too, so that it cannot be paired with another build of the same version.
  const deflated = await cached(`${name}-${crc.toString(16)}.deflated`, () => deflateOpenEnded(bytes));
  return { parts: [bytes], crc, stream: [deflated.bytes] };
}
