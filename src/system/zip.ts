import { promisify } from "node:util";
import { constants, crc32, deflateRaw, deflateRawSync, inflateRawSync } from "node:zlib";
import { Zip, type ZipInputFile } from "fflate";

/** A file with its deflate stream left open, so that more can follow without compressing it again. */
export interface Deflated {
  readonly size: number;
  readonly crc: number;
  readonly stream: readonly Uint8Array[];
}

export interface ZipEntry {
  readonly name: string;
  readonly mode?: number;
  /** Plain bytes are stored as they are. */
  readonly content: Deflated | Uint8Array;
}

/** Pieces are compressed side by side. */
const PIECE_BYTES = 2 ** 22;
/** Each stream in flight holds half a megabyte, and a bot may bring thousands of small files. */
const SMALL_FILE_BYTES = 2 ** 17;
const EMPTY_LAST_BLOCK = Uint8Array.of(3, 0);
const STORED = 0;
export const DEFLATE = 8;
const UNIX = 3;
const REGULAR_FILE = 0o100000;
const FILE_MODE = 0o644;
/** A zip keeps local time, so this gives the same bytes in every zone. */
const FIXED_TIME = new Date(2020, 0, 1, 12);

async function deflateOpenEnded(bytes: Uint8Array): Promise<Buffer> {
  const finishFlush = constants.Z_SYNC_FLUSH;
  if (bytes.length <= SMALL_FILE_BYTES) return deflateRawSync(bytes, { finishFlush });
  const pieces = Array.from({ length: Math.ceil(bytes.length / PIECE_BYTES) }, (_, index) =>
    promisify(deflateRaw)(bytes.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES), {
      finishFlush,
      chunkSize: 2 ** 18,
    }),
  );
  return Buffer.concat(await Promise.all(pieces));
}

export const EMPTY: Deflated = { size: 0, crc: 0, stream: [] };

export async function append(start: Deflated, bytes: Uint8Array): Promise<Deflated> {
  return {
    size: start.size + bytes.length,
    crc: crc32(bytes, start.crc),
    stream: [...start.stream, await deflateOpenEnded(bytes)],
  };
}

export const inflate = ({ stream, size }: Deflated): Buffer =>
  inflateRawSync(Buffer.concat([...stream, EMPTY_LAST_BLOCK]), { chunkSize: size + constants.Z_MIN_CHUNK });

export const sizeOf = (parts: readonly Uint8Array[]): number =>
  parts.reduce((sum, part) => sum + part.length, 0);

/** The zip's bytes, in pieces. Equal entries give equal bytes, on any system and at any time. */
export function makeZip(entries: readonly ZipEntry[]): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  for (const { name, mode = FILE_MODE, content } of entries) {
    const isStored = content instanceof Uint8Array;
    const file: ZipInputFile = {
      filename: name,
      size: isStored ? content.length : content.size,
      crc: isStored ? crc32(content) : content.crc,
      compression: isStored ? STORED : DEFLATE,
      mtime: FIXED_TIME,
      os: UNIX,
      attrs: (REGULAR_FILE | mode) << 16,
    };
    zip.add(file);
    const stream = isStored ? [content] : [...content.stream, EMPTY_LAST_BLOCK];
    for (const [index, piece] of stream.entries()) {
      file.ondata?.(null, piece as Uint8Array<ArrayBuffer>, index === stream.length - 1);
    }
  }
  zip.end();
  return pieces;
}

/** A zip of these files, sorted by name and not compressed. */
export function zipFiles(files: Readonly<Record<string, Uint8Array | string>>): Buffer {
  const names = Object.keys(files).sort();
  return Buffer.concat(makeZip(names.map((name) => ({ name, content: Buffer.from(files[name]) }))));
}
