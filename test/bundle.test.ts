import { cpSync, mkdirSync, readFileSync, symlinkSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bundleProject, bundleWithObstacles, writeBundle } from "../src/bundler/bundle/bundle.ts";
import { layOut } from "../src/bundler/bundle/packages.ts";
import { readProject } from "../src/project/project.ts";
import { writeFiles } from "../src/system/files.ts";
import { repository, run, scratchFolder } from "./support/commands.ts";
import { listing, projectWith } from "./support/projects.ts";

const FAULTS = join(repository, "test/faults");
const bundleOf = (folder) => bundleProject(readProject(folder));
const packed = async (folder) => Object.keys((await bundleOf(folder)).files);

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

/** A project with one of the fault list's files as its main.ts. */
const faulty = (name, files = {}, below = "") => ({
  [`${below}src/main.ts`]: readFileSync(join(FAULTS, name)),
  [`${below}src/bot.ts`]: readFileSync(join(repository, "template/blank/src/bot.ts")),
  ...files,
});

/** The files of an installed package. */
const installed = (place, json, files) =>
  Object.fromEntries(
    Object.entries({ "package.json": JSON.stringify(json), ...files }).map(([name, text]) => [
      `${place}/${name}`,
      text,
    ]),
  );

/** What a project prints as a bundle, far from its node_modules. */
async function printedBy(folder) {
  const { bundle, obstacles } = await bundleWithObstacles(readProject(folder));
  expect(obstacles).toEqual([]);
  const cwd = scratchFolder();
  const { code, stdout, stderr } = await run(process.execPath, [writeBundle(bundle, cwd)], {
    cwd,
    env: { NODE_PATH: "" },
  });
  expect(code, stderr).toBe(0);
  return (stdout + stderr).trim();
}

async function expectSameAsNode(cwd, printed) {
  expect((await run(process.execPath, ["src/main.js"], { cwd })).stdout.trim()).toBe(printed);
  expect(await printedBy(cwd)).toBe(printed);
}

describe("names", () => {
  test("a class that refers to itself keeps its name", async () => {
    expect(await printedBy(projectWith(faulty("class-name.ts")))).toBe("Rush");
  });

  const everyKind = `
    export class Plan { static made = new Plan(); }
    export function rush() {}
    export const arrow = (text = ")") => /[(]/.test(\`(\${text}\`);
    const own = function named() {}, clashing = function rush() {}, Anonymous = class {};
    export default function () {}
    export function inside() {
      const early = visit.name, arrow = async () => { const deeper = function* () {}; return deeper; };
      function visit(left) { return left ? visit(left - 1) : { visit }.visit.name; }
      function rush() {}
      class Plan { is() { return this instanceof Plan; } }
      return [early, visit(2), arrow.name, rush.name, new Plan().is() && Plan.name];
    }
    export const names = [Plan, rush, arrow, own, clashing, Anonymous].map(({ name }) => name);`;

  test("every kind of class and function keeps its name, also where files share names", async () => {
    const names = "default Plan rush arrow named rush Anonymous visit visit arrow rush Plan true";
    const cwd = projectWith({
      "src/a.js": everyKind,
      "src/b.js": everyKind,
      "src/lazy.js": everyKind,
      "src/main.js": `import * as a from "./a.js"; import * as b from "./b.js";
        function visit(file) { console.log(file.default.name, ...file.names, ...file.inside(), file.arrow()); }
        for (const file of [a, b, await import("./lazy.js")]) visit(file);`,
    });
    await expectSameAsNode(cwd, [names, names, names].join("\n"));
  });

  test("making a closure sets no name, which would slow a search down", async () => {
    const cwd = projectWith({
      "src/count.js": `export const visit = 1, cost = 2;`,
      "src/search.js": `export function search() {
        const cost = () => 1, own = function own() {};
        function visit() {}
        function unique() {}
        return [cost, own, visit, unique].map(({ name }) => name).join();
      }`,
      "src/main.js": `import { cost, visit } from "./count.js"; import { search } from "./search.js";
        console.log(cost + visit, search(), String(search).includes("__name"));`,
    });
    await expectSameAsNode(cwd, "3 cost,own,visit,unique false");
  });
});

