import { existsSync } from "node:fs";
import * as v from "valibot";
import { writeWhole } from "../../bundler/atomic.ts";
import { InputError } from "../../game.ts";
import { readText } from "../../runtime/edited-files.ts";
import { TUNED_VERSION } from "../../runtime/parameters.ts";
import type { Values } from "./spsa.ts";

const TunedSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(TUNED_VERSION), values: v.record(v.string(), v.number()) }),
);

export function readTuned(file: string): Values {
  const empty = JSON.stringify({ version: TUNED_VERSION, values: {} });
  if (!existsSync(file)) {
    throw new InputError(`There is no ${file}. Create it with ${empty}, and pass it to defineParameters.`);
  }
  const parsed = v.safeParse(TunedSchema, readText(file));
  if (parsed.success) return parsed.output.values;
  const [issue] = parsed.issues;
  throw new InputError(
    `${file}, ${v.getDotPath(issue) ?? "as a whole"}: ${issue.message}. Its form is ${empty}.`,
  );
}

/** Keeps the values of other parameters, which may have been added during the run. */
export async function writeTuned(file: string, values: Values): Promise<void> {
  const text = JSON.stringify({ version: TUNED_VERSION, values: { ...readTuned(file), ...values } }, null, 2);
  await writeWhole(file, [Buffer.from(`${text}\n`)]);
}
