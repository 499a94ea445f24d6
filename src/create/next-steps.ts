import { relative, resolve } from "node:path";
import { shellWord } from "../system/terminal.ts";
import type { PackageManager } from "./install.ts";

/** The commands that lead from a project's files to a checked zip. */
export function nextSteps(folder: string, manager: PackageManager, isInstalled: boolean): string {
  const isHere = relative(".", folder) === "";
  const path = folder.startsWith("-") ? resolve(folder) : folder;
  const steps = [
    ...(isHere ? [] : [`cd ${shellWord(path)}`]),
    ...(isInstalled ? [] : [`${manager} install`]),
    `${manager} run build`,
    `${manager} run smoke`,
  ];
  return steps.map((step) => `  ${step}`).join("\n");
}
