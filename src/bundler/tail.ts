/**
 * A submission's executable is the launcher, then the bundle, its length and a mark. An ELF file ignores what
 * follows it, so a rebuild only has to replace this tail. assets/launcher.cjs reads it on the server.
 */
const MARK = Buffer.from("miracle-bundle-1");
const LENGTH_BYTES = 4;

export function makeTail(code: string): Buffer {
  const bytes = Buffer.from(code);
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32BE(bytes.length);
  return Buffer.concat([bytes, length, MARK]);
}

/** The bundle at an executable's end, if there is one. */
export function readTail(executable: Buffer): string | undefined {
  const end = executable.length - MARK.length - LENGTH_BYTES;
  if (end < 0 || !executable.subarray(-MARK.length).equals(MARK)) return undefined;
  const start = end - executable.readUInt32BE(end);
  return start < 0 ? undefined : executable.toString("utf8", start, end);
}
