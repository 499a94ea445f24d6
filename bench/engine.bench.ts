import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { readTraces } from "../test/support/traces.ts";
import { type Benchmark, compare, skip } from "./benchmark.ts";

/** Plays the accepted operations of the traces on the official logic, and prints how many it does in a CPU second. */
const OFFICIAL_DRIVER = `
import json, sys, time
from PlayerLegality.player_legality import Parser
from StateSystem import Artifact, Unit
from StateSystem.StateSystem import StateSystem
count = seconds = 0
for trace in json.load(sys.stdin):
    Unit.UNIT_ID, Artifact.ARTIFACT_ID = 3, 0
    parser = Parser(StateSystem())
    for camp, deck in enumerate(trace["decks"]):
        parser.parse(json.dumps({"player": camp, "round": 0, "operation_type": "init", "operation_parameters": deck}))
    parser.set_round(0)
    for operation in [json.loads(step["op"]) for step in trace["steps"] if step["ok"]]:
        # Only carrying out is timed, as on our side: neither parsing nor the check for legality.
        action = parser.to_object(operation)
        before = time.process_time()
        action.act()
        if operation["operation_type"] == "endround":
            parser.set_round(parser.round + 1)
        seconds += time.process_time() - before
        count += 1
print(count / seconds)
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
    const theirs = output(python, ["-c", OFFICIAL_DRIVER], join(official, "game"));
    compare({
      ...higher,
      what: "operations of the traces",
      ours: ours.replayed,
      peer: "official logic",
      theirs,
      goal: 1000,
    });
  } else {
    skip("operations of the traces", "official");
  }
};

export default benchmark;
