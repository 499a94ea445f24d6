import type { Command } from "commander";

export function addArena(program: Command): void {
  program.command("arena");
}
