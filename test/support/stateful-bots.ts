// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are code.
/**
 * Ways in which a bot can keep state. Each is the code of a module, and an expression whose value depends on how
 * often it has been read.
 */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** A module with a mutable global and a function `next` that counts in it. */
const WASM =
  "0061736d010000000105016000017f030201000606017f0141000b070801046e65787400000a0d010b002300230041016a24000b";
const wasm = `Buffer.from("${WASM}", "hex")`;
const counted = (place) => `(${place} = (${place} ?? -1) + 1)`;
const grown = (path) => `(fs.appendFileSync(${path}, "x"), fs.statSync(${path}).size - 1)`;

/** These must not keep a bot from playing warm. */
export const WARM_WAYS = {
  variable: ["let n = 0;", "n++"],
  closure: ["const count = ((n) => () => n++)(0);", "count()"],
  privateField: ["class A { static #n = 0; static next() { return A.#n++; } }", "A.next()"],
  staticField: ["class A { static n = 0; }", "A.n++"],
  ownFunction: ["function f() {}", counted("f.n")],
  ownPrototype: ["class A {} class B extends A {}", counted("Object.getPrototypeOf(B.prototype).n")],
  frozenClass: ["class A {}", "[+Object.isFrozen(A), Object.freeze(A)][0]"],
  replacedFunction: ["function f() { return 0; }", "((n) => ([f] = [() => n + 1], n))(f())"],
  replacedClass: ["let A = class { n = 0; }; A = class { n = 1; }; class B extends A {}", "new B().n"],
  lateVariable: ["var n; function f() { return (n = (n ?? -1) + 1); }", "f()"],
  blockVariable: ["for (var [i] of [[0]]) { var { n = 0, m } = {}; } const f = () => i++ + n++;", "f()"],
  evaluated: ['let n = 0; function f() { return eval("n++"); }', "f()"],
  enum: ["enum E { a }", counted("E.n")],
  generator: ["const all = (function* () { for (let n = 0; ; n++) yield n; })();", "all.next().value"],
  weakMap: ["const map = new WeakMap([[Math, 0]]);", "map.set(Math, map.get(Math) + 1).get(Math) - 1"],
  stickyRegExp: ["const one = /x/y;", '(one.test("x".repeat(99)), one.lastIndex - 1)'],
  json: ['import data from "./data.json" with { type: "json" };', "data.n++"],
  package: ['import count from "counter";', "count()"],
  lazyModule: ['const late = await import("./lazy.ts");', "late.next()"],
  wasm: [`const { next } = new WebAssembly.Instance(new WebAssembly.Module(${wasm})).exports;`, "next()"],
  awaitedWasm: [`const { instance } = await WebAssembly.instantiate(${wasm});`, "instance.exports.next()"],
  global: ["", counted("globalThis.n")],
  registeredSymbol: ["", counted('globalThis[Symbol.for("n")]')],
  prototype: ["", counted("Map.prototype.n")],
  unnamedPrototype: ["", counted("Object.getPrototypeOf([].keys()).n")],
  builtInFunction: ["", counted("Math.max.n")],
  hiddenProperty: [
    "",
    '[Math.min.n ?? 0, Object.defineProperty(Math.min, "n", { value: 1, configurable: true })][0]',
  ],
  deletedGetter: ["", '[+("description" in Symbol.prototype), delete Symbol.prototype.description][0]'],
  wrappedBuiltIn: ["const { cbrt } = Math; let n = 0; Math.cbrt = (x) => cbrt(x) + n++;", "Math.cbrt(0)"],
  kitClass: ["", counted("kit.AiClient.prototype.n")],
  kitArray: ["", counted("kit.BARRACK_CELLS.n")],
  nodeModule: ["", counted("fs.n")],
  nodeClass: ["", counted("Buffer.prototype.n")],
  process: ["", counted("process.n")],
  argv: ["", 'process.argv.push("x") - 3'],
  leftPromise: [
    "",
    `(Promise.resolve().then(() => { globalThis.left = 9; }), ${counted("globalThis.left")})`,
  ],
  newFile: ["", grown('"new.txt"')],
  ownFile: ["", grown('new URL("./empty.txt", import.meta.url)')],
  sameSizeFile: [
    'const file = "src/digit.txt";',
    '[+fs.readFileSync(file, "utf8"), fs.writeFileSync(file, `${+fs.readFileSync(file, "utf8") + 1}`)][0]',
  ],
  temporaryFile: ['import { tmpdir } from "node:os";', grown('tmpdir() + "/n"')],
  deletedFile: ["", '[+!fs.existsSync("src/gone.txt"), fs.rmSync("src/gone.txt", { force: true })][0]'],
};

