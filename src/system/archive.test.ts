import { readdirSync } from "node:fs";
import fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/commands.ts";
import { readBundle, readManifest } from "../bundler/submission.ts";
import { makeTail } from "../bundler/tail.ts";
import { InputError } from "../game.ts";
import { extractArchive, openArchive } from "./archive.ts";
import { append, EMPTY, makeZip, zipFiles } from "./zip.ts";

const text = (content) => Buffer.from(content);
const open = (files) => openArchive(zipSync(files), "bot.zip");
const manifest = (changes) =>
  text(JSON.stringify({ version: 1, game: "g", node: "20", kit: "1", files: ["a"], ...changes }));

test("a file appended to in any steps unzips whole, by both libraries", async () => {
  const property = fc.asyncProperty(fc.array(fc.uint8Array({ maxLength: 3000 })), async (parts) => {
    let content = EMPTY;
    for (const part of parts) content = await append(content, part);
    const zip = Buffer.concat(makeZip([{ name: "神/x", mode: 0o644, content }]));
    expect(openArchive(zip, "x").read("神/x").equals(Buffer.concat(parts))).toBe(true);
    expect(Buffer.concat(parts).equals(unzipSync(zip)["神/x"])).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("equal files give an equal zip, in any order, and come out whole", () => {
  const names = fc.stringMatching(/^[a-z神]{1,4}(\/[a-z]{1,4})?$/);
  const property = fc.property(fc.dictionary(names, fc.uint8Array()), (files) => {
    const zip = zipFiles(files);
    expect(zipFiles(Object.fromEntries(Object.entries(files).reverse()))).toEqual(zip);
    const archive = openArchive(zip, "x");
    const read = archive.names.map((name) => [name, new Uint8Array(archive.read(name))]);
    expect(Object.fromEntries(read)).toEqual(files);
  });
  fc.assert(property, { seed: 1 });
});

test("a large file unzips whole, and is refused if its checksum or size is wrong", () => {
  const content = Buffer.alloc(3e6, "abc");
  const zip = Buffer.from(zipSync({ bot: content }));
  expect(openArchive(zip, "x").read("bot").equals(content)).toBe(true);
  const [checksumAt, sizeAt] = [16, 24].map((offset) => zip.lastIndexOf("PK\x01\x02") + offset);
  for (const at of [checksumAt, sizeAt]) {
    const damaged = Buffer.from(zip);
    damaged.writeUInt32LE(2e6, at);
    expect(() => openArchive(damaged, "x").read("bot")).toThrow(InputError);
  }
});

test("names as other tools write them are read", () => {
  const archive = open({ "./main.py": text("a"), "lib\\x.py": text("b"), "empty/": text("") });
  expect(archive.names).toEqual(["main.py", "lib/x.py"]);
  const folder = scratchFolder();
  extractArchive(archive, folder);
  expect(readdirSync(folder).sort()).toEqual(["lib", "main.py"]);
});

test.each([
  "../x",
  "a/../../x",
  "..\\x",
  "/x",
  "C:x",
  ".. /x",
  "a\0b",
  `${"a/".repeat(30)}x`,
  "x".repeat(300),
])("the name %j is refused", (name) =>
  expect(() => open({ [name]: text("") })).toThrow(
    /bot\.zip cannot be unzipped: it holds a name that is unsafe/,
  ),
);

test("limits hold, also when a zip lies about its sizes", () => {
  const declaring = (size) => {
    const zip = Buffer.from(zipSync({ big: new Uint8Array(1e6) }));
    zip.writeUInt32LE(size, zip.indexOf("PK\x01\x02") + 24);
    return openArchive(zip, "bot.zip");
  };
  expect(() => declaring(600e6)).toThrow("over 512 MB");
  expect(() => declaring(10).read("big")).toThrow(InputError);
  expect(() => open(Object.fromEntries(Array.from({ length: 10_001 }, (_, n) => [n, text("")])))).toThrow(
    "over 10000 files",
  );
});

test("a name that is both a file and a folder is reported", () => {
  expect(() => extractArchive(open({ a: text(""), "a/b": text("") }), scratchFolder())).toThrow(InputError);
});

test("a damaged zip gives its bot unchanged, or a named error", () => {
  const zip = zipSync({ "miracle.json": manifest({}), bot: makeTail("the bot"), a: text("table") });
  const damage = fc.array(fc.tuple(fc.nat(zip.length - 1), fc.nat(255)), { maxLength: 3 });
  const property = fc.property(
    damage,
    fc.oneof(fc.constant(zip.length), fc.nat(zip.length)),
    (changes, length) => {
      const bytes = zip.slice();
      for (const [at, value] of changes) bytes[at] = value;
      let bundle: unknown;
      try {
        bundle = readBundle(openArchive(bytes.subarray(0, length), "bot.zip"));
      } catch (error) {
        return void expect(error).toBeInstanceOf(InputError);
      }
      expect(bundle).toEqual({ code: "the bot", files: { a: text("table") } });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test("a manifest is missing from others' zips, and checked in ours", () => {
  expect(readManifest(open({ makefile: text("") }))).toBeUndefined();
  expect(() => readManifest(open({ "miracle.json": manifest({ version: 2 }) }))).toThrow(
    /newer kit \(version/,
  );
  expect(() => readManifest(open({ "miracle.json": manifest({ files: ["../x"] }) }))).toThrow(/files\.0/);
  expect(() => readBundle(open({ "miracle.json": manifest({}), bot: text("stripped") }))).toThrow(
    "holds no bot",
  );
});
