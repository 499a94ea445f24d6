import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { parsePosition } from "../src/miracle/core/position.ts";
import { toText } from "../src/miracle/core/wire.ts";
import { chromiumPath, launchChromium } from "./support/browser.ts";
import { miracle, scratchFolder } from "./support/commands.ts";
import { projectWith } from "./support/projects.ts";
import { readTraces } from "./support/traces.ts";

const MARKUP = "</script><img src=x onerror=alert(1)><!--";
const traces = readTraces();
const fight = traces.find(({ name }) => name === "sample-py-v-zlw");
const bytesOf = (trace) => Buffer.from(trace.replay, "base64");
const statesOf = (trace) => trace.steps.filter((step) => step.ok).map((step) => step.state);

let browser: Awaited<ReturnType<typeof launchChromium>>;

/** Opens the page that the command saves. The test fails on any console message or request. */
async function view(replayFile, options = {}) {
  const pageFile = `${replayFile}.html`;
  expect((await miracle(["view", replayFile, "--out", pageFile])).code).toBe(0);
  const page = await browser.newPage({ viewport: { width: 1440, height: 810 }, locale: "en-US", ...options });
  const noise = [];
  await page.route(/^(?!file:)/, (route) => route.abort());
  page.on("console", (message) => noise.push(message.text()));
  page.on("pageerror", (error) => noise.push(error.stack));
  page.on("request", (request) => request.isNavigationRequest() || noise.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(noise).toEqual([]);
  });
  await page.goto(pathToFileURL(pageFile).href);
  return page;
}

function viewBytes(bytes, options) {
  const file = join(scratchFolder(), "game");
  writeFileSync(file, bytes);
  return view(file, options);
}

/** Resolves once the page has shown the file or complained of it. */
const drop = (page, name, bytes) =>
  page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      return new Promise((resolve) =>
        new MutationObserver(() => resolve()).observe(document.querySelector(".notices").parentNode, {
          childList: true,
          subtree: true,
        }),
      );
    },
    [name, Buffer.from(bytes).toString("base64")],
  );

const jump = (page, step) =>
  page.evaluate((step) => {
    const track = document.querySelector(".track");
    const { left, width } = track.getBoundingClientRect();
    const clientX = left + (width * step) / Number(track.ariaValueMax);
    track.dispatchEvent(new PointerEvent("pointerdown", { pointerId: 1, clientX }));
  }, step);

const stepOf = async (page) => Number(await page.getByRole("slider").getAttribute("aria-valuenow"));

/** Runs in the page: the units, miracles and mana as they are drawn at each step. */
function drawnAt(steps) {
  const track = document.querySelector(".track");
  const { left, width } = track.getBoundingClientRect();
  const texts = (root, selector) => [...root.querySelectorAll(selector)].map((each) => each.textContent);
  return steps.map((step) => {
    const clientX = left + (width * step) / Number(track.ariaValueMax);
    track.dispatchEvent(new PointerEvent("pointerdown", { pointerId: 1, clientX }));
    const units = [...document.querySelectorAll(".units .token")].map((token) => {
      const [across, down] = token.firstChild.getAttribute("transform").match(/-?[\d.]+/g);
      const [sum, difference] = [across / 30, down / 17.32];
      const [x, y] = [(sum - difference) / 2, (sum + difference) / 2].map(Math.round);
      return [token.dataset.id, Number(token.matches(".seat1")), ...texts(token, "text"), x, y].join();
    });
    return [
      units.sort(),
      texts(document, ".shrine text").join(),
      texts(document, ".gauge:nth-child(3) b").join(),
    ];
  });
}

function expectedOf(text) {
  const { map, players } = JSON.parse(text);
  const units = map.units.map(([id, camp, , , atk, , hp, , , , [x, y]]) => [id, camp, atk, hp, x, y].join());
  return [units.sort(), map.miracles.join(), players.map(([, mana, most]) => `${mana}/${most}`).join()];
}

