import { lstatSync, lutimesSync, mkdirSync, readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { writing } from "../system/files.ts";
import { removeFolder, scratchFolder } from "../system/processes.ts";
import { copyTree, removeTree } from "../system/trees.ts";
import type { ProcessLaunch } from "./launch.ts";

/** The time of a copied file. A write then changes it, however coarse the disk's clock is. */
const LONG_AGO = new Date("2020-01-01");

/** A text that changes whenever the file or anything in the folder does. */
function stampOf(path: string): string {
  const stats = lstatSync(path);
  const inside = stats.isDirectory() ? readdirSync(path).map((name) => name + stampOf(join(path, name))) : [];
  return `(${stats.ino} ${stats.mode} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs} ${inside})`;
}

function backdate(path: string): void {
  if (lstatSync(path).isDirectory()) for (const name of readdirSync(path)) backdate(join(path, name));
  lutimesSync(path, LONG_AGO, LONG_AGO);
}

/** A copy of an installed bot and a temporary folder, for one game at a time. The original is never run. */
export class CleanFolder {
  private readonly root: string;
  private readonly source: string;
  private readonly copy: string;
  private readonly temporary: string;
  private env?: NodeJS.ProcessEnv;
  /** Of what the copy holds at its top, by name. */
  private readonly stamps = new Map<string, string>();

  /** All the bot's files are in `source`. `parent` is a scratch folder. */
  constructor(source: string, parent: string) {
    this.source = source;
    this.root = scratchFolder(parent);
    this.copy = join(this.root, "bot");
    this.temporary = join(this.root, "tmp");
    writing(this.root, () => {
      for (const folder of [this.copy, this.temporary]) mkdirSync(folder);
      for (const name of readdirSync(this.source)) this.copyIn(name);
    });
  }

  /** The same launch, of the copy. */
  relocate(installed: ProcessLaunch): ProcessLaunch {
    const moved = (text: string): string => text.replace(this.source + sep, () => this.copy + sep);
    const { command, args, dataFile, env = process.env } = installed;
    this.env ??= { ...env, TMPDIR: this.temporary, TEMP: this.temporary, TMP: this.temporary };
    return {
      ...installed,
      command: moved(command),
      args: args.map(moved),
      cwd: this.copy,
      dataFile: dataFile && moved(dataFile),
      env: this.env,
    };
  }

  /** Undoes what a game has done to the files. False if that cannot be, and the folder is of no more use. */
  clean(): boolean {
    try {
      for (const name of readdirSync(this.temporary)) removeTree(join(this.temporary, name));
      // A path such as "../cache" leads here.
      for (const path of readdirSync(this.root).map((name) => join(this.root, name))) {
        if (path !== this.copy && path !== this.temporary) removeTree(path);
      }
      const missing = new Set(this.stamps.keys());
      for (const name of readdirSync(this.copy)) {
        const path = join(this.copy, name);
        if (stampOf(path) === this.stamps.get(name)) missing.delete(name);
        else removeTree(path);
      }
      for (const name of missing) this.copyIn(name);
      return true;
    } catch {
      return false;
    }
  }

  remove(): void {
    removeFolder(this.root);
  }

  private copyIn(name: string): void {
    const path = join(this.copy, name);
    copyTree(join(this.source, name), path);
    backdate(path);
    this.stamps.set(name, stampOf(path));
  }
}
