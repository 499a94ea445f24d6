import { type Command, CommanderError } from "commander";
import { InputError } from "../game.ts";
import { explainFileFault } from "../system/files.ts";
import { printable } from "../system/terminal.ts";
import { typedWords } from "./flags/typed-words.ts";

const WRONG_CALL = 2;

/** Node ends with success once nothing is left to wait for, even if the command has not finished. */
function reportStuck(): never {
  throw new Error("The command stopped before its end.");
}

/** Runs a program, showing the user's mistakes as one message and our own with their stack. */
export async function run(program: Command): Promise<void> {
  process.once("beforeExit", reportStuck);
  try {
    await program.parseAsync(typedWords(program, process.argv.slice(2)), { from: "user" });
  } catch (thrown) {
    const error = explainFileFault(thrown);
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL;
    } else if (error instanceof InputError) {
      console.error(`error: ${printable(error.message)}`);
      process.exitCode = WRONG_CALL;
    } else {
      throw error;
    }
  } finally {
    process.off("beforeExit", reportStuck);
  }
}
