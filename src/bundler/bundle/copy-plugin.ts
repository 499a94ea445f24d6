import type { Plugin } from "esbuild";
import type { Copies } from "./copies.ts";

/** Ends a stand-in's path, or esbuild would take its kind of module from the file's extension. */
const END = "#";

/** The namespaces of the small modules that stand in the bundle for a file of a copied package. */
const STAND_INS: Readonly<Record<string, (file: string) => string>> = {
  required: (file) => `module.exports = __bundle.require(${file});`,
  // Only a module can wait, and only CommonJS can have exports that are unknown until it runs.
  imported: () => 'import loaded from "loaded"; export * from "exports"; export default loaded.default;',
  loaded: (file) => `export default await __bundle.import(${file});`,
  exports: (file) => `module.exports = __bundle.exportsOf(${file});`,
};

/** The file of a copied package that an input of the bundle stands for, if it is a stand-in. */
export const standsFor = (input: string): string | undefined =>
  /^(?:required|imported|loaded|exports):(.*)#$/.exec(input)?.[1];

/** Tells `copies` of each import, and leaves the JavaScript of copied packages for Node to load. */
export const copiedPackages = (copies: Copies, isKit: (path: string) => boolean): Plugin => ({
  name: "copied packages",
  setup(build) {
    build.onResolve({ filter: /./, namespace: "imported" }, ({ path, importer }) => ({
      path: importer,
      namespace: path,
    }));
    build.onResolve({ filter: /^[^.]|node_modules/, namespace: "file" }, async (request) => {
      const { path, pluginData, kind, importer, resolveDir } = request;
      // A plugin's own look-up comes through here again, marked by its data.
      if (pluginData !== undefined || isKit(importer)) return undefined;
      copies.noteImport(path, importer);
      if (copies.places.size === 0) return undefined;

      const found = await build.resolve(path, { kind, importer, resolveDir, pluginData: "look-up" });
      const owner = /\.[cm]?js$/.test(found.path) && copies.packageOf(found.path);
      // The rest stays in the bundle, and finds its package's files in the copy.
      const place = owner && !copies.usesKit(owner) && copies.placeOf(found.path);
      return place
        ? { path: place + END, namespace: kind === "require-call" ? "required" : "imported" }
        : undefined;
    });
    for (const [namespace, write] of Object.entries(STAND_INS))
      build.onLoad({ filter: /./, namespace }, ({ path }) => ({
        contents: write(JSON.stringify(path.slice(0, -END.length))),
      }));
  },
});
