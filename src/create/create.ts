import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type Game, InputError } from "../game.ts";
import { explainWriteFault, writeFiles } from "../system/files.ts";
import { KIT_FOLDER, KIT_NAME } from "../system/kit.ts";
import { removeTree } from "../system/trees.ts";
import { ALLOW_SCRIPTS, PNPM_SETTINGS } from "./install.ts";
import { listKitFiles, packKit } from "./kit.ts";
import { logicFrom } from "./logic.ts";
import type { Template } from "./templates.ts";

/** What a system or an editor leaves in a folder that its owner would call empty. No template has these. */
const LITTER = [".git", ".idea", ".DS_Store", "Thumbs.db", "desktop.ini"];

/** Throws unless a project can be made in `folder` without touching anything. */
export function checkVacant(folder: string): void {
  if (folder.trim() === "") throw new InputError("Name a folder for the project, such as my-bot.");
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory()) throw new InputError(`${folder} is a file. Name a new folder.`);
  const found = contentsOf(folder).find((name) => !LITTER.includes(name));
  if (found === undefined) return;
  throw new InputError(
    `${folder} is not empty (it holds ${found}), so it is left alone. Name a new folder, ` +
      "or add --upgrade to give an existing project this version of the kit.",
  );
}

function contentsOf(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    throw explainWriteFault(error, folder);
  }
}

/** The folder's name, as far as npm allows it. */
function packageName(folder: string): string {
  const words = basename(resolve(folder))
    .toLowerCase()
    .slice(0, 100)
    .match(/[a-z0-9]+/g);
  return words?.join("-") ?? "my-bot";
}

function readTemplate({ name }: Template): Record<string, Buffer> {
  const prefix = `template/${name}/`;
  const paths = listKitFiles().filter((path) => path.startsWith(prefix));
  return Object.fromEntries(
    paths.map((path) => [path.slice(prefix.length), readFileSync(join(KIT_FOLDER, path))]),
  );
}

const toJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

async function projectFiles(folder: string, template: Template, game: Game, logic?: string) {
  const kit = await packKit();
  // Packing drops a file named .gitignore.
  const { _gitignore, ...files } = readTemplate(template);
  const manifest = JSON.parse(String(files["package.json"]));
  manifest.name = packageName(folder);
  manifest.dependencies = { ...manifest.dependencies, [KIT_NAME]: `file:${kit.path}` };
  if (logic !== undefined) manifest.miracle.logic = await logicFrom(folder, logic);
  manifest.allowScripts = ALLOW_SCRIPTS;
  const tsconfig = JSON.parse(String(files["tsconfig.json"]));
  // These lead to the kit's source, which lets the template be checked where it stands.
  delete tsconfig.compilerOptions.paths;
  return {
    ...files,
    ".gitignore": _gitignore,
    "pnpm-workspace.yaml": PNPM_SETTINGS,
    "package.json": toJson(manifest),
    "tsconfig.json": toJson(tsconfig),
    [kit.path]: kit.bytes,
    ...(game.data && { [game.data.fileName]: game.data.stockText }),
  };
}

/** Copies a template into a new or empty folder. If that fails, it can be run again. */
export async function createProject(
  folder: string,
  template: Template,
  game: Game,
  logic?: string,
): Promise<void> {
  const files = await projectFiles(folder, template, game, logic);
  checkVacant(folder);
  try {
    writeFiles(folder, files);
  } catch (error) {
    const written = Object.keys(files).map((path) => join(folder, path.split("/")[0]));
    for (const path of written) if (existsSync(path)) removeTree(path);
    throw error;
  }
}
