import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { delimiter, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import manifest from "./package.json" with { type: "json" };

const SLOW = /(install|release|smoke|zip|workers|tutorial|saiblo|train|warm)\.test/;

/** `python3` can be a script, as pyenv's is, that takes longer than the hundreds of small bots and logics that it starts. */
const python = spawnSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).stdout;
const firstOnPath = [process.execPath, python].flatMap((program) => (program ? dirname(program) : []));

/** A slow file that starts last would leave the other cores idle. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (SLOW.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  resolve: {
    alias: Object.entries(manifest.exports).map(([name, file]) => ({
      find: new RegExp(`^miracle-kit${name.slice(1)}$`),
      replacement: fileURLToPath(new URL(file.replace(/^\.\/dist(.*)js$/, "./src$1ts"), import.meta.url)),
    })),
  },
  test: {
    // More than one for each core, since many tests wait for a clock or the registry.
    maxWorkers: availableParallelism() + 2,
    // Loading the engine afresh for each file would take longer than many files' tests.
    isolate: false,
    unstubEnvs: true,
    restoreMocks: true,
    sequence: { sequencer: SlowFirst },
    env: {
      PATH: [...firstOnPath, process.env.PATH].join(delimiter),
      // Reading extra certificates triples the time that Node takes to start. Only installing needs them.
      NODE_EXTRA_CA_CERTS: "",
      REGISTRY_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS ?? "",
      // Under CI some programs colour their output even in a pipe, and tests read that output.
      NO_COLOR: "1",
    },
    testTimeout: 180_000,
    hookTimeout: 300_000,
    projects: [
      { extends: true, test: { name: "unit", include: ["{src,template,examples}/**/*.test.ts"] } },
      { extends: true, test: { name: "commands", include: ["test/**/*.test.ts"] } },
    ],
  },
});