describe("packages", () => {
  test.each([
    ["emscripten-wasm.ts", "highs", "4"],
    ["umd-package.ts", "jsonc-parser", "1"],
  ])("%s works with %s", async (main, name, printed) => {
    const folder = projectWith(faulty(main));
    link(join(repository, "node_modules", name), join(folder, "node_modules", name));
    expect(await printedBy(folder)).toBe(printed);
  });

  test("one that is installed above the project finds its file", async () => {
    const root = projectWith(faulty("hoisted-asset.ts", {}, "bot/"));
    cpSync(join(FAULTS, "hoisted-table"), join(root, "node_modules/table"), { recursive: true });
    expect(await printedBy(join(root, "bot"))).toBe("found");
  });

  test("each way of loading at run time works, and a plain package is not copied", async () => {
    const esm = { type: "module", exports: "./index.mjs" };
    const cwd = projectWith({
      ...installed("node_modules/plain", {}, { "index.js": "// no __dirname here\nexports.plain = 1;" }),
      ...installed("node_modules/@scope/computed", esm, {
        "index.mjs": `export let calls = 0; export default async (name) => (calls++, await import(new URL(name, import.meta.url))).word;`,
        "own.js": 'export const word = "imported";',
      }),
      ...installed(
        "node_modules/locales",
        {},
        {
          "index.js": 'exports.all = []; exports.use = (name) => require("./locale/" + name);',
          "locale/zh.js": 'require("..").all.push("zh");',
        },
      ),
      ...installed("node_modules/old", {}, { "index.js": "with (Math) module.exports = max(1, 2);" }),
      ...installed(
        "node_modules/effect",
        { sideEffects: false },
        { "index.js": 'globalThis.effect = "ran";' },
      ),
      ...installed(
        "node_modules/dual",
        { exports: { module: "./wrong.js", default: "./right.js" } },
        {
          "right.js": 'module.exports = "node";',
          "wrong.js": 'module.exports = "bundler";',
        },
      ),
      ...installed("node_modules/data", {}, { "table.txt": "resolved", "README.md": "", "index.d.ts": "" }),
      "src/old.cjs": 'module.exports = require("locales").all;',
      "src/main.js": `import { readFileSync } from "node:fs";
        import load, { calls } from "@scope/computed"; import { plain } from "plain"; import { use } from "locales";
        import dual from "dual"; import "effect"; import all from "./old.cjs";
        use("zh");
        console.log(plain, await load("own.js"), calls, all.join(), (await import("old")).default, effect, dual);
        console.log(readFileSync(new URL(import.meta.resolve("data/table.txt")), "utf8"));`,
    });
    await expectSameAsNode(cwd, "1 imported 1 zh 2 ran node\nresolved");
    expect((await packed(cwd)).filter((name) => /plain|dual|data/.test(name))).toEqual([
      "node_modules/data/package.json",
      "node_modules/data/table.txt",
    ]);
  });

  const reader = (more = "") => ({
    "index.js": `exports.text = require("fs").readFileSync(__dirname + "/text.txt", "utf8")${more};`,
  });

  test("pnpm's links give each package its own version, and the bundle tells nothing of them", async () => {
    const store = (name, version) => `node_modules/.pnpm/${name}@${version}/node_modules`;
    const cwd = projectWith({
      ...installed(
        `${store("top", 1)}/top`,
        { dependencies: { base: "1" } },
        { ...reader(' + require("base").text'), "text.txt": "top" },
      ),
      ...installed(`${store("base", 1)}/base`, { version: "1" }, { ...reader(), "text.txt": "1" }),
      ...installed(`${store("base", 2)}/base`, { version: "2" }, { ...reader(), "text.txt": "2" }),
      "src/main.js": 'import top from "top"; import base from "base"; console.log(top.text, base.text);',
    });
    link(join(cwd, store("top", 1), "top"), join(cwd, "node_modules/top"));
    link(join(cwd, store("base", 2), "base"), join(cwd, "node_modules/base"));
    link(join(cwd, store("base", 1), "base"), join(cwd, store("top", 1), "base"));
    await expectSameAsNode(cwd, "top1 2");
    const { code, files } = await bundleOf(cwd);
    expect(code + Object.keys(files)).not.toContain(".pnpm");
  });

  test("a linked folder is a package too, also in TypeScript, and its hidden files stay behind", async () => {
    const shared = projectWith({
      "package.json": '{"type":"module","exports":"./index.ts"}',
      "index.ts": `import { readFileSync } from "node:fs";
        export const text: string = readFileSync(new URL("text.txt", import.meta.url), "utf8");`,
      "text.txt": "linked",
      ".env": "secret",
    });
    const cwd = projectWith({ "src/main.js": 'import { text } from "shared"; console.log(text);' });
    link(shared, join(cwd, "node_modules/shared"));
    expect(await printedBy(cwd)).toBe("linked");
    expect(await packed(cwd)).not.toContain("node_modules/shared/.env");
  });

  test("in any graph of packages, Node finds from each place what that package needs", () => {
    const graphs = fc.array(fc.tuple(fc.constantFrom(..."abcd"), fc.array(fc.nat(11))), {
      minLength: 1,
      maxLength: 8,
    });
    const check = (graph) => {
      const all = graph.map(([name], at) => ({ name, folder: String(at) }));
      const needs = ({ folder }) => {
        const later = graph[folder][1].filter((at) => at > Number(folder)).flatMap((at) => all[at] ?? []);
        return [...new Map(later.map((one) => [one.name, one])).values()];
      };
      const places = layOut(all.slice(0, 3), needs);
      const find = (from, name) =>
        places.get(join(from, "node_modules", name).replaceAll("\\", "/")) ??
        (from === "." ? undefined : find(dirname(from), name));
      for (const [place, user] of places)
        for (const one of needs(user)) expect(find(place, one.name)).toBe(one);
      expect([...places.values()]).toEqual(expect.arrayContaining(all.slice(0, 3)));
    };
    fc.assert(fc.property(graphs, check), { seed: 1 });
  });

  const native = installed(
    "node_modules/fast",
    {},
    { "index.js": 'require("./fast.node");', "fast.node": "" },
  );
  const importing = (json, code) =>
    projectWith({
      ...native,
      ...installed("node_modules/tool", json, { "index.js": code }),
      "src/main.js": 'import "tool";',
    });

  test("a package that can do without a native add-on does so", async () => {
    const code = 'try { require("fast"); } catch (error) { console.log(error.code); }';
    expect(await printedBy(importing({ optionalDependencies: { fast: "1" } }, code))).toBe(
      "MODULE_NOT_FOUND",
    );
  });

  test.each([
    [{}, 'require("fast");', /"fast" \(needed by "tool"\) is a native add-on/],
    [
      { dependencies: { fast: "1" } },
      'require("fa".trim() + "st");',
      /"fast" \(needed by "tool"\) is a native/,
    ],
    [
      { optionalDependencies: { "tool-linux-x64": "1" } },
      "require(process.arch);",
      /"tool" is a native add-on/,
    ],
    [{}, 'require("absent");', /"tool" does not load from the zip: Cannot find module 'absent'/],
    [{}, 'new (require("worker_threads").Worker)(__filename);', /"tool" does not load.*starts a Worker/],
    [{}, 'require("child_process").fork(__filename);', /"tool" does not load.*starts a process/],
  ])("what cannot work is refused by its name: %j %s", async (json, code, reason) => {
    const said = await bundleWithObstacles(readProject(importing(json, code))).then(
      ({ obstacles }) => obstacles.join(),
      ({ message }) => message,
    );
    expect(said).toMatch(reason);
  });
});

