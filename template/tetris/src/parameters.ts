import { defineParameters } from "miracle-kit/runtime";
import type { GarbagePattern } from "miracle-kit/tetris";
import tuned from "./tuned.json" with { type: "json" };

// The numbers behind evaluate.ts. Each garbage pattern has its own, since one-hole garbage is worth
// clearing and staggered garbage is not. `npm run tune` looks for better ones and saves them in tuned.json.
const TABLE = {
  // Costs that keep the stack low and easy to clear.
  landingHeight: { staggered: 11, "one-hole": 24, min: 0, max: 40 },
  rowTransitions: { staggered: 12, "one-hole": 16, min: 0, max: 30 },
  columnTransitions: { staggered: 7.7, "one-hole": 54, min: 0, max: 90 },
  holes: { staggered: 28, "one-hole": 70, min: 0, max: 120 },
  wells: { staggered: 8.8, "one-hole": 19, min: 0, max: 30 },
  holeDepth: { staggered: 0.2, "one-hole": 6.5, min: 0, max: 12 },
  rowsWithHoles: { staggered: 113, "one-hole": 89, min: 0, max: 240 },
  // The cost of a stack above `safeHeight`, counting the garbage that the opponent can send.
  safeHeight: { staggered: 16, "one-hole": 18, min: 4, max: 20 },
  danger: { staggered: 5.5, "one-hole": 9.2, min: 0, max: 20 },
  // What a clear is worth. A single row sends nothing, and spends cells that an attack could use.
  single: { staggered: -140, "one-hole": -149, min: -300, max: 50 },
  double: { staggered: -86, "one-hole": -106, min: -250, max: 150 },
  triple: { staggered: 73, "one-hole": 62, min: -150, max: 350 },
  tetris: { staggered: 309, "one-hole": 257, min: 0, max: 600 },
  // Each row that lacks only the cell in an open well.
  readyRow: { staggered: 34, "one-hole": 28, min: -20, max: 80 },
  // Each garbage row sent to an opponent whose stack is at the top; less for a lower stack.
  pressure: { staggered: 130, "one-hole": 169, min: 0, max: 300 },
};

export type Parameters = Readonly<Record<keyof typeof TABLE, number>>;

const inForce: Partial<Record<GarbagePattern, Parameters>> = {};

function define(garbage: GarbagePattern): Parameters {
  const fullName = (name: string): string => `${garbage}.${name}`;
  const declared = Object.entries(TABLE).map(([name, row]) => [
    fullName(name),
    { value: row[garbage], min: row.min, max: row.max },
  ]);
  const values = defineParameters(Object.fromEntries(declared), tuned);
  return Object.fromEntries(Object.keys(TABLE).map((name) => [name, values[fullName(name)]])) as Parameters;
}

/** Only the pattern in play is declared, so that tuning for one leaves the other's numbers alone. */
export function parametersFor(garbage: GarbagePattern): Parameters {
  inForce[garbage] ??= define(garbage);
  return inForce[garbage];
}
