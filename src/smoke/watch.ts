/** Logs what a bot uses of this machine. The assets named watch do so in Node and Python, and strace in other programs. */
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { assetOf } from "../system/kit.ts";
import { scratchFolder } from "../system/processes.ts";
import type { ZipKind } from "./advice.ts";
import type { Installed } from "./server.ts";

/** `look` only asks whether a file is there. The first three name a full path. */
export type Verb = "read" | "look" | "write" | "package" | "library" | "program" | "connection" | "thread";
export type Use = readonly [verb: Verb, name: string];

export interface Watched {
  readonly bot: Installed;
  /** What it has used so far, or why that cannot be seen. */
  uses(): Use[] | string;
}

/** -D leaves the bot as the judger's own child, and -xx writes strings in hex, which needs no unquoting. */
const STRACE_FLAGS = ["-D", "-f", "--seccomp-bpf", "-qq", "-xx", "-A", "-e", "trace=%file,connect,/^clone"];
const CHANGING_CALL = /^(creat|mkdir|rmdir|unlink|rename|truncate)/;
const LOOKING_CALL = /access|stat/;
/** What any system with a C++ compiler has. */
const SYSTEM_FILE = /^\/(s?bin|lib(64)?|etc|usr(?!\/local\/))\//;
const SYSTEM_LIBRARY = /^(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|stdc\+\+|gcc_s|gomp|atomic))\.so/;

/** The last line is empty, or was cut when the bot was stopped. */
const linesOf = (log: string): string[] => readFileSync(log, "utf8").split("\n").slice(0, -1);

function usesInCall(line: string, { cwd, command }: Installed): Use[] {
  const call = /^\d+ +(\w+)\(/.exec(line)?.[1] ?? "";
  if (call.startsWith("clone")) return line.includes("CLONE_THREAD") ? [["thread", "thread"]] : [];
  const strings = [...line.matchAll(/"((?:\\x\w\w)+)"/g)].map(([, hex]) =>
    Buffer.from(hex.replaceAll("\\x", ""), "hex").toString(),
  );
  if (strings.length === 0) return [];
  if (call === "connect") return line.includes("AF_INET") ? [["connection", strings[0]]] : [];
  if (CHANGING_CALL.test(call)) return strings.map((name) => ["write", resolve(cwd, name)]);
  const path = resolve(cwd, strings[0]);
  if (path === command) return [];
  if (/^open/.test(call) && /O_WRONLY|O_RDWR/.test(line)) return [["write", path]];
  const isOwn = path.startsWith(`${cwd}/`);
  // The loader and the shell try many places.
  const isFound = !/= -1 /.test(line);
  if (call === "execve") return isFound && !isOwn && !SYSTEM_FILE.test(path) ? [["program", path]] : [];
  if (LOOKING_CALL.test(call)) return isOwn && !isFound ? [["look", path]] : [];
  if (!/^open/.test(call)) return [];
  if (/\.so(\.\d+)*$/.test(path))
    return isFound && !isOwn && !SYSTEM_LIBRARY.test(basename(path)) ? [["library", basename(path)]] : [];
  return SYSTEM_FILE.test(path) ? [] : [["read", path]];
}

function watchProgram(bot: Installed, log: string): Watched {
  const canTrace = spawnSync("strace", [...STRACE_FLAGS, "-o", "/dev/null", "true"]).status === 0;
  if (!canTrace) return { bot, uses: () => "in a compiled bot only strace can see this; install it" };
  return {
    bot: { ...bot, command: "strace", args: [...STRACE_FLAGS, "-o", log, bot.command, ...bot.args] },
    uses: () => linesOf(log).flatMap((line) => usesInCall(line, bot)),
  };
}

export function watchBot(bot: Installed, kind: ZipKind): Watched {
  const log = join(scratchFolder(), "uses.log");
  if (kind === "make") return watchProgram(bot, log);
  const args =
    kind === "kit"
      ? ["--require", assetOf("smoke", "watch.cjs"), ...bot.args]
      : bot.args.map((word) => (word === "main.py" ? assetOf("smoke", "watch.py") : word));
  return {
    bot: { ...bot, args, env: { ...bot.env, MIRACLE_USES_FILE: log } },
    uses: () =>
      existsSync(log)
        ? linesOf(log).map((line) => JSON.parse(line))
        : "this cannot be seen in this kind of zip",
  };
}
