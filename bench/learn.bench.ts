/** `train` on games that have only raw features, against the same bot with no model. About a quarter of an hour. */
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execute, inFolder, MIRACLE } from "./arena-runs.ts";
import { type Benchmark, compare, report } from "./benchmark.ts";

const ROOT = join(import.meta.dirname, "..");
const MINUTES = 3;
const THINK_MS = Number(process.env.LEARN_MS ?? 20);
/** For each file in raw-games/: the least score, and the games that it takes to tell. LEARN_GAME picks one. */
const TRIALS = [
  { game: "breakthrough", goal: 85, count: 200 },
  { game: "connect-four", goal: 85, count: 200 },
  { game: "einstein", goal: 60, count: 1000 },
].filter(({ game }) => game === (process.env.LEARN_GAME ?? game));

function createProject(folder: string, game: string): string {
  const source = readFileSync(join(import.meta.dirname, "raw-games", `${game}.ts`), "utf8");
  cpSync(join(ROOT, "template/saiblo/src"), join(folder, "src"), { recursive: true });
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  writeFileSync(join(folder, "src/game.ts"), source.replace("../../examples", "../examples"));
  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ type: "module", miracle: { game: "saiblo" } }),
  );
  return folder;
}

async function measure({ game, goal, count }: (typeof TRIALS)[number], folder: string): Promise<void> {
  const [cwd, untrained] = ["trained", "untrained"].map((name) => createProject(join(folder, name), game));
  const run = async (...args: string[]) =>
    JSON.parse(
      (await execute(process.execPath, [MIRACLE, ...args, "--concurrency=2", "--json"], { cwd })).stdout,
    );
  const { games, written } = await run("train", `--minutes=${MINUTES}`);
  if (!written) throw new Error(`The model for ${game} failed its test.`);
  report(`${game}: self-play in ${MINUTES} minutes`, games, "games");
  const { bots, games: played } = await run(
    "arena",
    ".",
    untrained,
    `--games=${count}`,
    `--think-ms=${THINK_MS}`,
  );
  const ours = (100 * (bots[0].wins + bots[0].draws / 2)) / played;
  const what = `${game}: score against the untrained bot at ${THINK_MS} ms`;
  compare({ what, unit: "%", ours, peer: "least", theirs: goal, better: "higher", goal: 1 });
}

const benchmark: Benchmark = async () => {
  for (const trial of TRIALS) await inFolder((folder) => measure(trial, folder));
};

export default benchmark;
