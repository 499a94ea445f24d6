import { runInNewContext } from "node:vm";
import { InputError } from "../../../game.ts";
import { auditRules } from "../rules/audit.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";

const LIMIT_SECONDS = 15;

/** A loop without end in the user's rules would freeze the command, Ctrl-C included. Only `vm` can break into one. */
export function auditInTime(rules: CheckedRules, isCutShort = false): void {
  const audit = (): void => auditRules(rules, isCutShort);
  try {
    runInNewContext("audit()", { audit }, { timeout: 1000 * LIMIT_SECONDS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    const fix = "Look for a loop without end there, or for a game that winner() never ends.";
    throw new InputError(
      `${rules.lastCalled}() in src/game.ts was still running ${LIMIT_SECONDS} s into one random game. ${fix}`,
    );
  }
}
