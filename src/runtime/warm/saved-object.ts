/** One object as it was before any game. */

// Taken early, since a game may replace them.
const { defineProperty, deleteProperty, getOwnPropertyDescriptor, getPrototypeOf, isExtensible, ownKeys } =
  Reflect;
const { getOwnPropertySymbols, hasOwn, is, keys: enumerableKeys } = Object;

const isSame = (now: PropertyDescriptor | undefined, was: PropertyDescriptor): boolean =>
  now !== undefined &&
  is(now.value, was.value) &&
  now.get === was.get &&
  now.set === was.set &&
  now.writable === was.writable &&
  now.enumerable === was.enumerable &&
  now.configurable === was.configurable;

export function isSameList(one: readonly unknown[], other: readonly unknown[]): boolean {
  for (let at = 0; at < one.length; at++) if (!is(one[at], other[at])) return false;
  return one.length === other.length;
}

export class SavedObject {
  private readonly object: Record<PropertyKey, unknown>;
  private readonly prototype: object | null;
  private readonly isExtensible: boolean;
  private readonly keys: readonly PropertyKey[];
  private readonly enumerable: readonly string[];
  private readonly symbols: readonly symbol[];
  private readonly descriptors: readonly PropertyDescriptor[];

  constructor(object: object) {
    this.object = object as Record<PropertyKey, unknown>;
    this.prototype = getPrototypeOf(object);
    this.isExtensible = isExtensible(object);
    this.keys = ownKeys(object);
    this.enumerable = enumerableKeys(object);
    this.symbols = getOwnPropertySymbols(object);
    this.descriptors = this.keys.map((key) => getOwnPropertyDescriptor(object, key) as PropertyDescriptor);
  }

  /** What it leads to. No getter is called. */
  get values(): unknown[] {
    return [this.prototype, ...this.descriptors.map(({ value }) => value)];
  }

  isUnchanged(): boolean {
    const { object, keys, descriptors } = this;
    if (!this.hasSameShape() || !isSameList(ownKeys(object), keys)) return false;
    return keys.every((key, at) => isSame(getOwnPropertyDescriptor(object, key), descriptors[at]));
  }

  /** As sure as `isUnchanged` and several times as quick, if no call such as `defineProperty` has had the object. */
  looksUnchanged(): boolean {
    const { object, keys, descriptors } = this;
    if (!this.hasSameShape()) return false;
    if (!isSameList(enumerableKeys(object), this.enumerable)) return false;
    if (!isSameList(getOwnPropertySymbols(object), this.symbols)) return false;
    for (let at = 0; at < keys.length; at++) {
      const { value, writable, enumerable } = descriptors[at];
      // A property that was deleted and assigned again is enumerable and writable.
      if (writable) {
        if (!is(object[keys[at]], value)) return false;
      } else if (enumerable || typeof keys[at] === "symbol") {
        if (!isSame(getOwnPropertyDescriptor(object, keys[at]), descriptors[at])) return false;
      } else if (!hasOwn(object, keys[at])) return false;
    }
    return true;
  }

  putBack(): void {
    const { object, keys, descriptors } = this;
    const kept = new Set(keys);
    for (const key of ownKeys(object)) if (!kept.has(key)) deleteProperty(object, key);
    for (const [at, key] of keys.entries()) defineProperty(object, key, descriptors[at]);
  }

  private hasSameShape(): boolean {
    return getPrototypeOf(this.object) === this.prototype && isExtensible(this.object) === this.isExtensible;
  }
}
