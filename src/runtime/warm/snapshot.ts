/** Remembers all that a program holds, so that every game can start from the same state. */
import { types } from "node:util";
import { type Hidden, HiddenStateReader, type Variables } from "./hidden-state.ts";
import { type Saved, saveObject, saveWeak } from "./saved-objects.ts";

/** With more, putting them back would take longer than starting a new process. */
const MAX_OBJECTS = 200_000;
const MAX_WATCHED = 2000;
/** Every function of a bundle lies in the same two scopes: Node's wrapper and the bundler's. */
const SHARED_SCOPES = 2;

/** The program holds something that cannot be put back. The message follows the bot's name. */
export class StateError extends Error {}

const isObject = (value: unknown): value is object =>
  (typeof value === "object" && value !== null) || typeof value === "function";

const isIterator = (object: object): boolean =>
  types.isGeneratorObject(object) ||
  (/ Iterator]$/.test(Object.prototype.toString.call(object)) && !Object.hasOwn(object, Symbol.toStringTag));

const isWeak = (object: object): object is WeakMap<object, unknown> | WeakSet<object> =>
  types.isWeakMap(object) || types.isWeakSet(object);

const sourceOf = (value: unknown): string =>
  typeof value === "function" ? Function.prototype.toString.call(value) : "";

/** A class that uses its own name keeps that in a scope of its own. */
const isClassScope = (scope: Variables): boolean =>
  Object.values(scope).every((value) => sourceOf(value).startsWith("class "));

/** A variable can only be changed by a function that closes over it and assigns, so the others need no watching. */
const mayAssign = (closure: object, scopes: readonly Variables[]): boolean =>
  scopes.some((scope) => !isClassScope(scope)) && /=(?!>)|\+\+|--|\bfor\b/.test(sourceOf(closure));

const changedName = (before: Variables, after: Variables): string | undefined =>
  Object.keys(before).find((name) => !Object.is(before[name], after[name]));

const isSame = (one: Variables, other: Variables): boolean =>
  Object.keys(one).length === Object.keys(other).length && changedName(one, other) === undefined;

export class Snapshot {
  private readonly reader = new HiddenStateReader();
  private readonly saved: Saved[] = [];
  /** Private fields, then scopes. They can only be read, so a change in one cannot be undone. */
  private readonly watched = new Map<object, Variables[]>();
  private readonly sharedScopes: readonly Variables[];
  /** Their instances have no private fields. */
  private readonly openPrototypes = new Set<object | null>([null, Object.prototype, Array.prototype]);

  /** Takes in all that can be reached from `main` and `roots`. */
  constructor(main: () => void, roots: readonly object[]) {
    if (this.reader.hasWasm) throw new StateError("uses WebAssembly, which cannot be reset");
    this.sharedScopes = this.reader.read(main).scopes.slice(-SHARED_SCOPES);
    const objects = new Set<object>([main, ...roots]);
    const taken = new Set<object>();
    let weak: Saved[] = [];
    const addAll = (values: readonly unknown[]): void => {
      for (const value of values) if (isObject(value)) objects.add(value);
    };
    for (let known = 0; known < objects.size; ) {
      for (const object of objects) {
        if (!taken.has(object)) addAll(this.take(object, object === main));
        taken.add(object);
        if (objects.size > MAX_OBJECTS || this.watched.size > MAX_WATCHED) {
          throw new StateError("makes too many objects as its files load");
        }
      }
      known = objects.size;
      // A weak collection cannot be listed, but only keys that outlive a game matter, and those are all known.
      const keys = [...objects];
      weak = keys.filter(isWeak).map((collection) => saveWeak(collection, keys));
      addAll(weak.flatMap(({ values }) => values));
    }
    this.saved.push(...weak);
  }

  /** Puts every object back as it was. Throws a StateError if that is not enough. */
  restore(): void {
    for (const [object, before] of this.watched) {
      const { privateFields, scopes } = this.reader.read(object);
      const after = [privateFields, ...scopes];
      const name = before.map((variables, at) => changedName(variables, after[at])).find(Boolean);
      if (name) throw new StateError(`changes "${name}" in a game, and the next game would see that`);
    }
    if (!this.saved.every((saved) => saved.putBack())) {
      throw new StateError("freezes or resizes an object that the next game would see");
    }
  }

  /** Saves one object, and returns the values in it. */
  private take(object: object, isMain: boolean): readonly unknown[] {
    const { isBuiltIn = false, privateFields = {}, scopes = [], wrapped = [] } = this.hiddenIn(object) ?? {};
    if (isBuiltIn) return [];
    const isOwn = (scope: Variables): boolean =>
      isMain || !this.sharedScopes.some((shared) => isSame(shared, scope));
    const ownScopes = scopes.filter(isOwn);
    const variables = [privateFields, ...ownScopes];
    const hidden = variables.flatMap(Object.values);
    const mayChange = isMain || Object.keys(privateFields).length > 0 || mayAssign(object, ownScopes);
    if (mayChange) this.watched.set(object, variables);
    if (types.isProxy(object)) return wrapped;
    if (isIterator(object)) throw new StateError("holds a generator or an iterator, which cannot be reset");
    const saved = saveObject(object);
    this.saved.push(...saved);
    return [...hidden, ...wrapped, ...saved.flatMap(({ values }) => values), Object.getPrototypeOf(object)];
  }

  /** Asking the debugger is slow, so it is spared where a class has shown that it hides nothing. */
  private hiddenIn(object: object): Hidden | undefined {
    if (typeof object === "function" || types.isProxy(object)) return this.reader.read(object);
    const prototype = Object.getPrototypeOf(object);
    if (this.openPrototypes.has(prototype)) return undefined;
    const hidden = this.reader.read(object);
    const isInstance = !Object.hasOwn(object, "constructor");
    if (isInstance && Object.keys(hidden.privateFields).length === 0) this.openPrototypes.add(prototype);
    return hidden;
  }
}
