import { runInNewContext } from "node:vm";
import { InputError } from "../../../game.ts";
import { auditRules } from "../rules/audit.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";

const LIMIT_SECONDS = 15;

/** Slow rules would take very long to reach the limit of moves, and only `vm` can break into a game. */
export function auditInTime(rules: CheckedRules, isCutShort = false): void {
  const audit = (): void => auditRules(rules, isCutShort);
  try {
    runInNewContext("audit()", { audit }, { timeout: 1000 * LIMIT_SECONDS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    const fix = "Look for a game that winner() never ends, or for a state that is very large.";
    throw new InputError(`One random game by the rules in src/game.ts took over ${LIMIT_SECONDS} s. ${fix}`);
  }
}
