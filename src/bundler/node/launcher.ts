import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { cached } from "../../system/cache.ts";
import { assetOf, readKitPackage } from "../../system/kit.ts";
import { append, type Deflated, EMPTY } from "../../system/zip.ts";
import { SERVER_VERSION } from "./node-binary.ts";

/** The layout of the cached launcher. */
const [SIZE_AT, CRC_AT, STREAM_AT] = [0, 4, 8];

/**
 * The part of the executable that all bots share: Node with assets/launcher.cjs inside. It is read from the cache
 * at once, but made only after `wanted` has succeeded, since that takes seconds and perhaps a download.
 */
export async function loadLauncher(wanted: Promise<unknown>): Promise<Deflated> {
  const script = readFileSync(assetOf("bundler", "launcher.cjs"));
  const { dependencies } = readKitPackage();
  const tools = `${dependencies["@yao-pkg/pkg"]} ${dependencies.postject}`;
  const recipe = createHash("sha256").update(script).update(tools).digest("hex").slice(0, 12);
  const kept = await cached(`launcher-v${SERVER_VERSION}-${recipe}.deflated`, async () => {
    await wanted;
    const { packageScript } = await import("./pkg.ts");
    const { size, crc, stream } = await append(EMPTY, await packageScript(script));
    const header = Buffer.alloc(STREAM_AT);
    header.writeUInt32BE(size, SIZE_AT);
    header.writeUInt32BE(crc, CRC_AT);
    return Buffer.concat([header, ...stream]);
  });
  return {
    size: kept.readUInt32BE(SIZE_AT),
    crc: kept.readUInt32BE(CRC_AT),
    stream: [kept.subarray(STREAM_AT)],
  };
}
