import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { readTraces } from "../test/support/traces.ts";
import { type Benchmark, compare, report, skip } from "./benchmark.ts";

/**
 * Plays the accepted operations of the traces on the official logic. It prints how many it does in a CPU second
 * through its one entry, which also reads and checks them, and how many when only the carrying out is timed.
 */
const OFFICIAL_DRIVER = `
import json, sys, time
from PlayerLegality.player_legality import Parser
from StateSystem import Artifact, Unit
from StateSystem.StateSystem import StateSystem
traces = json.load(sys.stdin)
def rate(prepare):
    count = seconds = 0
    for trace in traces:
        Unit.UNIT_ID, Artifact.ARTIFACT_ID = 3, 0
        parser = Parser(StateSystem())
        for camp, deck in enumerate(trace["decks"]):
            parser.parse(json.dumps({"player": camp, "round": 0, "operation_type": "init", "operation_parameters": deck}))
        parser.set_round(0)
        for text in [step["op"] for step in trace["steps"] if step["ok"]]:
            work = prepare(parser, text)
            before = time.process_time()
            work()
            if "endround" in text:
                parser.set_round(parser.round + 1)
            seconds += time.process_time() - before
            count += 1
    return count / seconds
whole = rate(lambda parser, text: lambda: parser.parse(text))
print(json.dumps([whole, rate(lambda parser, text: parser.to_object(json.loads(text)).act)]))
`;

const benchmark: Benchmark = ({ official, python, baseline }) => {
  const input = JSON.stringify(readTraces(["random"]));
  const output = (command: string, args: string[], cwd?: string) =>
    JSON.parse(execFileSync(command, args, { input, cwd, encoding: "utf8" }));
  const outfile = join(import.meta.dirname, "../build/engine-workload.cjs");
  buildSync({
    entryPoints: [join(import.meta.dirname, "engine-workload.ts")],
    bundle: true,
    platform: "node",
    outfile,
  });
  const ours = output(process.execPath, [outfile]);
  const higher = { unit: "a CPU second", better: "higher" } as const;

  if (baseline) {
    const theirs = JSON.parse(execFileSync(process.execPath, [baseline], { encoding: "utf8" }));
    if (theirs.positions !== ours.positions) throw new Error("the yardstick measured other positions");
    const beside = { ...higher, peer: "baseline.cjs", goal: 2 };
    compare({
      ...beside,
      what: "actions copied and applied",
      ours: ours.applied,
      theirs: theirs.appliedPerCpuSecond,
    });
    compare({
      ...beside,
      what: "lists of legal actions",
      ours: ours.lists,
      theirs: theirs.listedPerCpuSecond,
    });
  } else {
    skip("applying and listing", "baseline");
  }
  if (official) {
    const [theirs, unchecked] = output(python, ["-c", OFFICIAL_DRIVER], join(official, "game"));
    compare({
      ...higher,
      what: "operations of the traces",
      ours: ours.replayed,
      peer: "official logic",
      theirs,
      goal: 1000,
    });
    report("the official logic without its reading and checking", unchecked, "a CPU second");
  } else {
    skip("operations of the traces", "official");
  }
};

export default benchmark;
