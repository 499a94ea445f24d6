/**
 * Gets back the command line that the user typed. npm takes every flag before a "--" as its own setting, and
 * PowerShell can drop the "--" and split a list at its commas. pnpm, Yarn and npx pass a "--" on.
 */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Command, Option } from "commander";
import { InputError } from "../../game.ts";

/** What npm hands on for a flag with no "=value". A value after it becomes a loose word. */
const BARE = "true";
const LIST_FLAG = /<list>|<\w+,\w+>/;
const NUMBER = /^-?\d+$/;

const npmSetting = (name: string): string | undefined =>
  process.env[`npm_config_${name.replaceAll("-", "_")}`];

/** Whether the npm that is running us threw the flag away, which only its log tells. */
function isDroppedByNpm(name: string): boolean {
  const cache = npmSetting("cache");
  const folder = npmSetting("logs-dir") ?? (cache && join(cache, "_logs"));
  const newest = folder && existsSync(folder) && readdirSync(folder).sort().at(-1);
  if (!newest) return false;
  const log = readFileSync(join(folder, newest), "utf8");
  return log.includes(` warn invalid config ${name}=`) && !/^\d+ verbose exit /m.test(log);
}

/** A flag that npm kept, as words for the parser: none if npm did not keep it, null if a part of it is lost. */
function keptByNpm(option: Option): string[] | null {
  const flag = `--${option.name()}`;
  // These two are npm's own flags as well: --only is an old one, and --view is short for --viewer.
  if (flag === "--only" && isDroppedByNpm("only")) return null;
  const viewer = flag === "--view" ? npmSetting("viewer") : undefined;
  if (viewer === "") return [flag];
  if (viewer !== undefined && !["man", "browser"].includes(viewer)) return null;

  if (option.negate) return npmSetting(option.name().replace(/^no-/, "")) === "" ? [flag] : [];
  const value = npmSetting(option.name());
  if (!value) return [];
  if (option.isBoolean()) return value === BARE ? [flag] : null;
  return value === BARE ? null : [`${flag}=${value}`];
}

function flagsKeptByNpm({ options }: Command): string[] {
  const kept = options.map(keptByNpm);
  const lost = options.filter((_, index) => kept[index] === null).map((option) => `--${option.name()}`);
  if (lost.length === 0) return kept.flatMap((words) => words ?? []);
  const start = process.env.npm_command?.startsWith("run")
    ? `npm run ${process.env.npm_lifecycle_event}`
    : "npm create miracle-bot my-bot";
  throw new InputError(
    `npm kept ${lost.join(", ")} for itself, so nothing was run. Put "--" before the flags. ` +
      `PowerShell needs the quotes:\n  ${start} "--" ${lost[0]} ...`,
  );
}

/** Makes `--think-ms 200 400` one list again. */
function joinLists(words: readonly string[], { options }: Command): string[] {
  const listFlags = options.filter(({ flags }) => LIST_FLAG.test(flags)).map(({ long }) => long);
  const joined: string[] = [];
  for (const word of words) {
    const isItem = listFlags.includes(joined.at(-2)) && NUMBER.test(word) && !existsSync(word);
    joined.push(isItem ? `${joined.pop()},${word}` : word);
  }
  return joined;
}

/** The words for `command` to parse. It throws where a flag cannot be put back. */
export function typedWords(command: Command, given: readonly string[]): string[] {
  const words = given.filter((word) => word !== "--");
  const inner = command.commands.find((candidate) => candidate.name() === words[0]);
  if (inner) return [words[0], ...typedWords(inner, words.slice(1))];
  // A flag that reached us comes later, and so wins.
  return [...flagsKeptByNpm(command), ...joinLists(words, command)];
}
