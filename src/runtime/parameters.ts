import { note } from "./notes.ts";
import { readSettings } from "./settings.ts";

export interface Parameter {
  /** Used until `miracle tune` has found a better one. */
  readonly value: number;
  readonly min: number;
  readonly max: number;
}

/** The content of a project's `tuned.json`. */
export interface TunedValues {
  readonly version: number;
  readonly values: Readonly<Record<string, number>>;
}

/** Declares the numbers that `miracle tune` may change, and returns the values in force. */
export function defineParameters<Name extends string>(
  declared: Record<Name, Parameter>,
  tuned?: TunedValues,
): Record<Name, number> {
  const replaced = { ...tuned?.values, ...readSettings().parameters };
  const inForce = Object.entries<Parameter>(declared).map(
    ([name, parameter]) => [name, { ...parameter, value: replaced[name] ?? parameter.value }] as const,
  );
  note({ kind: "parameters", parameters: Object.fromEntries(inForce) });
  return Object.fromEntries(inForce.map(([name, { value }]) => [name, value])) as Record<Name, number>;
}
