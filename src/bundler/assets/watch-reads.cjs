// The smoke test loads this before a bot. It logs the files that the bot uses: see smoke/reads.ts.
const fs = require("node:fs");
const { relative } = require("node:path");
const { fileURLToPath } = require("node:url");

const { writeSync } = fs;
const log = fs.openSync(process.env.MIRACLE_READS_FILE, "a");
const folder = process.cwd();
// The judger's own files, such as the one for notes, are named in its variables.
const settings = Object.keys(process.env).filter((name) => name.startsWith("MIRACLE_"));
const judgersFiles = new Set(settings.map((name) => process.env[name]));
const logged = new Set();

function watch(api, name, useOf) {
  const original = api[name];
  api[name] = Object.assign(function watched(target, ...rest) {
    const isPath = typeof target === "string" || target instanceof URL || Buffer.isBuffer(target);
    const path = target instanceof URL ? fileURLToPath(target) : isPath && String(target);
    if (path && !judgersFiles.has(path)) {
      const line = `${JSON.stringify([useOf(...rest), relative(folder, path)])}\n`;
      if (!logged.has(line)) writeSync(log, line);
      logged.add(line);
    }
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
