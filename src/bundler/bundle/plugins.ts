import { statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, extname, join, relative } from "node:path";
import type { Plugin } from "esbuild";
import { readText } from "../../runtime/edited-files.ts";
import { KIT_CODE, readKitPackage } from "../../system/kit.ts";
import { isTable, TABLE_MAP } from "./source-map.ts";

const KIT_EXTENSION = extname(import.meta.filename);
const PRELUDE = join(KIT_CODE, "runtime", `prelude${KIT_EXTENSION}`);

/** Above this size JSON is parsed at run time, which V8 does several times as fast as a literal. */
const LARGE_JSON_BYTES = 100_000;
const MOST_NAMED_EXPORTS = 1_000;

export const PRELUDE_IMPORT = "miracle:prelude";
/** Its key among esbuild's inputs. */
export const PRELUDE_INPUT = "miracle-kit:prelude";

/** A module of its own, because statements in the entry would run only after all its imports. */
export const prelude: Plugin = {
  name: "prelude",
  setup(build) {
    const contents = `import { prepare } from ${JSON.stringify(PRELUDE)};
      globalThis.__bundle = prepare(__bundleFile, __facts());`;
    build.onResolve({ filter: new RegExp(`^${PRELUDE_IMPORT}$`) }, () => ({
      path: "prelude",
      namespace: "miracle-kit",
    }));
    build.onLoad({ filter: /./, namespace: "miracle-kit" }, () => ({ contents, resolveDir: KIT_CODE }));
  },
};

/** `miracle-kit` is the project's own copy if it has one, else the running kit. */
export const kitFallback: Plugin = {
  name: "kit",
  setup(build) {
    const ownLookUp = Symbol();
    build.onResolve(
      { filter: /^miracle-kit(\/\w+)?$/ },
      async ({ path, pluginData, kind, importer, resolveDir }) => {
        if (pluginData === ownLookUp) return undefined;
        const own = await build.resolve(path, { kind, importer, resolveDir, pluginData: ownLookUp });
        const exported: string | undefined = readKitPackage().exports[path.replace("miracle-kit", ".")];
        if (own.errors.length === 0 || !exported) return own;
        const file = join(KIT_CODE, relative("dist", dirname(exported)), `index${KIT_EXTENSION}`);
        return build.resolve(file, { kind, resolveDir });
      },
    );
  },
};

export const BUILT_IN = "built-in";

/** Turns imports of Node's modules into `require`, since the bundle is a script, not a module. */
export const builtIns: Plugin = {
  name: BUILT_IN,
  setup(build) {
    build.onResolve({ filter: /^(node:)?[a-z_0-9/]+$/ }, ({ path, namespace }) => {
      if (!isBuiltin(path)) return undefined;
      if (namespace === BUILT_IN) return { path, external: true };
      return { path: path.replace(/^node:/, ""), namespace: BUILT_IN, sideEffects: false };
    });
    build.onLoad({ filter: /./, namespace: BUILT_IN }, ({ path }) => ({
      contents: `module.exports = require("node:${path}");`,
    }));
  },
};

export const largeJson: Plugin = {
  name: "large JSON",
  setup(build) {
    build.onLoad({ filter: /\.json$/ }, ({ path }) => {
      if (statSync(path).size < LARGE_JSON_BYTES) return undefined;
      const text = readText(path);
      let value: unknown;
      try {
        value = JSON.parse(text);
      } catch {
        return undefined; // esbuild says on which line
      }
      const keys = Array.isArray(value) ? [] : Object.keys(Object(value)).filter((key) => key !== "default");
      const named = (keys.length > MOST_NAMED_EXPORTS ? [] : keys)
        .map((key) => JSON.stringify(key))
        .map((key, index) => `const part${index} = table[${key}]; export { part${index} as ${key} };`);
      const table = `const table = JSON.parse(${JSON.stringify(JSON.stringify(value))});`;
      return { contents: [table, "export default table;", ...named].join("\n") };
    });
  },
};

/** Stands for `import.meta`, `__dirname` and `__filename` in the bundle. */
export const OWN_PLACE = {
  "import.meta": "__meta",
  __dirname: "__meta.dirname",
  __filename: "__meta.filename",
};

/** Tells each file that asks where it lies, relative to the bundle, so that paths to its neighbours hold. */
export const adaptSources = (entry: string, nameOf: (path: string) => string): Plugin => ({
  name: "sources",
  setup(build) {
    build.onLoad({ filter: /\.[cm]?[jt]s$/, namespace: "file" }, ({ path }) => {
      // A CommonJS entry may start the bot only if `require.main === module`.
      const text = path === entry ? readText(path).replace(/\brequire\.main\b/g, "module") : readText(path);
      const asksPlace = path !== PRELUDE && Object.keys(OWN_PLACE).some((name) => text.includes(name));
      // On the first line, so that line numbers stay.
      const place = asksPlace
        ? `const __meta = /* @__PURE__ */ __bundle.metaOf(${JSON.stringify(nameOf(path))});`
        : "";
      return {
        contents: place + text.replace(/^#!.*/, "") + (isTable(text) ? TABLE_MAP : ""),
        loader: "default",
      };
    });
  },
});

/** An add-on is compiled for this machine, not for the server. */
export const noAddOns: Plugin = {
  name: "add-ons",
  setup(build) {
    const text = "A bot cannot use a native add-on. Use JavaScript or WebAssembly.";
    build.onLoad({ filter: /\.node$/ }, () => ({ errors: [{ text }] }));
  },
};
