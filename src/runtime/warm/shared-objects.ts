/** The objects that outlive a game: the language's, the kit's, and those that stand in for Node's. */
import { Buffer } from "node:buffer";
import { types } from "node:util";
import { looksBare, SavedObject } from "./saved-object.ts";

const { apply, getPrototypeOf } = Reflect;

/** The language's calls that define a property, which nothing else can do to an object that is already there. */
const DEFINERS: readonly [owner: object, names: readonly string[]][] = [
  [Object, ["defineProperty", "defineProperties", "freeze"]],
  [Reflect, ["defineProperty"]],
  [Error, ["captureStackTrace"]],
  [Object.prototype, ["__defineGetter__", "__defineSetter__"]],
];

const isObject = (value: unknown): value is object =>
  typeof value === "function" || (typeof value === "object" && value !== null);

/** The language's objects. Some prototypes have no global name, and the walk does not look behind a proxy. */
export const LANGUAGE_OBJECTS: readonly unknown[] = [
  globalThis,
  FinalizationRegistry,
  ...DEFINERS.flatMap(([owner, names]) => names.map((name) => Reflect.get(owner, name))),
  ...[function* () {}, async () => {}, async function* () {}].map(getPrototypeOf),
  ...[[], "", new Map(), new Set(), "".matchAll(/./g)].map((each) => getPrototypeOf(each[Symbol.iterator]())),
  // Node 22 has a map() for iterators, whose results have a prototype of their own.
  Reflect.get([].keys(), "map")?.call([].keys(), String),
];

/** Unlike a bot's own objects, these can be listed in full, and hide no state in closures. */
export class SharedObjects {
  private readonly seen = new Set<unknown>();
  private readonly saved: SavedObject[] = [];
  /** The same, split for a quick look. */
  private readonly bare: object[] = [];
  private readonly others: SavedObject[] = [];
  /** Each refills a Map, a Set or the bytes of a typed array. */
  private readonly refills: (() => void)[] = [];
  /** Whether one of them may have been given to a definer in this game. */
  private needsCloseLook = false;

  constructor() {
    for (const [owner, names] of DEFINERS) {
      const overhear = (define: () => unknown, self: unknown, args: unknown[]): unknown => {
        const target = owner === Object.prototype ? self : args[0];
        this.needsCloseLook ||= this.seen.has(target) || types.isProxy(target);
        return apply(define, self, args);
      };
      for (const name of names)
        Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply: overhear }));
    }
  }

  /** Adds these objects and all that they lead to, as they are now. */
  add(roots: readonly unknown[]): void {
    for (const saved of this.save(roots, this.seen)) {
      this.saved.push(saved);
      if (saved.isBare) this.bare.push(saved.object);
      else this.others.push(saved);
    }
  }

  /** Saves what these lead to beside the shared objects, for the caller to look after. */
  saveOthers(roots: readonly unknown[]): SavedObject[] {
    return this.save(roots, new Set());
  }

  /** Undoes what a game has done to them. False if that cannot be, as when one was frozen. */
  reset(): boolean {
    const { saved, bare, others } = this;
    // Plain loops, since the game may have changed the methods of arrays.
    for (let at = 0; at < bare.length; at++) this.needsCloseLook ||= !looksBare(bare[at]);
    const isClose = this.needsCloseLook;
    const looked = isClose ? saved : others;
    for (let at = 0; at < looked.length; at++) {
      const isUnchanged = isClose ? looked[at].isUnchanged() : looked[at].looksUnchanged();
      if (!isUnchanged && !looked[at].putBack()) return false;
    }
    this.needsCloseLook = false;
    for (const refill of this.refills) refill();
    return true;
  }

  private save(roots: readonly unknown[], seen: Set<unknown>): SavedObject[] {
    const found: SavedObject[] = [];
    for (const waiting = [...roots]; waiting.length > 0; ) {
      const object = waiting.pop();
      if (!isObject(object) || seen.has(object) || this.seen.has(object) || types.isProxy(object)) continue;
      seen.add(object);
      if (ArrayBuffer.isView(object)) {
        this.saveBytes(object);
        continue;
      }
      const saved = new SavedObject(object);
      found.push(saved);
      for (const value of [...saved.values, ...this.saveEntries(object)]) waiting.push(value);
    }
    return found;
  }

  private saveBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
    const bytes = new Uint8Array(buffer, byteOffset, byteLength);
    const saved = Buffer.from(bytes);
    this.refills.push(() => bytes.set(saved));
  }

  private saveEntries(object: object): unknown[] {
    if (!types.isMap(object) && !types.isSet(object)) return [];
    const entries = [...object.entries()];
    this.refills.push(() => {
      object.clear();
      for (const [key, value] of entries) {
        if (types.isMap(object)) object.set(key, value);
        else object.add(key);
      }
    });
    return entries.flat();
  }
}
