/** Offsets in a 64-bit ELF file's header, and in each of its section headers. */
const FILE = { sections: 0x28, sectionBytes: 0x3a, sectionCount: 0x3c };
const SECTION = { type: 0x04, offset: 0x18, size: 0x20, link: 0x28 };
const SYMBOL_TABLE = 2;

/**
 * Fills an executable's symbols for debuggers with zeros, which zip to nothing. They are never loaded, and with
 * them Node 24 would pass 45 MB. `strip` is not on Windows.
 */
export function blankSymbols(elf: Buffer): Buffer {
  const long = (at: number): number => Number(elf.readBigUInt64LE(at));
  const sections = Array.from(
    { length: elf.readUInt16LE(FILE.sectionCount) },
    (_, index) => long(FILE.sections) + index * elf.readUInt16LE(FILE.sectionBytes),
  );
  const tables = sections.filter((at) => elf.readUInt32LE(at + SECTION.type) === SYMBOL_TABLE);
  const names = tables.map((at) => sections[elf.readUInt32LE(at + SECTION.link)]);
  for (const at of [...tables, ...names]) {
    const start = long(at + SECTION.offset);
    elf.fill(0, start, start + long(at + SECTION.size));
  }
  return elf;
}
