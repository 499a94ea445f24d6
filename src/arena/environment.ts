/** The part of a run's identity that lies outside the files of its bots and its logic. */
import type { OutsideInputs } from "../bots/identity/outside-inputs.ts";
import { shortHash } from "./storage/hashes.ts";

export interface RunEnvironment {
  readonly hash: string;
  /** Why no hash can tell whether an earlier run saw the same. */
  readonly doubt?: string;
}

export function environmentOf(inputs: readonly OutsideInputs[], isOnWorkers: boolean): RunEnvironment {
  const [doubt] = inputs.flatMap(({ name, unknown, readsAny }) => {
    if (unknown) return `${name} ${unknown}`;
    return readsAny && isOnWorkers ? `${name} may read any environment variable, and gets each worker's` : [];
  });
  if (doubt) return { hash: "unknown", doubt };
  return { hash: shortHash(JSON.stringify(inputs.map(({ variables, runtime }) => [variables, runtime]))) };
}
