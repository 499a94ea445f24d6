/** Copies what is in one object, and later puts it back in place. Only a change is written: V8 would recompile otherwise. */
import { types } from "node:util";

export interface Saved {
  /** What the object held. */
  readonly values: readonly unknown[];
  /** Returns false if the object cannot be as it was. */
  putBack(): boolean;
}

const isSameList = (one: readonly unknown[], other: readonly unknown[]): boolean =>
  one.length === other.length && one.every((value, at) => Object.is(value, other[at]));

function saveProperties(object: object): Saved {
  const keys = Reflect.ownKeys(object);
  const properties = keys.map((key) => Reflect.getOwnPropertyDescriptor(object, key) as PropertyDescriptor);
  const wasExtensible = Object.isExtensible(object);
  const define = (key: PropertyKey, at: number): boolean =>
    Reflect.defineProperty(object, key, properties[at]);
  // Getters are left alone: Node's own turn into plain values on their first use.
  const isKept = (key: PropertyKey, at: number): boolean =>
    !properties[at].writable || Object.is(Reflect.get(object, key), properties[at].value);
  return {
    values: properties.flatMap(({ value, get, set }) => [value, get, set]),
    putBack() {
      if (Object.isExtensible(object) !== wasExtensible) return false;
      const now = Reflect.ownKeys(object);
      // From the first key that differs on, they are made again, since their order can decide a move.
      let same = 0;
      while (same < keys.length && keys[same] === now[same]) same++;
      for (const key of now.slice(same)) Reflect.deleteProperty(object, key);
      return keys.every((key, at) => (at < same && isKept(key, at)) || define(key, at));
    },
  };
}

function saveBytes(object: ArrayBufferView | ArrayBufferLike): Saved {
  const { byteLength } = object;
  const bytes = ArrayBuffer.isView(object)
    ? new Uint8Array(object.buffer, object.byteOffset, byteLength)
    : new Uint8Array(object);
  const copy = bytes.slice();
  return {
    values: [],
    putBack() {
      if (object.byteLength !== byteLength) return false;
      bytes.set(copy);
      return true;
    },
  };
}

function saveEntries(collection: Map<unknown, unknown> | Set<unknown>): Saved {
  const entries = [...collection.entries()];
  const values = entries.flat();
  return {
    values,
    putBack() {
      if (collection.size === entries.length && isSameList(values, [...collection.entries()].flat()))
        return true;
      collection.clear();
      for (const [key, value] of entries) add(collection, key, value);
      return true;
    },
  };
}

function add<Key>(
  collection: { set(key: Key, value: unknown): void } | { add(key: Key): void },
  key: Key,
  value: unknown,
): void {
  if ("set" in collection) collection.set(key, value);
  else collection.add(key);
}

function saveTime(date: Date): Saved {
  const time = date.getTime();
  return { values: [], putBack: () => Object.is(date.setTime(time), time) };
}

export function saveObject(object: object): Saved[] {
  if (ArrayBuffer.isView(object) || types.isAnyArrayBuffer(object)) return [saveBytes(object)];
  const saved = [saveProperties(object)];
  if (types.isMap(object) || types.isSet(object)) saved.push(saveEntries(object));
  if (types.isDate(object)) saved.push(saveTime(object));
  return saved;
}

/** Saves the entries that have one of these keys. */
export function saveWeak(
  collection: WeakMap<object, unknown> | WeakSet<object>,
  keys: readonly object[],
): Saved {
  const held = keys.filter((key) => collection.has(key));
  const values = held.map((key) => ("get" in collection ? collection.get(key) : key));
  return {
    values,
    putBack() {
      for (const key of keys) collection.delete(key);
      for (const [at, key] of held.entries()) add(collection, key, values[at]);
      return true;
    },
  };
}
