import { Command, Option } from "commander";
import { installDependencies, packageManagerOf } from "../create/install.ts";
import { nextSteps } from "../create/next-steps.ts";
import { DEFAULT_TEMPLATE, listTemplates, type Template } from "../create/templates.ts";
import { InputError } from "../game.ts";
import { LOGIC_GAME, loadGame } from "../games/index.ts";
import { printable } from "../system/terminal.ts";
import { run } from "./run.ts";

interface Flags {
  readonly template?: string;
  readonly logic?: string;
  readonly install: boolean;
  readonly upgrade?: boolean;
}

const templates = listTemplates();
const canAsk = process.stdin.isTTY && process.stdout.isTTY;
const questions = () => import("../create/questions.ts");

async function create(given: string | undefined, flags: Flags): Promise<string> {
  if (given === undefined && !canAsk) throw new InputError("Name a folder for the project, such as my-bot.");
  const { checkVacant, createProject } = await import("../create/create.ts");
  const folder = given ?? (await (await questions()).askFolder());
  checkVacant(folder);
  const chosen = flags.template ?? (flags.logic === undefined ? undefined : LOGIC_GAME);
  const name = chosen ?? (canAsk ? await (await questions()).askTemplate(templates) : DEFAULT_TEMPLATE);
  const template = templates.find((candidate) => candidate.name === name) as Template;
  await createProject(folder, template, await loadGame(template.game), flags.logic);
  console.log(`Made ${folder} from the ${name} template.`);
  if (flags.logic !== undefined && template.name === LOGIC_GAME) {
    console.log("Its bot still plays the example game. Its README.md says how to change that.");
  }
  return folder;
}

async function upgrade(folder = "."): Promise<string> {
  const { upgradeProject } = await import("../create/upgrade.ts");
  const { isNew, addedScripts, notes } = await upgradeProject(folder);
  console.log(`${folder} ${isNew ? "now has" : "already has"} this version of the kit.`);
  if (addedScripts.length > 0) console.log(`New scripts in package.json: ${addedScripts.join(", ")}.`);
  for (const note of notes) console.log(printable(note));
  return folder;
}

const program = new Command("create-miracle-bot")
  .description("Make a bot project. It never overwrites a file.")
  .argument("[folder]", "a new or empty folder")
  .addOption(
    new Option("--template <name>", `what to start from (default: ${DEFAULT_TEMPLATE})`)
      .choices(templates.map(({ name }) => name))
      .conflicts("upgrade"),
  )
  .addOption(
    new Option(
      "--logic <logic>",
      "the logic of a Saiblo game: a folder, a .py file or a command line",
    ).conflicts("upgrade"),
  )
  .option("--no-install", "do not install the project's packages")
  .option("--upgrade", "give an existing project this version of the kit, and the scripts that it lacks")
  .addHelpText(
    "after",
    `\nTemplates:\n${templates.map((t) => `  ${t.name.padEnd(12)}${t.description}`).join("\n")}`,
  )
  .showHelpAfterError(
    "With npm create, flags go after --, as in: npm create miracle-bot my-bot -- --template blank",
  )
  .exitOverride()
  .action(async (given: string | undefined, flags: Flags) => {
    const folder = await (flags.upgrade ? upgrade(given) : create(given, flags));
    const manager = packageManagerOf(folder);
    const isInstalled = flags.install && installDependencies(folder, manager);
    if (flags.install && !isInstalled) process.exitCode = 1;
    console.log(`\nNext:\n${nextSteps(folder, manager, isInstalled)}`);
  });

void run(program);
