/**
 * Follows a tutorial as its reader does. Each line of an `sh` block is a command. A block with a path after its
 * language, as in "```ts src/bot.ts", is a whole file to save, or with "diff", lines to change in one. Other blocks are
 * only to look at.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgsStringToArgv } from "string-argv";
import { writeFiles } from "../../src/system/files.ts";
import { miracle, repository, run } from "./commands.ts";
import { linkPackages } from "./projects.ts";

type FileStep = { path: string; text: string; isDiff: boolean };
type Step = { command: string } | FileStep;

const KIT = "/path/to/clone";

export function stepsOf(page: string): Step[] {
  const blocks = readFileSync(join(repository, page), "utf8").matchAll(/^```(\w*) ?(.*)\n([\s\S]*?)^```/gm);
  return [...blocks].flatMap(([, language, label, text]): Step[] => {
    if (label.includes(".")) return [{ path: label, text, isDiff: language === "diff" }];
    const lines = language === "sh" && label === "" ? text.split("\n") : [];
    const commands = lines.map((line) => line.replace(/(^|\s+)# .*/, "")).filter(Boolean);
    return commands.map((command) => ({ command }));
  });
}

/** What a translation must keep: all but the comments. */
export const withoutComments = (steps: Step[]): Step[] =>
  steps.map((step) => ("text" in step ? { ...step, text: step.text.replace(/\/\/ .*/g, "") } : step));

function withDiff(file: string, diff: string): string {
  const [before, after] = [/^\+.*\n|^[- ]/gm, /^-.*\n|^[+ ]/gm].map((marks) => diff.replace(marks, ""));
  const text = readFileSync(file, "utf8");
  if (!text.includes(before)) throw new Error(`${file} does not have these lines:\n${before}`);
  return text.replace(before, () => after);
}

function save({ path, text, isDiff }: FileStep, cwd: string): void {
  writeFiles(cwd, { [path]: isDiff ? withDiff(join(cwd, path), text) : text });
}

async function create(args: string[], cwd: string) {
  const command = join(repository, "dist/cli/create-miracle-bot.js");
  const result = await run(process.execPath, [command, ...args, "--no-install"], { cwd });
  if (result.code === 0) linkPackages(join(cwd, args[0]));
  return result;
}

/** Runs the project's own script, without the time that npm takes to start. */
function runScript([name, ...args]: string[], cwd: string) {
  const { scripts } = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8"));
  if (!scripts[name]) throw new Error(`The project has no script "${name}".`);
  if (args.length > 0 && args[0] !== "--") throw new Error(`npm run ${name} needs -- before its arguments.`);
  const [program, ...words] = [...parseArgsStringToArgv(scripts[name]), ...args.slice(1)];
  if (program === "miracle") return miracle(words, { cwd });
  return run(process.execPath, [join(cwd, "node_modules", program, `${program}.mjs`), ...words], { cwd });
}

function runCommand(command: string, cwd: string) {
  const [program, ...args] = parseArgsStringToArgv(command);
  if (program === "npx" && args[0] === KIT) return create(args.slice(1), cwd);
  if (program === "npm") return runScript(args[0] === "run" ? args.slice(1) : args, cwd);
  return run(program, args, { cwd });
}

/**
 * Takes the steps in `folder`, and returns each command with its exit code and output. `shorten` may change a
 * command that would take too long. It throws at a command that fails, unless `mayFail` expects that.
 */
export async function follow(
  steps: Step[],
  folder: string,
  { shorten = (command: string) => command, mayFail = (_command: string) => false } = {},
) {
  const results = [];
  let cwd = folder;
  for (const step of steps) {
    if ("path" in step) save(step, cwd);
    else if (step.command.startsWith("cd ")) cwd = join(cwd, step.command.slice("cd ".length));
    else {
      const { code, stdout, stderr } = await runCommand(shorten(step.command), cwd);
      if (code !== 0 && !mayFail(step.command))
        throw new Error(`${step.command} failed:\n${stdout}${stderr}`);
      results.push({ command: step.command, code, stdout, stderr });
    }
  }
  return results;
}
