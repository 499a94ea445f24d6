/** Reads a program's text, in any language, for signs of what it may take from outside its own files. */
import { existsSync } from "node:fs";
import { isBuiltin } from "node:module";
import { resolve } from "node:path";
import { isOutside, posixRelative } from "../system/files.ts";

/** `process.env.NAME`, `environ["NAME"]`, `getenv("NAME")` and their like. */
const NAMED_VARIABLE =
  /\b(?:env\??\.(\w+)\b(?!\s*\()|(?:env|environ(?:\.get)?|getenv)\s*[[(]\s*["'`](\w+)["'`]\s*[\]),])/g;
const ANY_VARIABLE = /\b(env|environb?|envp|\w*getenv\w*|expandvars)\b|GetEnvironment/;

/** In quotes, as a value in a settings file, or among the strings of a compiled program. */
const FULL_PATH =
  /(?:["'`\0]|^[\w .-]*[=:] *)(?:file:\/\/)?((?:~?\/|[a-z]:[\\/]+)[\p{L}\p{N}_.][^"'`\0\r\n]{0,1000})/gimu;
/** In a makefile or CMakeLists.txt a path needs no quotes, and may follow a flag such as -I. */
const BARE_PATH = /(?:[\s=(,"']|\s-[A-Za-z]+)((?:~?\/|[a-z]:[\\/])[\p{L}\p{N}_.][^\s"'()]*)/giu;
/** A comment, or where a command sends its output. */
const NO_INPUT = /#.*|>+\s*("[^"]*"|'[^']*'|\S+)/g;
const SYSTEM_PATH = /^\/(usr|lib\w*|s?bin|etc|proc|dev|sys)\b/;
/** Machine code holds "~/" by chance. */
const NOT_TEXT = /[\p{Cc}\uFFFD]/u;
/** Calls that find the user's folders, start other programs, or use the network. */
const REACHES_OUT =
  /\b(homedir|tmpdir|userInfo|expanduser|gettempdir|Path\.home|os\.system|popen|(?<![.\w])fetch)\)?\(|child_process|\b(subprocess|urllib|WebSocket)\b|\bimport (socket|requests)\b|sys\/socket\.h|\bimport_(node_)?(net|https?)\d*\b|["'](node:)?(net|https?)["']\)/;
/** What only matters where a program runs among the user's other files: a path that leads up. */
const LEADS_UP =
  /["'`\s/\\]\.\.["'`/\\]|\.parents\b|\.parent\.parent|dirname\((os\.)?(path\.)?dirname|\bpardir\b/;
const FINDS_MODULES = /sys\.path|PYTHONPATH|\b(importlib|__import__)\b/;
const NODE_IMPORT = /\b(?:require\(|import\(|import |from )\s*["']([^."'][^"']*)["']/g;

/** The environment variables that a text reads by name. Undefined if it may read others too. */
export function variablesIn(text: string): string[] | undefined {
  if (ANY_VARIABLE.test(text.replace(/^#!.*/, "").replace(NAMED_VARIABLE, ""))) return undefined;
  return [...text.matchAll(NAMED_VARIABLE)].map(([, property, key]) => property ?? key);
}

/** Whether this is a full path into the user's files on this machine, but not into one of the `known` folders. */
export function isUserPath(path: string, known: readonly string[]): boolean {
  const [top] = /^(~|\/[^/]+|[a-z]:)(?=[\\/]|$)/i.exec(path) ?? [];
  if (!top || SYSTEM_PATH.test(path)) return false;
  if (top === "~") return !NOT_TEXT.test(path);
  return existsSync(top) && known.every((each) => isOutside(posixRelative(each, resolve(path))));
}

export const userPathIn = (text: string, known: readonly string[]): string | undefined =>
  Array.from(text.matchAll(FULL_PATH), ([, path]) => path).find((path) => isUserPath(path, known));

/** The first of the user's folders that a build takes headers or libraries from. */
export const userPathInBuild = (text: string): string | undefined =>
  Array.from(text.replace(NO_INPUT, "").matchAll(BARE_PATH), ([, path]) => path).find((path) =>
    isUserPath(path, []),
  );

/** The first thing in a text by which it may read something of another program or folder. */
export const outsideCallIn = (text: string): string | undefined =>
  REACHES_OUT.exec(text)?.[0].replace(/[()"']/g, "");

/** The same for a script that runs where it lies, and so also finds the folders above it and their packages. */
export const wayUpIn = (text: string): string | undefined =>
  LEADS_UP.exec(text)?.[0].trim() ??
  Array.from(text.matchAll(NODE_IMPORT), ([, name]) => name).find((name) => !isBuiltin(name));

/** A sign that a Python script loads modules that no import names. */
export const moduleSearchIn = (text: string): string | undefined => FINDS_MODULES.exec(text)?.[0];
