import { stripVTControlCharacters } from "node:util";
import { printable } from "../system/terminal.ts";
import type { Check, Status } from "./check.ts";

const LABELS: Readonly<Record<Status, string>> = {
  pass: "ok",
  warn: "warning",
  fail: "FAILED",
  skip: "skipped",
};
const LABEL_WIDTH = 9;
const NAME_WIDTH = 20;

export const isFit = (checks: readonly Check[]): boolean => checks.every(({ status }) => status !== "fail");

export function formatCheck({ name, status, detail, mend }: Check): string {
  // The detail can quote a bot's log, which must not steer the terminal.
  const lines = [...printable(stripVTControlCharacters(detail)).split("\n"), ...(mend ? [`-> ${mend}`] : [])];
  return (
    LABELS[status].padEnd(LABEL_WIDTH) +
    name.padEnd(NAME_WIDTH) +
    lines.join(`\n${" ".repeat(LABEL_WIDTH + NAME_WIDTH)}`)
  );
}

export function formatVerdict(zip: string, checks: readonly Check[]): string {
  const named = (wanted: Status): string =>
    checks.flatMap(({ name, status }) => (status === wanted ? [name] : [])).join("; ");
  if (!isFit(checks)) return `Not fit to upload. Failed: ${named("fail")}.`;
  return [
    ...(named("skip") ? [`Not checked on this machine: ${named("skip")}.`] : []),
    ...checks.flatMap(({ unseen }) => (unseen ? `Not checked: ${unseen}.` : [])),
    ...(named("warn") ? [`Warnings: ${named("warn")}.`] : []),
    checks.some(({ isUnfinished }) => isUnfinished)
      ? `No fault so far, but the late rounds were not played: ${zip}`
      : `Fit to upload: ${zip}`,
  ].join("\n");
}
