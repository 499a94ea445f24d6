import { expect, test } from "vitest";
import { userPathIn } from "./code-scan.ts";

test("finds a home path among a compiled program's strings, and none in its machine code", () => {
  const machineCode = Buffer.from([0, 0x7e, 0x2f, 0x48, 0x8b, 0x47, 0x08, 0]).toString();
  expect(userPathIn(machineCode, [])).toBeUndefined();
  expect(userPathIn(`${machineCode}~/开局/book.bin\0`, [])).toBe("~/开局/book.bin");
});
