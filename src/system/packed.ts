/** Files as small text that is safe in JSON and in a page: deflated, in base64. */
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { byColumns, unpackWith } from "./columns.ts";

/** Whether a text could have come from here. */
export const PACKED = /^[\w+/=:]*$/;

export const pack = (content: Uint8Array | string): string => deflateRawSync(content).toString("base64");

/** For a file that may be a table, with `rowBytes` in each row. */
export const packRows = (bytes: Uint8Array, rowBytes: number | undefined): string =>
  rowBytes ? `${pack(byColumns(bytes, rowBytes))}:${rowBytes}` : pack(bytes);

export const unpack = (packed: string): Uint8Array =>
  unpackWith((base64) => inflateRawSync(Buffer.from(base64, "base64")), packed);
