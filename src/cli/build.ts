import { resolve } from "node:path";
import type { Command } from "commander";
import { DEFAULT_GAME, loadProjectGame } from "../games/index.ts";

interface BuildFlags {
  readonly game?: string;
  readonly out?: string;
  readonly label?: string;
  readonly json?: boolean;
}

async function build(path: string, flags: BuildFlags): Promise<void> {
  const { readProject } = await import("../project/project.ts");
  const project = readProject(path);
  const [{ buildSubmission }, { tellPacked }, { megabytes }, game] = await Promise.all([
    import("../bundler/build.ts"),
    import("../bundler/packing-list.ts"),
    import("../system/files.ts"),
    loadProjectGame(project, flags.game),
  ]);
  const out = flags.out && resolve(flags.out);
  const { zip, bytes, files, withheld, node } = await buildSubmission(project, game, out, flags.label);

  tellPacked("Packed for the bot to read", files, withheld);
  if (node !== process.versions.node) {
    console.error(
      `The zip holds Node ${node}, not your ${process.versions.node}. Use no JavaScript newer than that.`,
    );
  }
  console.log(flags.json ? JSON.stringify({ zip, bytes }) : `Built ${zip} (${megabytes(bytes)})`);
  if (!flags.json) console.error('Check it with npm run smoke, then upload it as "C++ with makefile".');
}

export function addBuild(program: Command): void {
  program
    .command("build")
    .description("fill build/ and write a zip to submissions/")
    .argument("[project]", "a project folder, or a .ts or .js file", ".")
    .option("--label <text>", "a name for this version, which the zip keeps and reports show")
    .option("--game <name>", `the game, if no package.json names it (default: ${DEFAULT_GAME})`)
    .option("--out <folder>", "where build/ and submissions/ go (default: the project)")
    .option("--json", "print one line of JSON")
    .action(build);
}
