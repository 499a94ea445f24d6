/** What a bot or a logic can see besides the files that its hash covers. */
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { openArchive } from "../../system/archive.ts";
import { isFile, look } from "../../system/files.ts";
import { printable } from "../../system/terminal.ts";
import {
  isUserPath,
  moduleSearchIn,
  outsideCallIn,
  userPathIn,
  userPathInBuild,
  variablesIn,
  wayUpIn,
} from "../code-scan.ts";
import { PYTHON_NAME } from "../command-files.ts";
import { commandLineOf, launchCommand, PYTHON } from "../command-line.ts";
import { logicEnvironment, minimalEnvironment, withoutQueuePassword } from "../environment.ts";
import { type FrozenBot, NODE_ENTRY, type ResolvedBots } from "../frozen.ts";
import { ownParts } from "./bundle-parts.ts";
import { describePython, importedFiles } from "./python-packages.ts";

const BUILD_FILE = /(makefile|CMakeLists\.txt)$/i;
const CODE = /\.([cm]?[jt]s|c|cc|cpp|cxx|h|hpp|rs|go)$/i;
const SETTINGS = /\.(json|txt|ini|cfg|conf|toml|ya?ml)$/i;
const MAX_SETTINGS_BYTES = 2 ** 16;
const MAX_PROGRAM_BYTES = 2 ** 26;
/** The kit reads these inside a bot. */
const KIT_VARIABLE = /^MIRACLE_/;
/** Interpreters and their libraries read these, with no word in the program. */
const RUNTIME_VARIABLE =
  /^(NODE_OPTIONS$|NODE_PATH$|PYTHON|LD_|DYLD_|OMP_|MKL_|OPENBLAS_|CUDA_|LANG$|LC_ALL$|TZ$)/;

export interface OutsideInputs {
  readonly name: string;
  /** The environment variables that it reads, with null for one that is not set. */
  readonly variables: Readonly<Record<string, string | null>>;
  /** Its code does not say which it reads, so `variables` has all of the user's. */
  readonly readsAny: boolean;
  /** What runs it on this machine: the interpreter, its packages and its variables. */
  readonly runtime: string;
  /** Why it may see still more. It follows the name. */
  readonly unknown?: string;
}

interface Texts {
  readonly code: readonly string[];
  readonly settings: readonly string[];
  readonly builds?: readonly string[];
}

const withoutKit = (bundle: string): string =>
  ownParts(bundle)
    .map(({ code }) => code)
    .join("");

function zippedTexts({ content, name, kind }: FrozenBot): Texts {
  const { names, read } = openArchive(content, name);
  const textOf = (file: string): string =>
    kind === "node" && file === NODE_ENTRY ? withoutKit(read(file).toString()) : read(file).toString();
  const python = new Map(names.filter((file) => file.endsWith(".py")).map((file) => [file, textOf(file)]));
  const runsPython = names.some((file) => BUILD_FILE.test(file) && /python|\.py\b/.test(textOf(file)));
  const usedPython = runsPython ? [...python.keys()] : importedFiles(python);
  return {
    code: [...names.filter((file) => CODE.test(file)), ...usedPython].map(textOf),
    builds: names.filter((file) => BUILD_FILE.test(file)).map(textOf),
    settings: names
      .filter((file) => SETTINGS.test(file) && read(file).length <= MAX_SETTINGS_BYTES)
      .map(textOf),
  };
}

function textsInPlace(bot: FrozenBot): Texts {
  const { sources, stamps } = commandLineOf(bot);
  const read = (files: readonly string[], maxBytes: number): string[] =>
    files
      .filter((file) => isFile(file) && (look(file)?.size ?? 0) <= maxBytes)
      .map((file) => readFileSync(file, "utf8"));
  const settings = Object.keys(stamps).filter((file) => SETTINGS.test(file));
  return { code: read(sources, MAX_PROGRAM_BYTES), settings: read(settings, MAX_SETTINGS_BYTES) };
}

function pythonOf(bot: FrozenBot): string | undefined {
  if (bot.kind !== "command") return bot.kind === "python" ? PYTHON : undefined;
  const { command } = launchCommand(bot);
  return PYTHON_NAME.test(basename(command)) ? command : undefined;
}

function first<Found>(
  texts: readonly string[],
  find: (text: string) => Found | undefined,
): Found | undefined {
  return texts.map(find).find((found) => found !== undefined);
}

/** `env` is what it will be started with. */
function inputsOf(bot: FrozenBot, env: NodeJS.ProcessEnv): OutsideInputs {
  const { name, kind } = bot;
  const isInPlace = kind === "command";
  const { code, settings, builds = [] } = isInPlace ? textsInPlace(bot) : zippedTexts(bot);
  const named = code.map(variablesIn);
  const readsAny = named.includes(undefined);
  const own = named.flatMap((names) => names ?? []);
  const names = [...own, ...Object.keys(env).filter((each) => readsAny || KIT_VARIABLE.test(each))].sort();

  const python = bot.hasUnknownFiles ? undefined : pythonOf(bot);
  const interpreter = python ? describePython(python, code, env) : process.version;
  const folders = isInPlace ? commandLineOf(bot).folders : [];
  const scripts = isInPlace ? code.filter((text) => !text.includes("\0")) : [];
  const pathVariable = own.find((each) => isUserPath(env[each] ?? "", folders));
  const sign =
    first([...code, ...settings], (text) => userPathIn(text, folders)) ??
    first(builds, userPathInBuild) ??
    first(code, outsideCallIn) ??
    first(scripts, wayUpIn) ??
    first(scripts, moduleSearchIn) ??
    (pathVariable && `the path in ${pathVariable}`) ??
    (interpreter === undefined ? python : undefined);
  const unknown = bot.hasUnknownFiles
    ? "is a command line whose files cannot all be known (those of a folder or a zip can)"
    : sign && `may read more than its own files (it uses ${printable(sign.slice(0, 80))})`;
  return {
    name,
    variables: Object.fromEntries(names.map((each) => [each, env[each] ?? null])),
    readsAny,
    runtime: JSON.stringify([
      interpreter,
      Object.entries(env)
        .filter(([each]) => RUNTIME_VARIABLE.test(each))
        .sort(),
    ]),
    unknown,
  };
}

/** For each bot that is a program, and then for the logic. */
export function findOutsideInputs({ bots, logic }: Pick<ResolvedBots, "bots" | "logic">): OutsideInputs[] {
  const usual = logic ? logicEnvironment() : withoutQueuePassword(process.env);
  const programs = bots.filter(({ kind }) => kind !== "built-in");
  const inputs = programs.map((bot) => {
    const isSubmission = bot.isZip || (bot.kind !== "node" && bot.kind !== "command");
    const found = inputsOf(bot, isSubmission ? minimalEnvironment() : usual);
    // What a submission gets only finds programs and folders, and is all that it can name.
    return isSubmission ? { ...found, variables: {}, readsAny: false } : found;
  });
  return logic ? [...inputs, inputsOf({ ...logic, name: "the logic" }, usual)] : inputs;
}
