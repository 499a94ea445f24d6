import { type BuildFailure, formatMessages } from "esbuild";
import { InputError } from "../../game.ts";

const MOST_ERRORS = 5;

/** Shows the first of esbuild's errors, each with its source line. */
export async function explainFailure(heading: string, { errors }: BuildFailure): Promise<InputError> {
  const messages = await formatMessages(errors.slice(0, MOST_ERRORS), { kind: "error", terminalWidth: 120 });
  return new InputError(`${heading}\n\n${messages.join("").trimEnd()}`);
}
