/** A file of equal rows deflates to half the size if it is read down its columns. This also runs in the page. */

/** Bytes after the last whole row stay where they are. */
function transposed(bytes: Uint8Array, rows: number, columns: number): Uint8Array {
  const result = new Uint8Array(bytes);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++)
      result[column * rows + row] = bytes[row * columns + column];
  }
  return result;
}

export const byColumns = (bytes: Uint8Array, rowBytes: number): Uint8Array =>
  transposed(bytes, Math.floor(bytes.length / rowBytes), rowBytes);

/** Undoes `pack` of packed.ts, given a way to inflate base64. */
export function unpackWith(inflate: (base64: string) => Uint8Array, packed: string): Uint8Array {
  const [base64, width] = packed.split(":");
  const [bytes, rowBytes] = [inflate(base64), Number(width)];
  return rowBytes ? transposed(bytes, rowBytes, Math.floor(bytes.length / rowBytes)) : bytes;
}
