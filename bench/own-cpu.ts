import { join } from "node:path";

/** Node's flags that make it tell its own CPU time as it ends. */
export const TELL_CPU = ["--require", join(import.meta.dirname, "tell-cpu.cjs")];

export function toldMs(output: string): number {
  const told = /own CPU ([\d.]+)/.exec(output);
  if (!told) throw new Error(`A judger failed:\n${output.slice(-2000)}`);
  return Number(told[1]);
}
