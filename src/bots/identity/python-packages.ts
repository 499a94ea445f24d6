/** Asks a Python what it would give a program, besides that program's own files. */
import { spawnSync } from "node:child_process";

const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))/gm;

/** `find_spec` runs none of a package's code. The names in the folders of packages give the versions of all others. */
const PROBE = `
import sys
del sys.path[0]
import importlib.util, os
print(ascii([sys.version, [sorted(set(os.listdir(p)) - {"__pycache__"}) for p in sys.path if os.path.isdir(p)]]))
for name in sys.argv[1:]:
    spec = name != "__main__" and importlib.util.find_spec(name)
    if not spec: continue
    files = [os.path.join(at, each) for top in spec.submodule_search_locations or [] for at, _, names in os.walk(top) for each in names]
    for file in sorted(files or [spec.origin or ""]):
        if os.path.isfile(file) and not file.endswith(".pyc"): print(ascii(file), os.path.getsize(file), os.path.getmtime(file))
`;

/**
 * Those of a folder's Python files that `main.py` may lead to, for a game's download has tools beside its logic.
 * A file counts once the imports of one that counts hold its name, or its package's.
 */
export function importedFiles(texts: ReadonlyMap<string, string>): string[] {
  const reached = new Set(["main.py"]);
  for (const file of reached) {
    const text = texts.get(file) ?? "";
    if (/\b(importlib|__import__|runpy|exec)\b/.test(text)) return [...texts.keys()];
    const words = new Set(
      text
        .match(/^.*\bimport\b(\s*\([^)]*\)|(.*\\\r?\n)*.*)/gm)
        ?.join()
        .split(/[^\p{L}\p{N}_]+/u),
    );
    const isNamed = (name: string): boolean =>
      name
        .slice(0, -".py".length)
        .split("/")
        .some((part) => words.has(part));
    for (const name of texts.keys()) if (isNamed(name)) reached.add(name);
  }
  return [...reached].filter((name) => texts.has(name));
}

/** A text that changes with the interpreter, or with a package that the scripts import. Undefined if it does not answer. */
export function describePython(
  python: string,
  scripts: readonly string[],
  env: NodeJS.ProcessEnv,
): string | undefined {
  const names = scripts
    .flatMap((text) => [...text.matchAll(IMPORT)])
    .flatMap(([, from, list]) => (from ?? list).split(","))
    .flatMap((name) => /\w+/.exec(name)?.[0] ?? []);
  const { status, stdout } = spawnSync(python, ["-B", "-c", PROBE, ...[...new Set(names)].sort()], {
    env,
    encoding: "latin1",
    maxBuffer: Number.POSITIVE_INFINITY,
    windowsHide: true,
  });
  return status === 0 ? stdout : undefined;
}