describe("the project's files", () => {
  const MAIN = { "src/main.js": "" };

  test("a name in quotes packs nothing", async () => {
    const others = {
      "src/book.bin": "",
      "credentials.json": "{}",
      "notes/a.txt": "",
      "results/b.json": "{}",
    };
    expect(await packed(projectWith(faulty("names-private-files.ts", others)))).toEqual(["src/book.bin"]);
  });

  test("no link is followed to a hidden file, out of the project or in a circle", async () => {
    const outside = projectWith({ "key.txt": "secret" });
    const cwd = projectWith({
      ...MAIN,
      ".env": "secret",
      ".keys/key": "secret",
      "books/a.bin": "",
      "src/.own": "",
    });
    const links = {
      "local.cfg": "../.env",
      keys: "../.keys",
      key: "../.keys/key",
      "far.txt": join(outside, "key.txt"),
      far: outside,
      up: "..",
      here: ".",
      self: "self",
      broken: "nothing",
      books: "../books",
    };
    for (const [name, target] of Object.entries(links)) link(target, join(cwd, "src", name));
    expect(await packed(cwd)).toEqual(["src/books/a.bin"]);
  });

  test("package.json lists files, folders, patterns and packages, and what to leave out", async () => {
    const names = [
      "a (1).txt",
      "books/b.bin",
      "books/.hidden",
      "nets/n.bin",
      "nets/n.log",
      "src/raw/games.txt",
    ];
    const cwd = projectWith({
      ...MAIN,
      ...Object.fromEntries(names.map((name) => [name, ""])),
      ...installed("node_modules/data", {}, { "small.bin": "", "large.bin": "" }),
      ...listing("./a (1).txt", "books\\", "nets/*.bin", "!src/raw", "node_modules/data", "!**/large.*"),
    });
    expect(await packed(cwd)).toEqual([
      "a (1).txt",
      "books/b.bin",
      "nets/n.bin",
      "node_modules/data/package.json",
      "node_modules/data/small.bin",
      "node_modules/import.cjs",
    ]);
  });

  test.each([
    [".secret", /lists "\.secret".*Hidden files/],
    ["typo.bin", /lists "typo\.bin".*Check the spelling/],
    ["", /not inside the project/],
    ["../other", /not inside the project/],
    [join(repository, "LICENSE"), /LICENSE".*not inside the project/],
    ["node_modules/absent", /not installed/],
    [7, /must be a list of paths/],
    ["books\new", /must be a list of paths/],
    ["a".repeat(70_000), /must be a list of paths/],
  ])("a wrong entry is named: %#", async (entry, reason) => {
    await expect(async () =>
      packed(projectWith({ ...MAIN, ...listing(entry), ".secret": "" })),
    ).rejects.toThrow(reason);
  });

  const withKey = (settings) =>
    projectWith({ ...MAIN, "src/private/a.txt": "", "package.json": JSON.stringify({ miracle: settings }) });

  test.each(["!src/Private", "!**/*.TXT", "!./src\\private/"])(
    "%s keeps a private file out",
    async (entry) => {
      expect(await packed(withKey({ files: [entry, "!src/absent", "!**/*.log"] }))).toEqual([]);
    },
  );

  test.each(["!private", "!*.txt", "!/src/private", "! src/private", "!FOLDER/src/private"])(
    "%s, which would let it in, is refused",
    async (entry) => {
      const cwd = withKey({});
      writeFiles(cwd, listing(entry.replace("FOLDER", cwd)));
      await expect(bundleWithObstacles(readProject(cwd))).rejects.toThrow('such as "!src/private/a.txt"');
    },
  );

  test.each([
    [{ Files: ["!src/private"] }, 'no setting "Files"'],
    [["!src/private"], "must be an object"],
  ])("so are the settings %j", async (settings, reason) => {
    await expect(async () => packed(withKey(settings))).rejects.toThrow(reason);
  });

  test("too much is refused before it is read, naming the largest part", async () => {
    const cwd = projectWith({ ...MAIN, "src/games/all.bin": "" });
    truncateSync(join(cwd, "src/games/all.bin"), 257e6);
    await expect(packed(cwd)).rejects.toThrow(/pass 256 MB.*src\/games 257 MB/);
  });
});
