import { isUtf8 } from "node:buffer";

/** The field of a line that holds these bytes. */
export function bytesField(message: Uint8Array): string {
  const bytes = Buffer.from(message.buffer, message.byteOffset, message.length);
  return isUtf8(bytes)
    ? `"raw":${JSON.stringify(bytes.toString())}`
    : `"base64":"${bytes.toString("base64")}"`;
}
