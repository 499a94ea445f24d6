import { InputError } from "../game.ts";

/** Only `fail` makes a zip unfit to upload. `skip` is a check that could not be made. */
export type Status = "pass" | "warn" | "fail" | "skip";

export interface Finding {
  readonly status: Status;
  readonly detail: string;
  /** What to do about a warning or a failure. */
  readonly mend?: string;
  /** What a passed check could not see. */
  readonly unseen?: string;
  /** No game was played to its end, so the zip is not known to be fit. */
  readonly isUnfinished?: boolean;
}

export interface Check extends Finding {
  readonly name: string;
}

export const pass = (detail: string): Finding => ({ status: "pass", detail });
export const skip = (detail: string): Finding => ({ status: "skip", detail });
export const warn = (detail: string, mend: string): Finding => ({ status: "warn", detail, mend });
export const fail = (detail: string, mend: string): Finding => ({ status: "fail", detail, mend });

/** A caught error as a failure, if it is the zip's fault and not ours. */
export function failWith(error: unknown, mend: string): Finding {
  if (error instanceof InputError) return fail(error.message, mend);
  throw error;
}

const MOST_LISTED = 5;

export function listSome(items: readonly string[]): string {
  const rest = items.length > MOST_LISTED ? ` and ${items.length - MOST_LISTED} more` : "";
  return items.slice(0, MOST_LISTED).join(", ") + rest;
}
