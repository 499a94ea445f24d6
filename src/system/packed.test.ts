import fc from "fast-check";
import { expect, test } from "vitest";
import { PACKED, packRows, unpack } from "./packed.ts";

test("any bytes come back whole, with rows of any size", () => {
  const property = fc.property(
    fc.uint8Array({ maxLength: 200, size: "max" }),
    fc.nat(30),
    (bytes, rowBytes) => {
      const packed = packRows(bytes, rowBytes);
      expect(packed).toMatch(PACKED);
      expect([...unpack(packed)]).toEqual([...bytes]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});
