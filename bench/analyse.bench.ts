import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { readHistory } from "../src/games/miracle/replay/history.ts";
import { type RatedTurn, worstTurns } from "../src/studio/page/analysis.ts";
import { readTraces } from "../test/support/traces.ts";
import { type Benchmark, compare, within } from "./benchmark.ts";
import { DEFAULT_BOT } from "./planted-bugs.ts";
import { BAD_TURNS, type Planting, plantedGame } from "./planted-games.ts";

const COMMAND = join(import.meta.dirname, "../dist/cli/miracle.js");
const GAMES_OF_A_KIND = 10;
const PLAYER_NODES = 300;
const FIRST_SEEDS = { pass: 100, random: 200 };

const analyse = (cwd: string, ...args: string[]): string =>
  execFileSync(process.execPath, [COMMAND, "analyse", ...args], {
    cwd,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
    maxBuffer: Infinity,
  });

/** The whole command, with the page and a bot to ask, on the recorded game of 100 rounds that has the most operations. */
function timeLongGame(folder: string): void {
  const [longest] = readTraces()
    .map(({ replay }) => Buffer.from(replay, "base64"))
    .filter((replay) => replay.length > 10_000 && readHistory(replay).steps.at(-1)?.state.round === 100)
    .sort((a, b) => b.length - a.length);
  writeFileSync(join(folder, "long.replay"), longest);
  const start = performance.now();
  analyse(folder, "long.replay", "--bot", DEFAULT_BOT, "--out", "long.html");
  const ours = (performance.now() - start) / 1000;
  const what = `a game of 100 rounds on ${availableParallelism()} cores`;
  within(what, ours, 15, "s");
}

function countFound(folder: string, kind: Planting["kind"]): number {
  mkdirSync(join(folder, kind));
  const planted = new Map<string, number>();
  for (let seed = FIRST_SEEDS[kind]; planted.size < GAMES_OF_A_KIND; seed++) {
    const { replay, round } = plantedGame({ seed, kind, nodes: PLAYER_NODES, fromRound: 12 + (seed % 15) });
    if (round === undefined) continue;
    writeFileSync(join(folder, kind, `${seed}.replay`), replay);
    planted.set(`${seed}.replay`, round);
  }
  const games: { replay: string; turns: RatedTurn[] }[] = JSON.parse(analyse(folder, kind, "--json")).games;
  return games.filter((game) =>
    [...worstTurns(game, 0), ...worstTurns(game, 1)].some(({ round }) => round === planted.get(game.replay)),
  ).length;
}

const benchmark: Benchmark = () => {
  const folder = mkdtempSync(join(tmpdir(), "analyse-bench-"));
  try {
    timeLongGame(folder);
    for (const kind of Object.keys(BAD_TURNS) as Planting["kind"][]) {
      const ours = (100 * countFound(folder, kind)) / GAMES_OF_A_KIND;
      const what = `planted ${kind} turns among their side's three worst, in ${GAMES_OF_A_KIND} games`;
      compare({ what, unit: "%", ours, peer: "at least", theirs: 90, better: "higher", goal: 1 });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
};

export default benchmark;
