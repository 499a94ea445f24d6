// The smoke test loads this before a bot. It logs what the bot uses of this machine: see smoke/watch.ts.
const childProcess = require("node:child_process");
const fs = require("node:fs");
const { Socket } = require("node:net");
const { resolve } = require("node:path");
const { fileURLToPath } = require("node:url");

const { existsSync, writeSync } = fs;
const log = fs.openSync(process.env.MIRACLE_USES_FILE, "a");
// The judger's own files, such as the one for notes, are named in its variables. argv has the bundle's.
const settings = Object.keys(process.env).filter((name) => name.startsWith("MIRACLE_"));
const judgersFiles = new Set([process.argv[1], ...settings.map((name) => process.env[name])]);
const logged = new Set();

/** Packages try several places for a file, so only what they really read counts. */
function isPackageTrying(verb, path) {
  if (verb !== "look" && (verb !== "read" || existsSync(path))) return false;
  const frames = new Error().stack.split("\n").slice(1);
  const caller = frames.find((frame) => !frame.includes(__filename) && !frame.includes("node:"));
  return /node_modules[\\/](?!miracle-kit)/.test(caller);
}

function record(verb, name) {
  const line = `${JSON.stringify([verb, name])}\n`;
  if (judgersFiles.has(name) || logged.has(line) || isPackageTrying(verb, name)) return;
  logged.add(line);
  writeSync(log, line);
}

function recordFile(verb, target) {
  if (target instanceof URL) record(verb, fileURLToPath(target));
  else if (typeof target === "string" || Buffer.isBuffer(target)) record(verb, resolve(String(target)));
}

function watch(api, name, listener) {
  const original = api[name];
  if (!original) return;
  api[name] = Object.assign(function watched(...args) {
    listener(...args);
    return original.apply(this, args);
  }, original);
}

const { O_WRONLY, O_RDWR } = fs.constants;
const opens = (path, flags) =>
  recordFile(/^([wa]|rs?\+)/.test(flags) || flags & (O_WRONLY | O_RDWR) ? "write" : "read", path);
/** The verb for each argument that is a path. */
const uses =
  (...verbs) =>
  (...args) => {
    for (const [at, verb] of verbs.entries()) recordFile(verb, args[at]);
  };

const CALLS = [
  ["open", opens],
  ["readFile readdir opendir createReadStream", uses("read")],
  ["writeFile appendFile createWriteStream truncate mkdir mkdtemp rm rmdir unlink", uses("write")],
  ["copyFile cp link", uses("read", "write")],
  ["symlink", uses("look", "write")],
  ["rename", uses("write", "write")],
  ["access stat exists", uses("look")],
];
for (const [names, listener] of CALLS) {
  for (const name of names.split(" ")) {
    watch(fs, name, listener);
    watch(fs, `${name}Sync`, listener);
    watch(fs.promises, name, listener);
  }
}
for (const name of ["spawn", "spawnSync", "execFile", "execFileSync", "execSync"])
  watch(childProcess, name, (program) => record("program", String(program)));
watch(globalThis, "fetch", (target) => record("connection", String(target?.url ?? target).split("?")[0]));
watch(Socket.prototype, "connect", (...args) => {
  const [first, second] = args.flat();
  record(
    "connection",
    String(first?.host ?? first?.path ?? (typeof second === "string" ? second : "localhost")),
  );
});
