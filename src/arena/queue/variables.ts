/** A worker must give a bot the same environment variables as the arena would. Their values never travel. */
import type { OutsideInputs } from "../../bots/identity/outside-inputs.ts";
import { InputError } from "../../game.ts";
import { shortHash } from "../storage/hashes.ts";

/** For each program, a hash of the variables that it names. */
export const variableHashes = (inputs: readonly OutsideInputs[]): string[] =>
  inputs.map(({ variables, readsAny }) => (readsAny ? "any" : shortHash(JSON.stringify(variables))));

export function checkVariables(inputs: readonly OutsideInputs[], wanted: readonly string[]): void {
  const other = inputs[variableHashes(inputs).findIndex((hash, at) => hash !== wanted[at])];
  if (!other) return;
  const names = [...Object.keys(other.variables), "MIRACLE_..."].join(", ");
  throw new InputError(
    `${other.name} would not get the same environment variables here as in the arena. Set these alike for both: ${names}`,
  );
}
