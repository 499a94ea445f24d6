import { relative, resolve } from "node:path";
import type { PackageManager } from "./install.ts";

/** A path as one word of a command that the user will paste. */
function quote(path: string): string {
  if (/^[\p{L}\p{N}_+./:-]+$/u.test(path)) return path;
  if (process.platform !== "win32") return `'${path.replaceAll("'", "'\\''")}'`;
  // Double quotes suit both cmd and PowerShell, but PowerShell expands $ and ` in them.
  return /[$`]/.test(path) ? `'${path.replaceAll("'", "''")}'` : `"${path}"`;
}

/** The commands that lead from a project's files to a checked zip. */
export function nextSteps(folder: string, manager: PackageManager, isInstalled: boolean): string {
  const isHere = relative(".", folder) === "";
  const path = folder.startsWith("-") ? resolve(folder) : folder;
  const steps = [
    ...(isHere ? [] : [`cd ${quote(path)}`]),
    ...(isInstalled ? [] : [`${manager} install`]),
    `${manager} run build`,
    `${manager} run smoke`,
  ];
  return steps.map((step) => `  ${step}`).join("\n");
}
