import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import manifest from "./package.json" with { type: "json" };

export default defineConfig({
  resolve: {
    alias: Object.entries(manifest.exports).map(([name, file]) => ({
      find: new RegExp(`^miracle-kit${name.slice(1)}$`),
      replacement: fileURLToPath(new URL(file.replace(/^\.\/dist(.*)js$/, "./src$1ts"), import.meta.url)),
    })),
  },
  test: {
    maxWorkers: "100%",
    // Reading extra certificates triples the time that Node takes to start. Only installing needs them.
    env: { NODE_EXTRA_CA_CERTS: "", REGISTRY_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS ?? "" },
    testTimeout: 180_000,
    hookTimeout: 300_000,
    projects: [
      // Loading the engine afresh for each file would take longer than the tests.
      {
        extends: true,
        test: { name: "unit", include: ["{src,template,examples}/**/*.test.ts"], isolate: false },
      },
      { extends: true, test: { name: "commands", include: ["test/**/*.test.ts"] } },
    ],
  },
});
