import fc from "fast-check";
import { expect, test } from "vitest";
import { Reader } from "./reader.ts";

/** A reader of these pieces, for which a read past them is a failure: a real bot would hang. */
function readerOf(...pieces) {
  return new Reader(() => {
    if (pieces.length === 0) throw new Error("waited for more than was sent");
    return Buffer.from(pieces.shift());
  });
}

const text = fc.string({ unit: fc.constantFrom(...'a1 "\\{}[]神😀') });
const lineEnd = fc.constantFrom("\n", "\r\n");
const json = fc.oneof(text, fc.array(fc.jsonValue({ maxDepth: 2 })), fc.dictionary(text, text));

/** What the logic sends, how it is read, and what the read gives. */
const message = fc.oneof(
  fc.tuple(text, lineEnd).map(([line, end]) => [`>${line}${end}`, (r) => r.readLine(), `>${line}`]),
  fc.array(fc.integer(), { minLength: 1 }).map((all) => [`${all.join(" ")} \n`, (r) => r.readNumbers(), all]),
  fc.tuple(text, fc.constantFrom(4, 6)).map(([body, digits]) => {
    const header = String(Buffer.byteLength(body) + 1).padStart(digits, "0");
    return [`${header}${body}\n`, (r) => r.readSized(digits), `${body}\n`];
  }),
  fc.uint8Array().map((bytes) => [bytes, (r) => r.readBytes(bytes.length), Buffer.from(bytes)]),
  fc.tuple(json, fc.constantFrom(0, 2)).map(([value, indent]) => {
    const sent = JSON.stringify(value, null, indent);
    return [sent, (r) => r.readJson(), JSON.parse(sent)];
  }),
);

test("any mix of framings is read the same, wherever the pipe cuts it, and no read waits for too much", () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
  const property = fc.property(fc.array(message), sizes, (messages, cuts) => {
    const bytes = Buffer.concat(messages.map(([sent]) => Buffer.from(sent)));
    const pieces = [];
    for (let at = 0; at < bytes.length; at += pieces.at(-1).length) {
      pieces.push(bytes.subarray(at, at + cuts[pieces.length % cuts.length]));
    }
    const reader = readerOf(...pieces);
    expect(messages.map(([, read]) => read(reader))).toEqual(messages.map(([, , value]) => value));
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test("the line break after JSON is no line, but an empty line is", () => {
  const reader = readerOf("0\n{}", "\r\n", "\nnext\n", "1{}");
  const reads = [reader.readJson(), reader.readJson(), reader.readLine(), reader.readLine()];
  expect([...reads, reader.readJson(), reader.readJson()]).toEqual([0, {}, "", "next", 1, {}]);
});

test.each([
  ['{"a":1}\n', (r) => r.readNumbers(), 'readNumbers() expected a line of numbers, but the logic sent "{'],
  ["player 0\n", (r) => r.readJson(), 'readJson() expected JSON, but the logic sent "player"'],
  ["0005hello", (r) => r.readSized(6), 'a length of 6 digits, but the logic sent "0005he"'],
  ["", (r) => r.readBytes(-1), "Cannot read -1 bytes"],
])("the wrong read of %j says what came", (sent, read, error) => {
  expect(() => read(readerOf(sent))).toThrow(error);
});
