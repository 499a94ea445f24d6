import { execFile } from "node:child_process";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { KIT_FOLDER } from "../system/kit.ts";

export interface TurnAnalysis {
  /** How much of its chance of winning the bot gave away, from 0 to 1. */
  readonly loss: number;
  /** The board, the bot's turn and the better one, as text. */
  readonly report: string;
}

export interface TurnOptions {
  /** For the bot, and for each search that rates its turn. */
  readonly nodes?: number;
  /** Whose turn it is, where several seats move at once. */
  readonly seat?: number;
}

/**
 * The bot is that of the project in which the position's file lies. It runs in a process of its own, so the promise
 * is also rejected if it exits or hangs.
 */
export async function analyseTurn(
  position: string | URL,
  { nodes, seat }: TurnOptions = {},
): Promise<TurnAnalysis> {
  const file = position instanceof URL ? fileURLToPath(position) : resolve(position);
  const flags = Object.entries({ nodes, seat }).flatMap(([name, value]) =>
    value === undefined ? [] : `--${name}=${value}`,
  );
  const args = [join(KIT_FOLDER, "dist/cli/miracle.js"), "analyse", file, "--json", ...flags];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: dirname(file),
    maxBuffer: Infinity,
  });
  const { loss, report, bot, fault } = JSON.parse(stdout);
  if (fault !== undefined) throw new Error(`${bot} ${fault}`);
  return { loss, report };
}
