/** Files as small text that is safe in JSON and in a page: deflated, in base64. */
import { deflateRawSync, inflateRawSync } from "node:zlib";

export const pack = (content: Uint8Array | string): string => deflateRawSync(content).toString("base64");
export const unpack = (packed: string): Buffer => inflateRawSync(Buffer.from(packed, "base64"));
