import type { Command } from "commander";

export function addView(program: Command): void {
  program.command("view");
}
