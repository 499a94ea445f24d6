import type { Random } from "../../src/search/random.ts";

const ODD_VALUES = [
  null,
  true,
  0,
  -1,
  1,
  2,
  0.5,
  1e308,
  "",
  "x",
  "__proto__",
  "\u001b[2J",
  [],
  [[]],
  {},
  undefined,
];

/** A copy of a JSON value in which one part, at any depth, is something else or is gone. */
export function withOddPart(value, random: Random) {
  const keys = typeof value === "object" && value ? Object.keys(value) : [];
  if (keys.length === 0 || random.below(8) === 0) return random.pick(ODD_VALUES);
  const key = random.pick(keys);
  return Object.assign(structuredClone(value), { [key]: withOddPart(value[key], random) });
}

/** A copy with a few other bytes, and sometimes cut short. */
export function withOddBytes(bytes: Uint8Array, random: Random): Buffer {
  const copy = Buffer.from(bytes);
  for (let count = 1 + random.below(3); count > 0; count--)
    copy[random.below(copy.length)] = random.pick([0, 1, 255, random.below(256)]);
  return random.below(4) === 0 ? copy.subarray(0, random.below(copy.length)) : copy;
}
