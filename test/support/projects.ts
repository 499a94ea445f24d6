import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../../src/system/files.ts";
import { repository, scratchFolder } from "./commands.ts";

/** A project's package.json, with these entries in "miracle.files". */
export const listing = (...files) => ({
  "package.json": JSON.stringify({ type: "module", miracle: { game: "miracle", files } }),
});

/** A Miracle project with these files and nothing installed. */
export function projectWith(files) {
  const folder = scratchFolder();
  writeFiles(folder, {
    ...listing(),
    ...files,
  });
  return folder;
}

/** The same with a tsconfig.json and TypeScript installed. */
export function typedProjectWith(files) {
  const tsconfig = { compilerOptions: { strict: true, types: [], lib: ["es5"] }, include: ["src"] };
  const folder = projectWith({ "tsconfig.json": JSON.stringify(tsconfig), ...files });
  symlinkSync(join(repository, "node_modules"), join(folder, "node_modules"), "junction");
  return folder;
}

/** In place of `npm install`, which needs the network. */
export function linkPackages(project: string): void {
  const modules = join(project, "node_modules");
  mkdirSync(modules);
  symlinkSync(repository, join(modules, "miracle-kit"), "junction");
  for (const name of ["typescript", "vitest", "@types"]) {
    symlinkSync(join(repository, "node_modules", name), join(modules, name), "junction");
  }
}
