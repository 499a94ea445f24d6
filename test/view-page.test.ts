import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { toText } from "../src/games/miracle/protocol/wire.ts";
import { formatPosition, parsePosition } from "../src/games/miracle/replay/position.ts";
import { setUpBoard } from "../src/games/miracle/sdk/set-up.ts";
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
const drop = (page, name, bytes, others = {}) =>
  page.evaluate(
    (files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of files)
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      const [name] = files.at(-1);
      const isShown = () =>
        document.querySelector(".file")?.textContent === name ||
        document.querySelector(".notices").textContent.includes(name);
      return new Promise((resolve) =>
        new MutationObserver(() => isShown() && resolve()).observe(document.body, {
          childList: true,
          subtree: true,
          characterData: true,
        }),
      );
    },
    Object.entries({ ...others, [name]: bytes }).map(([name, bytes]) => [
      name,
      Buffer.from(bytes).toString("base64"),
    ]),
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

/** Runs in the page: steps through the game, and counts the damage numbers and those that hide a unit's hp. */
function damageNumbers(stepCount) {
  const boxes = (selector) =>
    [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
  const counts = { shown: 0, hiding: 0 };
  for (let step = 0; step < stepCount; step++) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    for (const animation of document.getAnimations()) animation.finish();
    for (const { left, right, top, bottom } of boxes(".figure")) {
      const hides = ({ x, y, width, height }) =>
        x + width / 2 > left && x + width / 2 < right && y + height / 2 > top && y + height / 2 < bottom;
      counts.shown++;
      counts.hiding += boxes(".units .hp").filter(hides).length;
    }
  }
  return counts;
}

function expectedOf(text) {
  const { map, players } = JSON.parse(text);
  const units = map.units.map(([id, camp, , , atk, , hp, , , , [x, y]]) => [id, camp, atk, hp, x, y].join());
  return [units.sort(), map.miracles.join(), players.map(([, mana, most]) => `${mana}/${most}`).join()];
}

/** Runs in the page: the parts that are not wholly in the window, the cards under a unit's box, and the texts that are under 11 px. */
function layoutFaults(selectors) {
  const { bottom: floor } = document.querySelector("main").getBoundingClientRect();
  const hidden = selectors.filter((selector) => {
    const { left, right, top, bottom, height } = document.querySelector(selector).getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth + 1 || bottom > floor + 1 || height < 10;
  });
  const small = [...document.querySelectorAll("body *")].filter((element) => {
    const hasText = [...element.childNodes].some((node) => node.data?.trim());
    const { a = 1, b = 0 } = element.getScreenCTM?.() ?? {};
    const size = Number.parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
    return hasText && element.checkVisibility() && size < 10.9;
  });
  const { scrollWidth, scrollHeight } = document.documentElement;
  const overflow = scrollWidth > innerWidth || scrollHeight > innerHeight ? ["overflow"] : [];
  const box = document.querySelector(".docked")?.getBoundingClientRect();
  const covered = [...document.querySelectorAll(".card")].filter((card) => {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    return box && box.left < right && box.right > left && box.top < bottom && box.bottom > top;
  });
  return [
    ...hidden,
    ...covered.map(({ className }) => className),
    ...small.map(({ textContent }) => textContent),
    ...overflow,
  ];
}

async function expectToFit(page, selectors) {
  for (const [width, height] of [
    [375, 667],
    [600, 800],
    [768, 1024],
    [768, 600],
    [1000, 700],
    [1366, 768],
  ]) {
    await page.setViewportSize({ width, height });
    await expect
      .poll(() => page.evaluate(layoutFaults, selectors), { timeout: 10_000, message: `${width}` })
      .toEqual([]);
  }
}