async function savePosition(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Save position").click(),
  ]);
  return download.path();
}

describe.skipIf(!chromiumPath && !process.env.CI)("the replay page", () => {
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  // history.test.ts compares every step of every trace. Here one trace is, and a sample of the others.
  it("opens every trace that is dropped on it, and draws the trace's states", async () => {
    const page = await viewBytes(bytesOf(fight));
    for (const trace of traces) {
      await drop(page, trace.name, bytesOf(trace));
      const states = statesOf(trace);
      const stride = trace === fight ? 1 : 199;
      const steps = [...states.keys()].filter((step) => step % stride === 0);
      expect(await page.evaluate(drawnAt, steps), trace.name).toEqual(
        steps.map((step) => expectedOf(states[step])),
      );
      expect(await page.locator(".notice").count()).toBe(0);
    }
  });

  it("steps, plays and pauses by keyboard and mouse", async () => {
    const page = await viewBytes(bytesOf(fight));
    const rounds = statesOf(fight).map((text) => JSON.parse(text).round);
    const after = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return stepOf(page);
    };
    expect(await after("ArrowLeft", "ArrowRight")).toBe(1);
    expect(await after("ArrowDown", "ArrowDown", "ArrowDown")).toBe(rounds.indexOf(rounds[1] + 3));
    expect(await after("ArrowUp")).toBe(rounds.indexOf(rounds[1] + 2));
    await page.getByLabel("Start").click();
    await page.getByLabel("Play").click();
    await expect.poll(() => stepOf(page), { timeout: 30_000 }).toBeGreaterThan(1);
    await after(" ");
    expect(await page.getByLabel("Play").count()).toBe(1);

    await page.getByLabel("Speed").selectOption("32");
    await jump(page, rounds.length - 20);
    await after(" ");
    await page.locator(".ending").waitFor();
    expect(await page.locator(".ending").innerText()).toContain(fight.scores.join(" : "));
  });

  it("shows a cell's coordinates, and the reach of a unit that is clicked", async () => {
    const trace = traces.find(({ steps }) => steps.some((step) => step.ok && step.legal?.move.length > 20));
    const accepted = trace.steps.filter((step) => step.ok);
    const index = accepted.findIndex((step) => step.legal?.move.length > 20);
    const { legal, state } = accepted[index];
    const [[id]] = legal.move;
    const pos = JSON.parse(state).map.units.find((unit) => unit[0] === id)[10];
    const page = await viewBytes(bytesOf(trace));
    await jump(page, index);
    await page.locator(`.units [data-id="${id}"] .body`).click({ force: true });
    expect(await page.locator(".tip").innerText()).toContain(`[${pos}]`);
    const dots = await page.locator(".dots").getAttribute("d");
    expect(dots.match(/M/g)).toHaveLength(legal.move.filter(([mover]) => mover === id).length);
  });

  it("saves a position, from which the judger plays on and the page shows the rest", async () => {
    const page = await viewBytes(bytesOf(fight));
    await jump(page, 150);
    const position = await savePosition(page);
    expect(toText(parsePosition(readFileSync(position, "utf8")))).toBe(statesOf(fight)[150]);

    const replay = join(scratchFolder(), "on.replay");
    const { stdout } = await miracle([
      "judge",
      "rush",
      "rush",
      "--from",
      position,
      "--replay",
      replay,
      "--json",
    ]);
    const rest = await view(replay);
    expect(await rest.evaluate(drawnAt, [0])).toEqual([expectedOf(statesOf(fight)[150])]);
    await rest.keyboard.press("End");
    expect(await rest.locator(".ending").innerText()).toContain(JSON.parse(stdout).scores.join(" : "));
    expect(await rest.locator(".notice").count()).toBe(0);
    await drop(rest, "alone.replay", readFileSync(replay));
    expect(await rest.locator(".notice").innerText()).toMatch(/saved position in round \d+.*mind\.json/);
  });

  it("shows a bot's log, refusals, marks and plans, with markup as text", async () => {
    const bot = `
      import { AiClient, runBot } from "miracle-kit";
      import { note } from "miracle-kit/runtime";
      const summon = { operation_type: "summon", operation_parameters: { type: "Archer", level: 1, position: [-6, 6, 0] } };
      const plans = [{ score: 12.5, steps: [summon, null] }, { score: -3, steps: [] }];
      runBot(new (class extends AiClient {
        myCreatures = ["Archer", "Swordsman", "Priest"];
        play() {
          console.error(${JSON.stringify(MARKUP)});
          this.mark([1, 1, -2], "<b>here</b>", "url(x)");
          note({ kind: "plans", round: this.round, depth: 2, nodes: 1234, plans });
          note({ kind: "mark", round: this.round, cell: "nowhere" });
          if (this.round === 4) this.move(99, [0, 0, 0]);
          this.endRound();
        }
      })());`;
    const project = projectWith({ "src/main.ts": bot });
    const replay = join(project, "game.replay");
    expect((await miracle(["judge", project, "pass", "--replay", replay])).code).toBe(0);
    const mind = JSON.parse(readFileSync(`${replay}.mind.json`, "utf8"));
    mind.bots[1].name = MARKUP;
    writeFileSync(`${replay}.mind.json`, JSON.stringify(mind));

    const page = await view(replay);
    const text = (selector) => page.locator(selector).first().textContent();
    expect(await text(".versus .seat1")).toBe(MARKUP);
    expect(await text(".log pre")).toBe(`${MARKUP}\n`);
    expect(await text(".board .label")).toBe("<b>here</b>");
    expect(await page.locator("img").count()).toBe(0);
    expect(await text(".time")).toMatch(/^[\d.]+ ms$/);
    expect(await text("button.plan")).toBe("+12.5Summon Archer L1 at [-6,6,0]");
    expect(await page.locator(".board .ghost").count()).toBe(1);
    await page.locator("button.plan").last().click();
    expect(await page.locator(".board .ghost").count()).toBe(0);
    await page.getByText("1 turn with errors").click();
    expect(await text("h2")).toBe("Round 4");
    expect(await text("section.trouble")).toContain("no unit has the id 99");
  });

  it("says what is amiss with a replay, and keeps the game if a file is none", async () => {
    const page = await viewBytes(bytesOf(fight).subarray(0, 20_001));
    const notice = () => page.locator(".notice").last().innerText();
    expect(await notice()).toMatch(/cut off in round \d+/);
    await page.getByRole("button", { name: "Show" }).click();
    const last = await stepOf(page);
    await drop(page, "<i>photo.png", "not a game");
    expect(await notice()).toContain("<i>photo.png is not a replay");
    expect(await page.evaluate(drawnAt, [last])).toEqual([expectedOf(statesOf(fight)[last])]);

    const hole = bytesOf(traces.find(({ name }) => name === "inferno-back-cell"));
    // Aims the InfernoFlame, and with it the summon and spawn rows, at x = -9.
    for (let at = 0; at + 28 <= hole.length; at += 28)
      if ([3, 9, 18].includes(hole.readInt32BE(at + 4))) hole.writeInt32BE(-9, at + 16);
    await drop(page, "hole", hole);
    expect(await notice()).toMatch(/disagree.*outside the map/);
    await page.getByRole("button", { name: "Show" }).click();
    expect((await page.evaluate(drawnAt, [await stepOf(page)]))[0][0]).toEqual([
      expect.stringMatching(/,8,12,-9,/),
    ]);
  });

  it("speaks the browser's language, and fits a phone", async () => {
    const page = await viewBytes(bytesOf(fight), { locale: "zh-CN", viewport: { width: 360, height: 740 } });
    await page.getByLabel("下一回合").click();
    expect(await page.locator("h2").innerText()).toBe("第 1 回合");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await page.getByText("English").click();
    expect(await page.locator("h2").innerText()).toBe("Round 1");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
