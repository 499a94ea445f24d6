import type { Command } from "commander";

export function addTune(program: Command): void {
  program.command("tune");
}
