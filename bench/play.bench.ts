import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { END_TURN } from "../src/games/miracle/engine/action.ts";
import { legalActions } from "../src/games/miracle/engine/legal.ts";
import type { State } from "../src/games/miracle/engine/state.ts";
import { toOperation } from "../src/games/miracle/protocol/operation.ts";
import { readHistory } from "../src/games/miracle/replay/history.ts";
import { formatPosition } from "../src/games/miracle/replay/position.ts";
import { Random } from "../src/search/random.ts";
import { chromiumPath, launchChromium } from "../test/support/browser.ts";
import { Player, startPlay } from "../test/support/play.ts";
import { readTraces } from "../test/support/traces.ts";
import { type Benchmark, report, within } from "./benchmark.ts";

const OPERATIONS = 30;
const EDITS = 5;
const THINK_MS = 300;

/** From the browser's time of each click to the end of the frame that shows its result. */
const TIME_CLICKS = `window.clickTimes = [];
addEventListener("click", async ({ timeStamp }) => {
  await new Promise(requestAnimationFrame);
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => { port1.onmessage = resolve; port2.postMessage(0); });
  clickTimes.push(performance.now() - timeStamp);
}, true)`;

/** Resolves when the bot has begun to think and then shown its plan. */
const NEXT_PLAN = `new Promise((resolve) => {
  let hasBegun = false;
  new MutationObserver((_, observer) => {
    hasBegun ||= document.querySelector(".advice.waiting") !== null;
    if (hasBegun && document.querySelector(".advice li")) resolve(observer.disconnect());
  }).observe(document.body, { subtree: true, childList: true });
})`;

function withinLimit(what: string, times: readonly number[], limit: number): void {
  const sorted = times.toSorted((a, b) => a - b);
  report(`${what}, median of ${times.length}`, sorted[times.length >> 1], "ms");
  const ours = sorted[times.length - 1];
  within(`${what}, slowest`, ours, limit, "ms");
}

/** The turn with the most units in the longest trace. */
function crowdedPosition(): State {
  const [longest] = readTraces().sort((a, b) => b.replay.length - a.replay.length);
  const turns = readHistory(Buffer.from(longest.replay, "base64"))
    .steps.slice(0, -1)
    .filter(({ operation }) => operation?.operation_type === "endround");
  return turns.sort((a, b) => b.state.unitCount - a.state.unitCount)[0].state;
}

async function timeClicks(player: Player, state: State): Promise<number[]> {
  const { page } = player;
  const actions = legalActions(state).filter((action) => action !== END_TURN);
  const random = new Random(1);
  await page.evaluate(TIME_CLICKS);
  for (let count = 0; count < OPERATIONS; count++) {
    await player.perform(state, toOperation(state, random.pick(actions)));
    await page.locator("[name=undo]").click();
  }
  return page.evaluate<number[]>("clickTimes");
}

async function timeEdits({ page }: Player, file: string): Promise<number[]> {
  const times: number[] = [];
  for (let edit = 0; edit < EDITS; edit++) {
    const shown = page.evaluate(NEXT_PLAN);
    // Nobody saves again at once.
    await page.waitForTimeout(1000);
    const start = performance.now();
    appendFileSync(file, `export const edit${edit} = ${edit};\n`);
    await shown;
    times.push(performance.now() - start - THINK_MS);
  }
  return times;
}

const benchmark: Benchmark = async () => {
  if (!chromiumPath) return console.log("  skipped, needs Chromium");
  const folder = mkdtempSync(join(tmpdir(), "play-bench-"));
  const repository = join(import.meta.dirname, "..");
  cpSync(join(repository, "template/miracle"), folder, { recursive: true });
  // As in a real project, the types are checked at each edit too.
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(repository, join(folder, "node_modules/miracle-kit"), "junction");
  for (const name of ["typescript", "@types"]) {
    symlinkSync(join(repository, "node_modules", name), join(folder, "node_modules", name), "junction");
  }
  const state = crowdedPosition();
  writeFileSync(join(folder, "position.json"), formatPosition(state));
  const running = await startPlay([".", "--from", "position.json", `--think-ms=${THINK_MS}`], folder);
  const browser = await launchChromium();
  try {
    const player = new Player(await browser.newPage({ viewport: { width: 1440, height: 810 } }));
    await player.page.goto(running.address);
    await player.press(`.seats .seat${state.mover}`);
    await player.turn();
    withinLimit(`a click, with ${state.unitCount} units`, await timeClicks(player, state), 50);
    withinLimit(
      "from an edit to the new plan, less thinking",
      await timeEdits(player, join(folder, "src/bot.ts")),
      1000,
    );
  } finally {
    await Promise.all([browser.close(), running.stop()]);
    rmSync(folder, { recursive: true });
  }
};

export default benchmark;
