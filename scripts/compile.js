// Compiles what bots import to dist/, file by file, and bundles the two commands into dist/cli. They are CommonJS in a
// few large files, since loading many small ES modules would take longer than judging a short game.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { build } from "rolldown";

/** Small packages that every run loads, and those that exist only as ES modules. */
const INLINED = [
  ...["@exodus/bytes", "commander", "cross-spawn", "signal-exit", "string-argv", "valibot", "which"],
  ...["@clack/prompts", "chokidar", "devalue", "env-paths", "js-tokens", "p-limit"],
];
const BANNER = `// May hold code of ${INLINED.join(", ")} and what they use, whose licences are in those packages.`;

const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const external = Object.keys({ ...dependencies, ...peerDependencies })
  .filter((name) => !INLINED.includes(name))
  .map((name) => new RegExp(`^${name}(/|$)`));

await rm("dist", { recursive: true, force: true });
const tsc = ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"];
execFileSync(process.execPath, tsc, { stdio: "inherit" });
for (const command of ["miracle", "create-miracle-bot"]) {
  await build({
    input: `src/cli/${command}.ts`,
    platform: "node",
    external,
    checks: { ineffectiveDynamicImport: false },
    output: {
      dir: "dist/cli",
      format: "cjs",
      strict: true,
      chunkFileNames: `${command}.[name].js`,
      banner: BANNER,
      comments: false,
      codeSplitting: {
        groups: [
          { name: "start", tags: ["$initial"], priority: 1 },
          { name: "match", test: /src.(judger.(judge|match-plan|summary)|bots.resolve.resolve)\.ts$/ },
        ],
      },
    },
  });
}
writeFileSync("dist/cli/package.json", '{ "type": "commonjs" }\n');
// Last, so that prepare.js never takes a half-made dist/ for a whole one.
writeFileSync("dist/.compiled", "");