/** These rest on Node's own state, or cannot be undone. */
export const COLD_WAYS = {
  environment: ["", "+(process.env.N = `${+(process.env.N ?? -1) + 1}`)"],
  processId: ["", grown("OUTSIDE + process.pid")],
  timer: ["", "(setTimeout(() => {}, 1e6), process.getActiveResourcesInfo().length)"],
  listeners: ["", 'process.on("x", () => {}).listenerCount("x") - 1'],
  marks: ["", '(performance.mark("x"), performance.getEntriesByName("x").length - 1)'],
  openFile: ["", 'fs.openSync("src/digit.txt")'],
  fixedProperty: ["let n = 0;", "+!Reflect.defineProperty(Math, `n${n++}`, { get: () => 0 })"],
  frozen: ["", "[+Object.isFrozen(JSON), Object.freeze(JSON)][0]"],
  importedFile: [
    'const name = "./late.mjs"; const late = await import(process.cwd() + "/src/" + name);',
    "late.next()",
  ],
};

const WAYS = { ...WARM_WAYS, ...COLD_WAYS };
const TURNS = 3;

/**
 * Writes a project whose bot reads each of `uses` in every turn, and those with `atLoad` as its files load too.
 * At the end of a game it adds all that it has read to the file `seen`, and gives up.
 */
export function writeStatefulBot(folder, uses, { seen, isFactory }) {
  const files = {
    "package.json": '{"type":"module","miracle":{"game":"miracle","files":["src/late.mjs"]}}',
    "node_modules/counter/package.json": '{"name":"counter","version":"1.0.0"}',
    "node_modules/counter/index.js": "var n = 0; module.exports = function () { return n++; };",
    "src/data.json": '{"n":0}',
    "src/empty.txt": "",
    "src/digit.txt": "0",
    "src/gone.txt": "",
    "src/lazy.ts":
      'import { BARRACK_CELLS } from "miracle-kit"; let n = 0; export const next = () => BARRACK_CELLS[n++];',
    "src/late.mjs": "let n = 0; export const next = () => n++;",
    "src/main.ts": `import { appendFileSync } from "node:fs";
      import { AiClient, runBot } from "miracle-kit";
      ${uses.map(({ way }) => `import * as ${way}_ from "./${way}.ts";`).join("\n")}
      const read = { ${uses.map(({ way, atLoad }) => `${way}: [${atLoad ? `${way}_.read()` : ""}]`)} };
      class Bot extends AiClient {
        play() {
          ${uses.map(({ way }) => `read.${way}.push(${way}_.read());`).join("\n")}
          if (this.round < ${2 * TURNS - 2}) return this.endRound();
          appendFileSync(${JSON.stringify(seen)}, JSON.stringify(read) + "\\n");
          this.perform({ operation_type: "surrender", operation_parameters: {} });
        }
      }
      runBot(${isFactory ? "() => " : ""}new Bot());`,
  };
  for (const { way } of uses) {
    const [top, expression] = WAYS[way];
    files[`src/${way}.ts`] = `import fs from "node:fs"; import * as kit from "miracle-kit";
      const OUTSIDE = ${JSON.stringify(seen)};
      ${top}
      export const read = () => ${expression};`;
  }
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(folder, name, ".."), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}
