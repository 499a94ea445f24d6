// The smoke test loads this before a bot. It logs the files that the bot uses: see smoke/reads.ts.
const fs = require("node:fs");
const { relative } = require("node:path");
const { fileURLToPath } = require("node:url");

const { existsSync, writeSync } = fs;
const log = fs.openSync(process.env.MIRACLE_READS_FILE, "a");
const folder = process.cwd();
// The judger's own files, such as the one for notes, are named in its variables. argv has the bundle's.
const settings = Object.keys(process.env).filter((name) => name.startsWith("MIRACLE_"));
const judgersFiles = new Set([process.argv[1], ...settings.map((name) => process.env[name])]);
const seen = new Set();

/** Packages try several places for a file, so only what they really read counts. */
function isPackageTrying(use, path) {
  const frames = new Error().stack.split("\n").slice(1);
  const caller = frames.find((frame) => !frame.includes(__filename) && !frame.includes("node:"));
  const isPackage = /node_modules[\\/](?!miracle-kit)/.test(caller);
  return isPackage && (use === "look" || (use === "read" && !existsSync(path)));
}

function record(use, path) {
  const line = `${JSON.stringify([use, relative(folder, path)])}\n`;
  if (judgersFiles.has(path) || seen.has(line)) return;
  seen.add(line);
  if (!isPackageTrying(use, path)) writeSync(log, line);
}

function watch(api, name, useOf) {
  const original = api[name];
  api[name] = Object.assign(function watched(target, ...rest) {
    if (target instanceof URL) record(useOf(...rest), fileURLToPath(target));
    else if (typeof target === "string" || Buffer.isBuffer(target)) record(useOf(...rest), String(target));
    return original.call(this, target, ...rest);
  }, original);
}

const USES = {
  readFile: () => "read",
  readdir: () => "read",
  opendir: () => "read",
  open: (flags) => (/^[wa]/.test(flags) || flags & fs.constants.O_CREAT ? "write" : "read"),
  writeFile: () => "write",
  appendFile: () => "write",
  mkdir: () => "write",
  access: () => "look",
  stat: () => "look",
};
for (const [name, useOf] of Object.entries(USES)) {
  watch(fs, name, useOf);
  watch(fs, `${name}Sync`, useOf);
  watch(fs.promises, name, useOf);
}
watch(fs, "existsSync", () => "look");
