/** Saved positions, from which an arena's games start in place of an opening. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { ResolvedBots } from "../bots/frozen.ts";
import { InputError, type MatchSetup } from "../game.ts";
import { planMatch, readPosition } from "../judger/match-plan.ts";
import { isFile } from "../system/files.ts";
import { isHidden } from "../system/walk.ts";
import type { GameJob, PairJob } from "./play/jobs.ts";
import type { Conditions } from "./play/pairs.ts";
import { shortHash } from "./storage/hashes.ts";

const MAX_POSITIONS = 10_000;

export interface Start extends Pick<MatchSetup, "from">, NonNullable<GameJob["position"]> {}

export interface Starts extends Pick<Conditions, "positions"> {
  readonly starts: readonly Start[];
  /** With the data file that the positions were saved with. */
  readonly resolved: ResolvedBots;
}

/** In a fixed order. A folder may hold other files too, such as the tests of its positions. */
function positionFiles(path: string): string[] {
  if (isFile(path)) return [path];
  if (!existsSync(path)) throw new InputError(`${path} does not exist. Name a folder of saved positions.`);
  const names = readdirSync(path).filter((name) => /\.json$/i.test(name) && !isHidden(name));
  const marked = names.filter((name) => /\.position\b/i.test(name));
  const chosen = marked.length > 0 ? marked : names;
  if (chosen.length === 0) throw new InputError(`${path} has no saved positions. Save some from the viewer.`);
  if (chosen.length > MAX_POSITIONS)
    throw new InputError(`${path} has over ${MAX_POSITIONS} positions. Use fewer.`);
  return chosen.sort().map((name) => join(path, name));
}

/** `data` is a data file that the user insists on. */
export function readStarts(path: string, resolved: ResolvedBots, data: string | undefined): Starts {
  const duel = { ...resolved, bots: resolved.bots.slice(0, 2) };
  const files = positionFiles(path);
  const plans = files.map((file) => planMatch(duel, { data }, readPosition(file)));
  const [first] = plans;
  for (const [at, plan] of plans.entries()) {
    const [changed] =
      (plan.data !== first.data && resolved.game.data?.changes(plan.data ?? "", first.data)) || [];
    if (changed)
      throw new InputError(`${files[0]} and ${files[at]} differ in ${changed}. Give each its own run.`);
  }
  const starts = plans.map(({ setup, options }, at) => ({ file: files[at], from: setup.from, options }));
  const hash = shortHash(...starts.map(({ from = "" }) => JSON.stringify(JSON.parse(from))));
  return {
    starts,
    positions: { count: starts.length, hash },
    resolved: { ...resolved, data: first.data, dataSource: first.dataSource },
  };
}

export const startingAt = ({ from, ...position }: Start, jobs: PairJob): PairJob =>
  jobs.map((job) => ({ ...job, setup: { ...job.setup, from }, position }));
