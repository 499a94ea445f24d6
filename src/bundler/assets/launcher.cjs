// The fixed program that pkg packages. It runs the bundle that follows it in the executable: see tail.ts.
const { fstatSync, openSync, readSync, writeSync } = require("node:fs");
const { dirname, resolve } = require("node:path");
const { compileFunction } = require("node:vm");

const MARK = "miracle-bundle-1";
const LENGTH_BYTES = 4;

// `main` starts this through the loader, which is then what process.execPath names.
const executable = resolve(process.argv0);

function readBundle() {
  const file = openSync(executable, "r");
  const readBefore = (end, length) => {
    const bytes = Buffer.allocUnsafe(length);
    readSync(file, bytes, 0, length, end - length);
    return bytes;
  };
  const { size } = fstatSync(file);
  const trailer = readBefore(size, LENGTH_BYTES + MARK.length);
  if (trailer.toString("latin1", LENGTH_BYTES) !== MARK) {
    throw new Error("The executable has lost its end, which holds the bot. Do not strip it.");
  }
  return readBefore(size - trailer.length, trailer.readUInt32BE()).toString();
}

const [option, value] = process.argv.splice(2);
const code = readBundle();
if (option === "--check") {
  writeSync(1, `The bot starts here, on Node ${process.version}.\n`);
} else {
  process.chdir(dirname(executable));
  if (option === "--require") require("node:module").createRequire(executable)(value);
  const filename = resolve("bot.cjs");
  compileFunction(code, ["require", "__filename"], { filename })(require, filename);
}
