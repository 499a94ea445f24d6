/** The objects that outlive a game: the language's, the kit's, and those that stand in for Node's. */
import { Buffer } from "node:buffer";
import { types } from "node:util";

// Taken early, since a game may replace them.
const { defineProperty, deleteProperty, getOwnPropertyDescriptor, getPrototypeOf, isExtensible, ownKeys } =
  Reflect;
const { is } = Object;

interface Original {
  readonly object: object;
  readonly prototype: object | null;
  readonly isExtensible: boolean;
  readonly keys: readonly PropertyKey[];
  readonly descriptors: readonly PropertyDescriptor[];
}

const isObject = (value: unknown): value is object =>
  typeof value === "function" || (typeof value === "object" && value !== null);

const isSame = (now: PropertyDescriptor | undefined, was: PropertyDescriptor): boolean =>
  now !== undefined &&
  is(now.value, was.value) &&
  now.get === was.get &&
  now.set === was.set &&
  now.writable === was.writable &&
  now.enumerable === was.enumerable &&
  now.configurable === was.configurable;

function isUnchanged(original: Original): boolean {
  const { object, keys, descriptors } = original;
  if (getPrototypeOf(object) !== original.prototype || isExtensible(object) !== original.isExtensible)
    return false;
  const now = ownKeys(object);
  if (now.length !== keys.length) return false;
  for (let at = 0; at < keys.length; at++) {
    if (now[at] !== keys[at] || !isSame(getOwnPropertyDescriptor(object, keys[at]), descriptors[at]))
      return false;
  }
  return true;
}

function putBack({ object, keys, descriptors }: Original): void {
  const kept = new Set(keys);
  for (const key of ownKeys(object)) if (!kept.has(key)) deleteProperty(object, key);
  for (const [at, key] of keys.entries()) defineProperty(object, key, descriptors[at]);
}

/** Shared objects can be listed in full, unlike a bot's own, and they hide no state in closures. */
export class SharedObjects {
  private readonly seen = new Set<object>();
  private readonly outer?: SharedObjects;
  private readonly originals: Original[] = [];
  /** Each refills a Map, a Set or the bytes of typed arrays. */
  private readonly refills: (() => void)[] = [];

  /** What `outer` has is left to it. */
  constructor(outer?: SharedObjects) {
    this.outer = outer;
  }

  /** Adds these objects and all that they lead to, as they are now. */
  add(roots: readonly unknown[]): void {
    const waiting = [...roots];
    while (waiting.length > 0) {
      const object = waiting.pop();
      if (!isObject(object) || this.seen.has(object) || this.outer?.seen.has(object) || types.isProxy(object))
        continue;
      this.seen.add(object);
      for (const next of this.save(object)) waiting.push(next);
    }
  }

  isUnchanged(): boolean {
    return this.originals.every(isUnchanged);
  }

  /** Undoes what a game has done to them. False if that cannot be, as when one was frozen. */
  reset(): boolean {
    const { originals } = this;
    for (let at = 0; at < originals.length; at++) {
      if (isUnchanged(originals[at])) continue;
      putBack(originals[at]);
      if (!isUnchanged(originals[at])) return false;
    }
    for (const refill of this.refills) refill();
    return true;
  }

  /** Returns what the object holds. */
  private save(object: object): unknown[] {
    const prototype = getPrototypeOf(object);
    if (ArrayBuffer.isView(object)) {
      this.saveBytes(object);
      return [prototype];
    }
    const keys = ownKeys(object);
    const descriptors = keys.map((key) => getOwnPropertyDescriptor(object, key) as PropertyDescriptor);
    this.originals.push({ object, prototype, isExtensible: isExtensible(object), keys, descriptors });
    return [prototype, ...descriptors.map(({ value }) => value), ...this.saveEntries(object)];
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

/** The language's objects. Some prototypes have no global name. */
export const languageObjects = (): unknown[] => [
  globalThis,
  ...[function* () {}, async () => {}, async function* () {}].map(getPrototypeOf),
  ...[[], "", new Map(), new Set(), "".matchAll(/./g)].map((each) => getPrototypeOf(each[Symbol.iterator]())),
];
