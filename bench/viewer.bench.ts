import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { parseReplay } from "../src/games/defined/rules/replay.ts";
import { chromiumPath, launchChromium } from "../test/support/browser.ts";
import { readTraces } from "../test/support/traces.ts";
import { type Benchmark, median, report, within } from "./benchmark.ts";

const COMMAND = join(import.meta.dirname, "../dist/cli/miracle.js");
const REPLAY = "game.replay";
const OPENINGS = 5;
const PLACES = 100;
const VISITS = 3;
/** Faster than anybody clicks. */
const CLICK_PAUSE_MS = 100;

/** Runs in the page. A message posted during a frame arrives once that frame is laid out and painted. */
const TIME_JUMPS = `async (shares, pauseMs) => {
  const track = document.querySelector(".track");
  const { left, width } = track.getBoundingClientRect();
  const { port1, port2 } = new MessageChannel();
  const times = [];
  for (const share of shares) {
    if (pauseMs) await new Promise((resolve) => setTimeout(resolve, pauseMs));
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    track.dispatchEvent(new PointerEvent("pointerdown", { pointerId: 1, clientX: left + share * width }));
    await new Promise((resolve) => { port1.onmessage = resolve; port2.postMessage(0); });
    times.push(performance.now() - start);
  }
  return times;
}`;

const FIRST_PAINT = `new Promise((resolve) => new PerformanceObserver((list) => {
  for (const entry of list.getEntriesByName("first-contentful-paint")) resolve(entry.startTime);
}).observe({ type: "paint", buffered: true }))`;

const newTab = (browser: Browser): Promise<Page> =>
  browser.newPage({ viewport: { width: 1440, height: 810 } });

/** The time from navigation to the first paint, with nothing cached. */
async function openingMs(browser: Browser, pageFile: string): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < OPENINGS; run++) {
    const page = await newTab(browser);
    await page.goto(pathToFileURL(pageFile).href);
    times.push(await page.evaluate<number>(FIRST_PAINT));
    await page.close();
  }
  return median(times);
}

async function measure(browser: Browser, pageFile: string): Promise<void> {
  const blankFile = `${pageFile}.blank.html`;
  writeFileSync(blankFile, "<!doctype html>blank");
  report("opening a page of one word", await openingMs(browser, blankFile), "ms");
  within("opening the game", await openingMs(browser, pageFile), 500, "ms");

  const page = await newTab(browser);
  await page.goto(pathToFileURL(pageFile).href);
  // A person looks before the first jump, and by then the browser has finished loading.
  await page.waitForTimeout(1000);
  // Far apart, so that every jump changes the round.
  const shares = Array.from(
    { length: VISITS * PLACES },
    (_, index) => ((index * 61) % PLACES) / (PLACES - 1),
  );
  const timeJumps = (pauseMs: number): Promise<number[]> =>
    page.evaluate(`(${TIME_JUMPS})(${JSON.stringify(shares)}, ${pauseMs})`);
  const times = await timeJumps(CLICK_PAUSE_MS);
  report("median jump", median(times), "ms");
  within(`slowest of ${times.length} jumps`, Math.max(...times), 1000 / 60, "ms");
  report("slowest with a jump in every frame", Math.max(...(await timeJumps(0))), "ms");
}

/** Saves the page of a replay in `folder`, and times it. */
async function benchPage(title: string, folder: string, browser: Browser | undefined): Promise<void> {
  const pageFile = join(folder, "game.html");
  const start = performance.now();
  execFileSync(process.execPath, [COMMAND, "view", REPLAY, "--out", pageFile], {
    cwd: folder,
    stdio: "ignore",
  });
  report(`miracle view --out, on ${title}`, performance.now() - start, "ms");
  within("page size", statSync(pageFile).size / 1000, 500, "KB");
  if (browser) await measure(browser, pageFile);
  else console.log("  the page's times: skipped, needs Chromium");
}

/** Plays the SnakeGo template against itself, and gives the count of moves. */
function playSnakeGo(folder: string): number {
  cpSync(join(import.meta.dirname, "../template/snakego"), folder, { recursive: true });
  const flags = ["--no-logic", "--nodes=10", "--seed=1", "--turn-ms=60000", `--replay=${REPLAY}`];
  execFileSync(process.execPath, [COMMAND, "judge", ".", ".", ...flags], { cwd: folder, stdio: "ignore" });
  return parseReplay(readFileSync(join(folder, REPLAY)), REPLAY).moves.length;
}

const benchmark: Benchmark = async () => {
  const [longest] = readTraces().sort((a, b) => b.replay.length - a.replay.length);
  const folder = mkdtempSync(join(tmpdir(), "viewer-bench-"));
  const browser = chromiumPath ? await launchChromium() : undefined;
  try {
    writeFileSync(join(folder, REPLAY), Buffer.from(longest.replay, "base64"));
    await benchPage(`the longest trace (${longest.name})`, folder, browser);
    const project = join(folder, "snakego");
    await benchPage(`a game of SnakeGo with ${playSnakeGo(project)} moves`, project, browser);
  } finally {
    await browser?.close();
    rmSync(folder, { recursive: true });
  }
};

export default benchmark;
