import fc from "fast-check";
import { expect, it } from "vitest";
import { FrameReader, frameForBot } from "./frames.ts";

const LIMIT = 1024;

function frame(text) {
  const header = Buffer.alloc(4);
  header.writeInt32BE(Buffer.byteLength(text));
  return Buffer.concat([header, Buffer.from(text)]);
}

function read(stream, chunkSize) {
  const reader = new FrameReader(LIMIT);
  const messages = [];
  for (let start = 0; start < stream.length; start += chunkSize) {
    reader.push(stream.subarray(start, start + chunkSize));
    for (let next = reader.next(); next !== undefined; next = reader.next()) {
      if (typeof next !== "string") return { messages, fault: next };
      messages.push(next);
    }
    expect(reader.unreadBytes).toBeLessThan(4 + LIMIT);
  }
  return { messages };
}

const texts = fc.array(fc.string({ unit: "binary", maxLength: 200 }));
const chunkSizes = fc.integer({ min: 1, max: 300 });

it("counts a message's length in bytes", () => {
  expect(frameForBot('"神"')).toBe('000005"神"');
});

it("gives back every message, however the stream is cut", () => {
  const property = fc.property(texts, chunkSizes, (sent, size) => {
    expect(read(Buffer.concat(sent.map(frame)), size)).toEqual({ messages: sent });
  });
  fc.assert(property, { seed: 1 });
});

it("meets any bytes with the same messages and verdict however they are cut, in bounded memory", () => {
  const piece = fc.oneof(
    fc.string().map(frame),
    fc.uint8Array({ maxLength: 2000, size: "max" }),
    fc.uint8Array({ max: 4 }),
  );
  const property = fc.property(fc.array(piece), chunkSizes, (pieces, size) => {
    const stream = Buffer.concat(pieces);
    const [cut, whole] = [read(stream, size), read(stream, stream.length)];
    expect([cut.messages, cut.fault?.status]).toEqual([whole.messages, whole.fault?.status]);
    if (whole.fault) expect(whole.fault.message).toMatch(/^(sent|printed) [^\n]{10,1400}$/s);
  });
  fc.assert(property, { seed: 2, numRuns: 1000 });
});

it("shows any printed line, without the frame after it", () => {
  const property = fc.property(fc.string({ unit: "grapheme", maxLength: 5 }), (line) => {
    const { fault } = read(Buffer.concat([Buffer.from(`${line}\n`), frame("{}")]), 4096);
    expect(fault.message).toContain(`printed ${JSON.stringify(`${line}\n`)} on standard output`);
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});
