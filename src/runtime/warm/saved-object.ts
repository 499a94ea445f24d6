/**
 * One object as it was before any game. Over a thousand are looked at after each game, so the quick looks read
 * little memory.
 */

// Taken early, since a game may replace them.
const { defineProperty, deleteProperty, getOwnPropertyDescriptor, getPrototypeOf, isExtensible, ownKeys } =
  Reflect;
const { getOwnPropertySymbols, hasOwn, is, keys: enumerableKeys } = Object;
const FUNCTION_PROTOTYPE = Function.prototype;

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

/** The quick look at a function that `isBare`, which needs nothing that was saved. */
export const looksBare = (object: object): boolean =>
  getPrototypeOf(object) === FUNCTION_PROTOTYPE &&
  isExtensible(object) &&
  hasOwn(object, "name") &&
  hasOwn(object, "length") &&
  enumerableKeys(object).length + getOwnPropertySymbols(object).length === 0;

export class SavedObject {
  readonly object: Record<PropertyKey, unknown>;
  private readonly prototype: object | null;
  private readonly isExtensible: boolean;
  private readonly enumerable: readonly string[];
  private readonly symbols: readonly symbol[];
  private readonly descriptors = new Map<PropertyKey, PropertyDescriptor>();
  /** Each writable key, followed by its value. */
  private readonly writable: unknown[] = [];
  /** The other keys can only be deleted. One of `hidden` would then show in `enumerable` if it were assigned again. */
  private readonly hidden: PropertyKey[] = [];
  private readonly others: PropertyKey[] = [];

  constructor(object: object) {
    this.object = object as Record<PropertyKey, unknown>;
    this.prototype = getPrototypeOf(object);
    this.isExtensible = isExtensible(object);
    this.enumerable = enumerableKeys(object);
    this.symbols = getOwnPropertySymbols(object);
    for (const key of ownKeys(object)) {
      const descriptor = getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
      this.descriptors.set(key, descriptor);
      if (descriptor.writable) this.writable.push(key, descriptor.value);
      else if (!descriptor.configurable) continue;
      else if (descriptor.enumerable || typeof key === "symbol") this.others.push(key);
      else this.hidden.push(key);
    }
  }

  /** What it leads to. No getter is called. */
  get values(): unknown[] {
    return [this.prototype, ...Array.from(this.descriptors.values(), ({ value }) => value)];
  }

  /** Whether it has only a name and a length, as most functions do. */
  get isBare(): boolean {
    return this.descriptors.size === 2 && this.hidden.length === 2 && looksBare(this.object);
  }

  isUnchanged(): boolean {
    const keys = [...this.descriptors.keys()];
    return this.hasSameShape() && isSameList(ownKeys(this.object), keys) && this.hasSame(keys);
  }

  /** As sure as `isUnchanged` and several times as quick, if no call such as `defineProperty` has had the object. */
  looksUnchanged(): boolean {
    const { object, writable, hidden } = this;
    if (!this.hasSameShape() || !isSameList(enumerableKeys(object), this.enumerable)) return false;
    for (let at = 0; at < writable.length; at += 2) {
      if (!is(object[writable[at] as PropertyKey], writable[at + 1])) return false;
    }
    for (let at = 0; at < hidden.length; at++) if (!hasOwn(object, hidden[at])) return false;
    return isSameList(getOwnPropertySymbols(object), this.symbols) && this.hasSame(this.others);
  }

  /** Returns whether it is now as it was. */
  putBack(): boolean {
    const { object, descriptors } = this;
    for (const key of ownKeys(object)) if (!descriptors.has(key)) deleteProperty(object, key);
    for (const [key, descriptor] of descriptors) defineProperty(object, key, descriptor);
    return this.isUnchanged();
  }

  private hasSame(keys: readonly PropertyKey[]): boolean {
    const { object, descriptors } = this;
    for (let at = 0; at < keys.length; at++) {
      const was = descriptors.get(keys[at]) as PropertyDescriptor;
      if (!isSame(getOwnPropertyDescriptor(object, keys[at]), was)) return false;
    }
    return true;
  }

  private hasSameShape(): boolean {
    return getPrototypeOf(this.object) === this.prototype && isExtensible(this.object) === this.isExtensible;
  }
}
