import { readSome } from "../../../runtime/blocking.ts";
import type { ByteSource } from "./reader.ts";

const STDIN = 0;
const PIPE_BYTES = 2 ** 16;

export function standardInput(): ByteSource {
  const chunk = Buffer.allocUnsafe(PIPE_BYTES);
  return () => chunk.subarray(0, readSome(STDIN, chunk) || process.exit(0));
}
