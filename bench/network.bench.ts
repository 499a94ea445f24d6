/** The speed of Miracle's default bot and of its training, beside version 0.2.0 at equal width. About three minutes. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Benchmark, compare } from "./benchmark.ts";
import { besideRelease, json, type Kit, PEER } from "./released-kit.ts";

const SPEED_GAMES = 4;
const TRAINING_MINUTES = 0.5;

interface MindOfBot {
  readonly turns: readonly { readonly round: number; readonly ms: number }[];
  readonly notes: readonly { readonly kind: string; readonly nodes: number }[];
}

/** The two play each other, so they search the same kind of positions. */
async function compareNodes(ours: Kit, zips: readonly string[]): Promise<void> {
  const totals = zips.map(() => ({ nodes: 0, ms: 0 }));
  for (let seed = 1; seed <= SPEED_GAMES; seed++) {
    const order = seed % 2 === 0 ? [0, 1] : [1, 0];
    await json(
      ours,
      "judge",
      ...order.map((at) => zips[at]),
      `--seed=${seed}`,
      "--think-ms=100",
      "--replay=game.replay",
    );
    const bots: MindOfBot[] = JSON.parse(
      readFileSync(join(ours.project, "game.replay.mind.json"), "utf8"),
    ).bots;
    for (const [seat, { turns, notes }] of bots.entries()) {
      for (const { round, ms } of turns) if (round >= 0) totals[order[seat]].ms += ms;
      for (const { kind, nodes } of notes) if (kind === "plans") totals[order[seat]].nodes += nodes;
    }
  }
  const [now, before] = totals.map(({ nodes, ms }) => (1000 * nodes) / ms);
  compare({
    what: "search",
    unit: "nodes/s",
    ours: now,
    peer: PEER,
    theirs: before,
    better: "higher",
    goal: 2,
  });
}

async function compareTraining(kits: readonly Kit[]): Promise<void> {
  const rates: number[] = [];
  for (const kit of kits) {
    const { games } = await json(
      kit,
      "train",
      `--minutes=${TRAINING_MINUTES}`,
      "--check-games=2",
      "--concurrency=2",
    );
    rates.push(games / TRAINING_MINUTES);
  }
  const [ours, theirs] = rates;
  compare({
    what: "training on two cores",
    unit: "games/min",
    ours,
    peer: PEER,
    theirs,
    better: "higher",
    goal: 2,
  });
}

const benchmark: Benchmark = () =>
  besideRelease(
    async (kits, zips) => {
      await compareNodes(kits[0], zips);
      await compareTraining(kits);
    },
    { sameModel: true },
  );

export default benchmark;
