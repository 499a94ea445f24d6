// Compiles the network's kernel from AssemblyScript into a TypeScript file, which is committed, so that a bot needs no
// compiler and no file beside its bundle. With --check it only fails if that file is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import asc from "assemblyscript/asc";

const folder = join(import.meta.dirname, "../src/network/kernel");
const FLAGS = ["-O3", "--noAssert", "--runtime=stub", "--enable=simd", "--importMemory", "--noExportMemory"];

let binary;
const { error } = await asc.main(
  ["assembly/index.ts", `--baseDir=${folder}`, "--outFile=kernel.wasm", ...FLAGS],
  {
    stderr: process.stderr,
    writeFile(_name, bytes) {
      binary = Buffer.from(bytes);
    },
  },
);
if (error) throw error;

const file = join(folder, "binary.ts");
const text = `// Written by \`npm run kernel\` from assembly/.\nexport const BINARY: string =\n  "${binary.toString("base64")}";\n`;
if (!process.argv.includes("--check")) writeFileSync(file, text);
else if (readFileSync(file, "utf8") !== text) throw new Error(`${file} is out of date. Run: npm run kernel`);
