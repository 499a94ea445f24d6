import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../../src/system/files.ts";
import { repository, scratchFolder } from "./commands.ts";

/** A src/game.ts with one of the games in examples/, such as `exampleGame("pig", "pig(20)")`. */
export function exampleGame(file: string, expression: string): string {
  const source = readFileSync(join(repository, "examples", `${file}.ts`), "utf8");
  const header = 'import { type Definition, defineGame } from "miracle-kit/game";';
  return `${source.replace(/^import .*definition\.ts";/m, header)}\nexport default defineGame(${expression});\n`;
}

/** A project from a template, with these files in place of its own. `settings` replace those under "miracle". */
export function templateProject(template: string, files = {}, settings = {}): string {
  const folder = join(scratchFolder(), "bot");
  cpSync(join(repository, "template", template), folder, { recursive: true });
  const [manifest, tsconfig] = ["package.json", "tsconfig.json"].map((name) =>
    JSON.parse(readFileSync(join(folder, name), "utf8")),
  );
  delete tsconfig.compilerOptions.paths;
  writeFiles(folder, {
    "package.json": JSON.stringify({ ...manifest, miracle: { ...manifest.miracle, ...settings } }),
    "tsconfig.json": JSON.stringify(tsconfig),
    ...files,
  });
  return folder;
}

/** The saiblo template with another game, and no logic. */
export const ownGame = (source: string, files = {}): string =>
  templateProject("saiblo", { "src/game.ts": source, ...files }, { logic: undefined });

/** Changes a project's file, which must have the old text. */
export function edit(folder: string, name: string, before: string | RegExp, after: string): void {
  const text = readFileSync(join(folder, name), "utf8");
  const edited = text.replace(before, after);
  if (edited === text) throw new Error(`${name} does not have ${before}`);
  writeFileSync(join(folder, name), edited);
}
