import fc from "fast-check";
import { expect, it } from "vitest";
import { printable } from "./terminal.ts";

it.each([
  ["plain 神迹\ttext\r\n", "plain 神迹\ttext\n"],
  ["\x1b[1;38;5;9mred\x1b[0m", "\x1b[1;38;5;9mred\x1b[0m"],
  ["\x1b[8mhidden\n", "\x1b[8mhidden\x1b[0m\n"],
  ["a\x1b]52;c;Y2xpcA==\x1b\\b\x1bcc\x1b[?1049hd\x1b[>4;2me\b\x07", "abcde"],
])("shows %j as %j", (text, shown) => {
  expect(printable(text)).toBe(shown);
});

it("leaves no control but colours, however the pieces are put together", () => {
  const piece = fc.constantFrom(..."\x1b\x1b[[]\x9b\x9d\x07\r\n\\02;mJP");
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 30 }), (text) => {
      const visible = printable(text)
        .replaceAll("\x1b[", "<")
        .replace(/<[\d;]*m|\n/g, "");
      expect(visible).not.toMatch(/[<\p{Cc}]/u);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
