import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

/** One operation sent to the official logic, and what the logic made of it. */
export interface TraceStep {
  /** The state message that the mover had. */
  state: string;
  op: string;
  ok: boolean;
  /** How many rows the replay file held when `state` was sent. */
  rows: number;
  legal?: Record<"summon" | "move" | "attack" | "use", unknown[]>;
}

/** A game recorded from the official logic at commit 601c7ad. */
export interface Trace {
  name: string;
  decks: { artifacts: string[]; creatures: string[] }[];
  steps: TraceStep[];
  scores: [number, number];
  /** The replay file, in base64. */
  replay: string;
}

export function readTraces(sets: string[] = ["edges", "contest", "random"]): Trace[] {
  return sets.flatMap((set) =>
    gunzipSync(readFileSync(new URL(`../traces/${set}.jsonl.gz`, import.meta.url)))
      .toString()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
}
