import { readdirSync } from "node:fs";
import { Command } from "commander";
import type { Benchmark, Peers } from "./benchmark.ts";

// Where this is set, every Node process reads the certificates as it starts, which takes longer than the start itself.
delete process.env.NODE_EXTRA_CA_CERTS;

const SUFFIX = ".bench.ts";
const available = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));

const program = new Command("npm run bench --")
  .argument("[names...]", `any of: ${available.join(", ")}`, available)
  .option("--official <folder>", "the official pack, with example/example_cpp/main built")
  .option("--local-judger <folder>", "a checkout of saiblo-local-judger")
  .option("--python <command>", "a Python that has websockets", "python3")
  .option("--baseline <file>", "the engine yardstick, baseline.cjs")
  .option("--release <folder>", "a checkout of version 0.1.0, installed and compiled")
  .option("--multimcts <folder>", "a checkout of taylorvance/multimcts-js, built")
  .option("--snakego <folder>", "the logic of SnakeGo")
  .option("--antwar <folder>", "the logic of AntWar")
  .parse();

for (const name of program.processedArgs[0] as string[]) {
  if (!available.includes(name)) program.error(`no benchmark "${name}"; there are: ${available.join(", ")}`);
  const benchmark: Benchmark = (await import(`./${name}${SUFFIX}`)).default;
  console.log(`\n${name}`);
  await benchmark(program.opts<Peers>());
}
