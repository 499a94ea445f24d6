import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = fileURLToPath(new URL("src", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^miracle-kit$/, replacement: `${source}/miracle/index.ts` },
      { find: /^miracle-kit\/(\w+)$/, replacement: `${source}/$1/index.ts` },
    ],
  },
  test: {
    include: ["{src,test,template,examples}/**/*.test.ts"],
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
