import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../src/system/files.ts";
import { repository, run, scratchFolder } from "./support/commands.ts";

const config = join(repository, "biome.jsonc");

test("the linter's rows allow no circle of folders", () => {
  const { overrides } = JSON.parse(readFileSync(config, "utf8").replace(/^ *\/\/.*$/gm, ""));
  const rows = overrides.filter(({ includes }) => includes[0].endsWith("/*.ts"));
  const folders = rows.map(({ includes }) => posix.dirname(includes[0]));
  const upward = rows.flatMap(({ linter }, at) =>
    linter.rules.style.noRestrictedImports.options.patterns[0].group
      .filter((pattern) => pattern.startsWith("!"))
      .map((pattern) => posix.dirname(posix.join(folders[at], pattern.slice(1))))
      .filter((allowed) => folders.indexOf(allowed) >= at),
  );
  expect(rows.length).toBeGreaterThan(20);
  expect(upward).toEqual([]);
});

test("the linter refuses an upward import in every folder, a new one too, and a circle of types", async () => {
  const cwd = scratchFolder();
  const folders = readdirSync(join(repository, "src"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => posix.dirname(`src/${name.replaceAll("\\", "/")}`))
    .filter((folder) => !["src", "src/cli", "src/network/kernel/assembly"].includes(folder));
  const upward = [...new Set([...folders, "src/new"])].map((folder) => [
    `${folder}/up.ts`,
    `export * from "${posix.relative(folder, "src/cli/run.ts")}";`,
  ]);
  cpSync(config, join(cwd, "biome.jsonc"));
  writeFiles(cwd, {
    ...Object.fromEntries(upward),
    ".gitignore": "node_modules",
    "src/cli/a.ts": 'import type { B } from "./b.ts"; export type A = B[];',
    "src/cli/b.ts": 'import type { A } from "./a.ts"; export type B = A[];',
  });
  const biome = join(repository, "node_modules/@biomejs/biome/bin/biome");
  const flags = ["lint", "--reporter=github", "--max-diagnostics=none"];
  const { stdout } = await run(process.execPath, [biome, ...flags], { cwd });
  const refused = [...stdout.matchAll(/(?:noRestrictedImports|noImportCycles),file=.*?(src[^,]+)/g)];
  expect(refused.map(([, file]) => file.replaceAll("\\", "/")).sort()).toEqual(
    [...upward.map(([file]) => file), "src/cli/a.ts", "src/cli/b.ts"].sort(),
  );
});
