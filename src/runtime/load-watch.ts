/** A number that a bot draws or reads from a clock as its files load would be the same in all of its warm games. */
import { readSettings } from "./settings.ts";

/** The bundler's copy of this file starts the watch, and the project's ends it. */
const WATCH = Symbol.for("miracle-kit.load-watch");
const shared = globalThis as { [WATCH]?: () => string | undefined };

export function watchLoading(): void {
  if (!readSettings().warm) return;
  const called: string[] = [];
  const watch = <Key extends string>(
    owner: Record<Key, () => number>,
    key: Key,
    name: string,
  ): (() => void) => {
    const original = owner[key];
    owner[key] = () => {
      if (called.length === 0) called.push(name);
      return original.call(owner);
    };
    return () => void Object.assign(owner, { [key]: original });
  };
  const ends = [
    watch(Math, "random", "Math.random()"),
    watch(Date, "now", "Date.now()"),
    watch(performance, "now", "performance.now()"),
  ];
  shared[WATCH] = () => {
    for (const end of ends) end();
    return called[0];
  };
}

/** Returns the first such call, if there was one. */
export const endLoadWatch = (): string | undefined => shared[WATCH]?.();
