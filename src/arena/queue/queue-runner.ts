import * as v from "valibot";
import type { ResolvedBots } from "../../bots/frozen.ts";
import type { OutsideInputs } from "../../bots/identity/outside-inputs.ts";
import { InputError } from "../../game.ts";
import type { InstalledBots } from "../play/installed-bots.ts";
import type { PairJob, PlayedGame, Runner } from "../play/jobs.ts";
import { GameRecordSchema } from "../play/records.ts";
import type { Address } from "./address.ts";
import { JobQueue } from "./job-queue.ts";
import { postingOfBots } from "./run-store.ts";
import { variableHashes } from "./variables.ts";

const ResultSchema = v.array(
  v.object({
    record: GameRecordSchema,
    kept: v.optional(v.object({ replay: v.string(), mind: v.string(), log: v.optional(v.string()) })),
  }),
);

export interface QueueOptions {
  readonly address: Address;
  readonly resolved: ResolvedBots;
  readonly inputs: readonly OutsideInputs[];
  /** The bots on this machine, to tell a broken bot from an unfit worker. */
  readonly localBots: () => Promise<InstalledBots>;
  readonly tell: (line: string) => void;
}

function checkedResult(job: PairJob, result: unknown): PlayedGame[] {
  const parsed = v.safeParse(ResultSchema, result);
  const asked = job.map(({ pair, leg, seats }) => [pair, leg, ...seats.map(({ name }) => name)]);
  const given =
    parsed.success && parsed.output.map(({ record }) => [record.pair, record.leg, ...record.bots]);
  if (parsed.success && JSON.stringify(given) === JSON.stringify(asked)) return parsed.output;
  throw new InputError("A worker sent a result that is not its job's. Check who else uses this Redis.");
}

/** Hands pairs to the workers. */
export async function openPairQueue({
  address,
  resolved,
  inputs,
  localBots,
  tell,
}: QueueOptions): Promise<Runner> {
  const queue = await JobQueue.open<PairJob>({
    address,
    tell,
    posting: postingOfBots(resolved, variableHashes(inputs)),
    async tryHere(games = [], signal) {
      const installed = await localBots();
      for (const game of games) await installed.play(game, signal);
    },
  });
  return {
    run: (work) =>
      queue.run({
        next: () => work.next(),
        onResult(job, result) {
          for (const game of checkedResult(job, result)) if (!work.signal.aborted) work.onGame(game);
        },
        signal: work.signal,
      }),
    close: () => queue.close(),
  };
}
