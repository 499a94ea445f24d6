import { readdirSync, readFileSync, readlinkSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { repository, scratchFolder } from "../../test/support/commands.ts";
import { writeFiles } from "./files.ts";
import { copyTree, removeFile, removeTree } from "./trees.ts";

function botWithLink() {
  const root = scratchFolder();
  writeFiles(root, { "源/书/开局.txt": "e4", "源/build/a.o": "", "packages/kept.js": "" });
  symlinkSync(join(root, "packages"), join(root, "源/link"), "junction");
  return root;
}

test("a copy has the files with their modes, and the links as links", () => {
  const root = botWithLink();
  writeFileSync(join(root, "源/main"), "", { mode: 0o755 });
  copyTree(join(root, "源"), join(root, "副本"), join(root, "源/build"));
  expect(readdirSync(join(root, "副本")).sort()).toEqual(["link", "main", "书"]);
  expect(readFileSync(join(root, "副本/书/开局.txt"), "utf8")).toBe("e4");
  expect(statSync(join(root, "副本/main")).mode).toBe(statSync(join(root, "源/main")).mode);
  expect(readlinkSync(join(root, "副本/link"))).toBe(readlinkSync(join(root, "源/link")));
});

test("removing a folder leaves what its links lead to, and may be done twice", () => {
  const root = botWithLink();
  const gbkName = Buffer.concat([Buffer.from(join(root, "源/")), Buffer.from([0xca, 0xe9])]);
  if (process.platform === "linux") writeFileSync(gbkName, "");
  removeTree(join(root, "源"));
  removeTree(join(root, "源"));
  expect(readdirSync(root)).toEqual(["packages"]);
  expect(readdirSync(join(root, "packages"))).toEqual(["kept.js"]);
});

test("a folder is not taken for a file to remove", () => {
  expect(() => removeFile(join(botWithLink(), "packages"))).toThrow();
});

test("no code of the kit calls Node's own cpSync or rmSync", () => {
  const files = globSync(["{src,scripts,template}/**/*.{ts,js,cjs}", "!**/*.test.ts"], { cwd: repository });
  expect(files.length).toBeGreaterThan(100);
  const callers = files.filter((name) =>
    /\b(cp|rm)Sync\(/.test(readFileSync(join(repository, name), "utf8")),
  );
  expect(callers).toEqual([]);
});
