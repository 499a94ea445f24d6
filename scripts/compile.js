// Compiles src/ to dist/. The miracle command is then bundled in place: loading its many small modules one by
// one would take longer than judging a short game.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

/** Small packages that every run loads. */
const INLINED = ["@exodus/bytes", "commander", "cross-spawn", "signal-exit", "string-argv", "valibot"];
const BANNER = `// May hold code of ${INLINED.join(", ")}, whose licences are in those dependencies' packages.
import { createRequire as makeRequire } from "node:module";
const require = makeRequire(import.meta.url);`;

const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const packages = Object.keys({ ...dependencies, ...peerDependencies });

rmSync("dist", { recursive: true, force: true });
const tsc = ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"];
execFileSync(process.execPath, tsc, { stdio: "inherit" });
buildSync({
  entryPoints: ["src/cli/miracle.ts"],
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: packages.filter((name) => !INLINED.includes(name)),
  banner: { js: BANNER },
  sourcemap: true,
  sourcesContent: false,
});
// Last, so that prepare.js never takes a half-made dist/ for a whole one.
writeFileSync("dist/.compiled", "");
