import * as v from "valibot";
import { InputError } from "../../../game.ts";

const MAX_LENGTH = 2 ** 20;
/** Real files nest 7 deep. Thousands of levels would overflow the stack of whatever walks them. */
const MAX_DEPTH = 32;

export function whole(min: number, max: number) {
  const message = `must be a whole number from ${min} to ${max}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(min, message), v.maxValue(max, message));
}

export function listOf<Item extends v.GenericSchema>(length: number, item: Item) {
  const message = `must be a list of ${length}`;
  return v.pipe(v.array(item, message), v.length(length, message));
}

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === MAX_DEPTH || Object.values(value).some((part) => isTooDeep(part, depth + 1));
}

/** Parses a small file that people edit by hand. `source` names it in errors. */
export function parseEditedJson(text: string, source: string): unknown {
  if (text.length > MAX_LENGTH) throw new InputError(`${source} is over 1 MB; a real one has a few KB`);
  let json: unknown;
  try {
    // Trimming also drops a byte-order mark.
    json = JSON.parse(text.trim());
  } catch (error) {
    throw new InputError(
      `${source} is not valid JSON (${(error as Error).message}); fix it and save it as UTF-8`,
    );
  }
  if (isTooDeep(json)) {
    throw new InputError(
      `${source} has over ${MAX_DEPTH} levels of brackets; start again from an unedited file`,
    );
  }
  return json;
}

function describe(issue: v.BaseIssue<unknown>): string {
  const key = v.getDotPath(issue) ?? "the file";
  if (issue.expected === "never") return `${key} is not a key of this game; remove it or fix its spelling`;
  if (issue.input === undefined) return `${key} is missing; copy it from an unedited file`;
  return `${key} ${issue.message}, not ${JSON.stringify(issue.input).slice(0, 40)}`;
}

/** Throws an InputError that names the first wrong key. A schema's messages should read "must be ...". */
export function checkEditedJson<Schema extends v.GenericSchema>(
  schema: Schema,
  json: unknown,
  source: string,
): v.InferOutput<Schema> {
  const message = ({ expected }: v.BaseIssue<unknown>): string => `must be ${expected}`;
  const result = v.safeParse(schema, json, { abortEarly: true, message });
  if (result.success) return result.output;
  throw new InputError(`${source}: ${describe(result.issues[0])}`);
}
