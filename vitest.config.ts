import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = fileURLToPath(new URL("src", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^miracle-kit$/, replacement: `${source}/games/miracle/index.ts` },
      { find: /^miracle-kit\/(search|runtime)$/, replacement: `${source}/$1/index.ts` },
      { find: /^miracle-kit\/(\w+)$/, replacement: `${source}/games/$1/index.ts` },
    ],
  },
  test: {
    maxWorkers: "100%",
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
