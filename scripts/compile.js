// Compiles src/ to dist/. The miracle command is then bundled in place: loading its many small modules one by
// one would take longer than judging a short game.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { buildSync } from "esbuild";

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
  packages: "external",
  sourcemap: true,
  sourcesContent: false,
});
