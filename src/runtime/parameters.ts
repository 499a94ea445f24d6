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

const TUNED_VERSION = 1;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The one reader of a tuned file's JSON, for bots and for `tune`. Throws a RangeError that names `source`. */
export function checkTuned(json: unknown, source: string): TunedValues {
  const fault = (what: string): RangeError =>
    new RangeError(`${source} ${what}. Its form is {"version":${TUNED_VERSION},"values":{"NAME":1.5}}.`);
  if (!isObject(json)) throw fault("is not an object");
  const { version, values, ...rest } = json;
  // Text can only be a remark. Anything else is likely a value in the wrong place.
  const stray = Object.keys(rest).find((key) => typeof rest[key] !== "string");
  if (stray !== undefined) throw fault(`has the unknown key "${stray}"`);
  if (version !== TUNED_VERSION) throw fault(`has version ${JSON.stringify(version)}`);
  if (!isObject(values)) throw fault('has no object under "values"');
  for (const [name, value] of Object.entries(values)) {
    if (!Number.isFinite(value)) throw fault(`gives "${name}" the value ${JSON.stringify(value)}`);
  }
  return { ...json, version, values: values as TunedValues["values"] };
}

function checkRange(name: string, { value, min, max }: Parameter, source: string): void {
  if (Number.isFinite(value) && Number.isFinite(max - min) && min < max && min <= value && value <= max)
    return;
  throw new RangeError(
    `${source} gives "${name}" the value ${JSON.stringify(value)}, and its range is ${min} to ${max}. ` +
      "The value must be a number in the range, and min must be below max.",
  );
}

/**
 * Declares the numbers that `miracle tune` may change, and returns the values in force: those of `tuned`,
 * which is the project's `tuned.json`, or else the declared ones.
 */
export function defineParameters<Name extends string>(
  declared: Record<Name, Parameter>,
  tuned: TunedValues,
): Record<Name, number> {
  const { values } = checkTuned(tuned, "tuned.json");
  const { parameters, watched } = readSettings();
  const replaced = new Map(Object.entries({ ...values, ...parameters }));
  // Other names may belong to another call, or to a parameter that is gone. One in other letter case is a slip.
  const strangers = [...replaced.keys()].filter((name) => !Object.hasOwn(declared, name));
  const spellings = new Map(strangers.map((name) => [name.toLowerCase(), name]));
  const inForce = Object.entries<Parameter>(declared).map(([name, parameter]) => {
    checkRange(name, parameter, "defineParameters");
    const misspelt = replaced.has(name) ? undefined : spellings.get(name.toLowerCase());
    if (misspelt) throw new RangeError(`tuned.json has "${misspelt}". Spell it "${name}", or delete it.`);
    const current = {
      ...parameter,
      value: replaced.has(name) ? (replaced.get(name) as number) : parameter.value,
    };
    checkRange(name, current, "tuned.json");
    return [name, current] as const;
  });
  if (watched) note({ kind: "parameters", parameters: Object.fromEntries(inForce) });
  return Object.fromEntries(inForce.map(([name, { value }]) => [name, value])) as Record<Name, number>;
}
