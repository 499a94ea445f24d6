import type { Command } from "commander";

export function addSmoke(program: Command): void {
  program.command("smoke");
}
