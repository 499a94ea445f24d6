import type { Summary } from "./summary.ts";
import { remarksOn, type Table, tablesOf } from "./tables.ts";

export function formatTable(table: Table): string {
  const widths = table[0]
    .slice(0, -1)
    .map((_, column) => Math.max(...table.map((row) => row[column].length)));
  return table
    .map((row) => row.map((cell, column) => cell.padStart(widths[column] ?? 0)).join("  "))
    .join("\n");
}

/** The last line is the verdict. */
export function textReport(summary: Summary): string {
  return [...tablesOf(summary).map(formatTable), remarksOn(summary).join("\n"), summary.verdict].join("\n\n");
}
