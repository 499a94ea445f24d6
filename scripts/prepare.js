// Installs and compiles a clone, as far as that is missing or out of date.
import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const clone = join(import.meta.dirname, "..");
const changedAt = (path) => statSync(join(clone, path), { throwIfNoEntry: false })?.ctimeMs ?? 0;
/** The folder and all in it. A folder changes when it loses a file. */
const treeOf = (folder) => [
  folder,
  ...readdirSync(join(clone, folder), { recursive: true }).map((path) => join(folder, path)),
];

function runInClone(command) {
  const { status } = spawnSync(command, { cwd: clone, shell: true, stdio: ["ignore", 2, 2] });
  if (status === 0) return;
  console.error(
    `error: The kit is not ready, for the reason above. Run npm install in ${clone}, and try again.`,
  );
  process.exit(1);
}

// Inside the clone's own `npm install`, the packages are there but npm has yet to record them.
const isInstalling = ["install", "ci"].includes(process.env.npm_command);
const isBehind = changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json");
if (changedAt("node_modules/typescript") === 0 || (isBehind && !isInstalling)) {
  console.error(`Installing the kit's packages in ${clone}.`);
  // The outer npm hands its own --prefix and --global down through the environment.
  runInClone(
    "npm install --prefix . --no-global --no-save --include=dev --ignore-scripts --no-audit --no-fund",
  );
}

const sources = [
  ...treeOf("src"),
  "scripts/compile.js",
  ...readdirSync(clone).filter((name) => name.endsWith(".json")),
];
if (changedAt("dist/.compiled") < Math.max(...sources.map(changedAt))) {
  runInClone("node scripts/compile.js");
}