async function savePosition(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Save position").click(),
  ]);
  return { path: await download.path(), name: download.suggestedFilename() };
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

    await jump(page, 150);
    const { shown, hiding } = await page.evaluate(damageNumbers, 80);
    expect([shown > 10, hiding]).toEqual([true, 0]);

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

    for (const height of [800, 560]) {
      await page.setViewportSize({ width: 360, height });
      await page.locator(".miracle.upright").waitFor();
      const overlaps = await page.evaluate(() => {
        const tip = document.querySelector(".tip.docked");
        tip.append("A very long text. ".repeat(60));
        const box = tip.getBoundingClientRect();
        return [...document.querySelectorAll(".miracle .card")]
          .map((card) => card.getBoundingClientRect())
          .map(({ top, bottom }) => top < box.bottom && bottom > box.top);
      });
      expect(overlaps).toEqual([false, false, false, false]);
    }
  });

  it("saves a position, from which the judger plays on and the page shows the rest", async () => {
    const page = await viewBytes(bytesOf(fight));
    await jump(page, 150);
    const { path: position, name } = await savePosition(page);
    const rounds = statesOf(fight).map((text) => JSON.parse(text).round);
    expect(name).toBe(`round-${rounds[150]}-step-${150 - rounds.indexOf(rounds[150])}.position.json`);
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
    expect(await rest.getByText("Save position").isDisabled()).toBe(true);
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
          note({ kind: "mark", round: "never", cell: "nowhere" });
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

  it("explains a game that went wrong, at every size and in both languages", async () => {
    const units = [
      { camp: 0, type: "Swordsman", pos: [6, -6, 0] },
      { camp: 1, type: "BlackBat", pos: [5, -5, 0] },
      { camp: 1, type: "Archer", pos: [5, -5, 0] },
    ];
    const bot = `
      import { AiClient, runBot } from "miracle-kit";
      import { note } from "miracle-kit/runtime";
      const attack = (target) => ({ operation_type: "attack", operation_parameters: { attacker: 3, target } });
      const weigh = (after, steps) =>
        note({ kind: "plans", round: 10, after, depth: 2, nodes: 9, plans: [{ score: 1, chance: 0.7, steps }] });
      const summon = { operation_type: "summon", operation_parameters: { type: "Archer", level: 1, position: [-6, 6, 0] } };
      runBot(new (class extends AiClient {
        chooseCards() { throw new Error("no deck"); }
        play() {
          if (this.round === 10) {
            for (const label of [7, "two"]) this.mark([2, -1, -1], label);
            this.mark([1, 1, 1], "bad");
            this.attack(3, 4);
            weigh(0, [summon, attack(5)]);
            this.perform(summon);
            weigh(1, [attack(1)]);
            this.attack(3, 1);
          }
          if (this.round === 12) console.error("x".repeat(70_000));
          if (this.round === 16) process.exit(3);
          this.endRound();
          if (this.round === 10) console.error("after the end");
        }
      })());`;
    const cwd = projectWith({
      "src/main.ts": bot,
      "p.json": formatPosition(setUpBoard({ round: 10, units })),
    });
    await miracle(["judge", ".", "pass", "--from", "p.json", "--replay", "g.replay"], { cwd });
    const page = await view(join(cwd, "g.replay"));
    const texts = (selector) => page.locator(selector).allTextContents();
    const text = async (selector) => (await texts(selector)).join("|");

    expect(await text(".file")).toBe("g.replay");
    expect((await text(".turn")).match(/(chooseCards|play)\(\) threw/g)).toEqual(["chooseCards() threw"]);
    expect(await text(".log pre")).toBe("after the end\n");
    expect(await texts(".board .label")).toEqual(["7", "two"]);
    const [upper, lower] = await page
      .locator(".label")
      .evaluateAll((all) => all.map((each) => each.y.baseVal[0].value));
    expect(lower - upper).toBeGreaterThan(9.5);
    expect(await text(".trouble")).toMatch(/2 turns with errors.*not on the board\[1,1,1\]/s);
    expect(await texts(".remark")).toEqual(["played up to step 1", "played"]);
    await page.locator("button.plan").last().click();
    expect([await stepOf(page), await text(".board .order"), await text(".plan b")]).toEqual([
      1,
      "1",
      "70%|70%",
    ]);

    await page.locator('.units [data-id="3"] .body').click({ force: true });
    await page.getByText("中文").click();
    expect(await text(".docked p")).toBe("剑士 #3 不能攻击飞行生物");
    expect(await text(".trouble p")).toMatch(/^剑士 #3 不能攻击飞行生物/);
    await expectToFit(page, [".docked", ".rim"]);
    await page.keyboard.press("End");
    expect(await text(".ending")).toMatch(/第 16 回合，玩家 0 退出，退出码为 3.*被判负/);
    expect(await text(".turn")).toMatch(/被判负.*日志已满/);
    await page.getByRole("slider").hover();
    expect(await text(".read-out")).toMatch(/^第 1\d 回合神迹生命3028/);
    expect(await texts(".rounds span")).toContain("14");

    for (const name of ["a.png", "b.png"]) await drop(page, name, "not a game");
    expect(await texts(".notice")).toEqual([expect.stringMatching(/b.png 不是回放文件。请选择/)]);
    await expectToFit(page, [".rim", "h2", ".caption p", ".ending", ".notice", ".file"]);

    const read = (name) => readFileSync(join(cwd, name));
    await drop(page, "download (1)", read("g.replay"), { a: "a log", "b.txt": read("g.replay.mind.json") });
    expect([await text(".file"), await text(".versus .seat1"), await text(".notice")]).toEqual([
      "download (1)",
      "pass",
      "",
    ]);
    await page.reload();
    expect(await text("h2")).toBe("第 10 回合");

    await miracle(["judge", "bcts", "el-tetris", "--game", "tetris", "--seed", "1", "--replay", "t"], {
      cwd,
    });
    await drop(page, "t", read("t"));
    await page.keyboard.press("End");
    expect(await text(".ending p")).toMatch(/^[^a-z]+$/);
    await expectToFit(page, [".well", "dl", ".ending"]);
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
