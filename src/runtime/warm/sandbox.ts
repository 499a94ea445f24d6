/**
 * What a warm bot can reach of Node. Node keeps state where nothing can look, so a bot gets only the parts that are
 * known to keep none. To touch any other part ends the process: a gap in these lists costs speed, never a result.
 */
import { Console } from "node:console";
import { createRequire, isBuiltin } from "node:module";
import { performance } from "node:perf_hooks";
import { runInNewContext } from "node:vm";
import type { SharedObjects } from "./shared-objects.ts";

/** Node's own, before it is replaced. */
const process: NodeJS.Process = globalThis.process;

const words = (text: string): string[] => text.split(" ");

const GLOBALS = words("global Buffer TextDecoder TextEncoder URL URLSearchParams structuredClone atob btoa");
/** Files outlive any process, and the judger cleans the bot's folder. An open file would stay open. */
const FILE_CALLS = words(
  "readFileSync writeFileSync appendFileSync existsSync statSync readdirSync mkdirSync rmSync unlinkSync renameSync",
);
const MEMBERS: Readonly<Record<string, readonly string[]>> = {
  buffer: ["Buffer"],
  crypto: words("createHash Hash randomBytes randomInt randomUUID"),
  fs: words("Stats Dirent"),
  os: words("EOL platform tmpdir"),
  path: words("basename dirname extname isAbsolute join normalize parse relative resolve sep"),
  process: words("arch argv cwd hrtime platform version versions"),
  url: words("fileURLToPath pathToFileURL URL"),
  util: words("format inspect isDeepStrictEqual TextDecoder TextEncoder"),
  zlib: words("brotliDecompressSync gunzipSync inflateSync"),
};
const WHOLE_MODULES = ["assert", "assert/strict"];

type Members = Record<string, unknown>;

export interface Host {
  readonly shared: SharedObjects;
  /** Ends the process. `name` is what the bot touched. */
  refuse(name: string): never;
  /** Throws if the game is over. A process of its own would have been ended by then. */
  checkInGame(): void;
}

const load = createRequire(import.meta.url);
const pick = (from: Members, keys: readonly string[], wrap = (value: unknown): unknown => value): Members =>
  Object.fromEntries(keys.map((key) => [key, wrap(from[key])]));

function namesIn(object: object): string[] {
  const prototype = Object.getPrototypeOf(object);
  const isLast = [null, Object.prototype, Function.prototype].includes(prototype);
  return [...Object.getOwnPropertyNames(object), ...(isLast ? [] : namesIn(prototype))];
}

export class Sandbox {
  private readonly host: Host;
  private readonly modules = new Map<string, unknown>();
  private console?: Console;
  /** When this game's process would have started. */
  private origin = 0;
  private readonly startUpMs = performance.now();

  /** Replaces the globals, so the host's own code must import what it needs of Node. */
  constructor(host: Host) {
    this.host = host;
    const clock = this.standIn("performance", performance, { now: () => performance.now() - this.origin });
    Object.defineProperty(clock, "timeOrigin", { get: () => performance.timeOrigin + this.origin });
    this.modules.set("perf_hooks", this.standIn("perf_hooks", load("perf_hooks"), { performance: clock }));
    const allowed = {
      ...pick(globalThis, GLOBALS),
      console: this.consoleStandIn(),
      performance: clock,
      process: this.require("process"),
    };
    const language: string[] = runInNewContext("Object.getOwnPropertyNames(globalThis)");
    const nodes = Object.getOwnPropertyNames(globalThis).filter((name) => !language.includes(name));
    this.define(globalThis, globalThis, "", [...nodes, "console"], allowed);
    // A bot that blocks never hears of what was collected, so it must not hear of it in a later game.
    globalThis.FinalizationRegistry = new Proxy(FinalizationRegistry, {
      construct: (target, _, newTarget) => Reflect.construct(target, [() => {}], newTarget),
    });
  }

  beginGame(): void {
    this.console = undefined;
    // A process takes a varying time to start, and a bot may draw a number from that.
    this.origin = performance.now() - this.startUpMs * (1 + Math.random());
  }

  /** An object with the names of `real`, of which only the `allowed` can be touched. */
  standIn(name: string, real: object, allowed: Members = {}, call?: (id: string) => unknown): object {
    const { refuse } = this.host;
    function called(id: string): unknown {
      return call ? call(id) : refuse(name);
    }
    const object = typeof real === "function" ? called : {};
    const names = namesIn(real).filter((key) => !Object.hasOwn(object, key) && key !== "constructor");
    this.define(object, real, `${name}.`, names, allowed);
    return object;
  }

  require(id: string): unknown {
    if (!isBuiltin(id)) this.host.refuse(`require("${id}")`);
    const name = id.replace(/^node:/, "");
    if (!this.modules.has(name)) this.modules.set(name, this.moduleStandIn(name, load(id)));
    this.host.shared.add([this.modules.get(name)]);
    return this.modules.get(name);
  }

  private define(
    object: object,
    real: object,
    prefix: string,
    names: readonly string[],
    allowed: Members,
  ): void {
    for (const name of names) {
      const refuse = (): never => this.host.refuse(prefix + name);
      const access = Object.hasOwn(allowed, name)
        ? { value: allowed[name], writable: true }
        : { get: refuse, set: refuse };
      const enumerable = Object.prototype.propertyIsEnumerable.call(real, name);
      // To define it over a lazy global would load that.
      Reflect.deleteProperty(object, name);
      Object.defineProperty(object, name, { ...access, configurable: true, enumerable });
    }
  }

  private moduleStandIn(name: string, real: Members): unknown {
    if (WHOLE_MODULES.includes(name)) return real;
    const allowed = pick(real, MEMBERS[name] ?? []);
    if (name === "fs")
      Object.assign(
        allowed,
        pick(real, FILE_CALLS, (call) => this.inGameOnly(call)),
      );
    if (name === "process") Object.assign(allowed, this.processMembers());
    return this.standIn(name, real, allowed);
  }

  private inGameOnly(call: unknown): unknown {
    return (...args: unknown[]): unknown => {
      this.host.checkInGame();
      return (call as (...args: unknown[]) => unknown)(...args);
    };
  }

  private processMembers(): Members {
    const refuse = (): never => this.host.refuse("a change to process.env");
    const writes = words("set defineProperty deleteProperty preventExtensions setPrototypeOf");
    const env = new Proxy(process.env, Object.fromEntries(writes.map((trap) => [trap, refuse])));
    const { stderr } = process;
    const log = this.standIn("process.stderr", stderr, { write: stderr.write });
    return { env, exit: this.inGameOnly(process.exit), stdout: log, stderr: log };
  }

  /** A console has counters, timers and an indent, so each game that prints gets a new one. */
  private consoleStandIn(): object {
    const methods = Object.keys(new Console(process.stderr)).map((name) => [
      name,
      (...args: unknown[]): void => {
        this.console ??= new Console(process.stderr);
        this.console[name as "log"](...args);
      },
    ]);
    return this.standIn("console", console, Object.fromEntries(methods));
  }
}
