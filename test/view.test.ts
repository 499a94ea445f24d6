import { existsSync, mkdirSync, readFileSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inflateRawSync } from "node:zlib";
import { describe, expect, it, vi } from "vitest";
import { formatPosition } from "../src/games/miracle/replay/position.ts";
import { setUpBoard } from "../src/games/miracle/sdk/set-up.ts";
import { view as miracleView } from "../src/games/miracle/view/index.ts";
import { parseMind } from "../src/judger/mind.ts";
import { miracle, miracleOnFullDisk, repository, scratchFolder } from "./support/commands.ts";
import { readTraces } from "./support/traces.ts";

const longest = readTraces(["contest"]).sort((a, b) => b.replay.length - a.replay.length)[0];
const replay = Buffer.from(longest.replay, "base64");

function folderWith(files) {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "replays"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  return cwd;
}

describe("miracle view", () => {
  it("saves the longest trace as one small page, and replaces only its own pages", async () => {
    const cwd = folderWith({ game: replay, "notes.html": "<!doctype html>mine" });
    const view = (out) => miracle(["view", "game", "--out", out], { cwd });
    expect([(await view("new/game.html")).code, (await view("new/game.html")).code]).toEqual([0, 0]);
    expect(readFileSync(join(cwd, "new/game.html")).length).toBeLessThan(500_000);
    for (const name of ["game", "notes.html"]) {
      const before = readFileSync(join(cwd, name));
      expect(await view(name)).toMatchObject({ code: 2, stderr: expect.stringMatching(/left alone/) });
      expect(readFileSync(join(cwd, name)).equals(before)).toBe(true);
    }
  });

  it.each([
    ["text", "hello", /text is not a replay/],
    ["empty", "", /empty is empty/],
    ["stub", replay.subarray(0, 40), /stub cannot be shown: it is cut off/],
    ["huge", replay, /over 64 MB/],
  ])("says what is wrong with a file: %s", async (name, content, message) => {
    const cwd = folderWith({ [name]: content });
    if (name === "huge") truncateSync(join(cwd, name), 65 * 2 ** 20);
    const result = await miracle(["view", name, "--out", "page.html"], { cwd });
    expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
    expect(existsSync(join(cwd, "page.html"))).toBe(false);
  });

  it("says so if there is no replay", async () => {
    const cwd = folderWith({});
    expect((await miracle(["view"], { cwd })).stderr).toMatch(/no replay in replays.*npm run judge/);
    expect((await miracle(["view", "lost"], { cwd })).stderr).toMatch(/no file lost/);
  });

  it("takes the newest replay, and warns of a cut and of another game's mind file", async () => {
    const cwd = folderWith({ "replays/old.replay": replay });
    utimesSync(join(cwd, "replays/old.replay"), 1, 1);
    await miracle(["judge", "rush", "pass", "--replay", "replays/new.replay"], { cwd });
    truncateSync(join(cwd, "replays/new.replay"), 1000);
    const { code, stderr } = await miracle(["view", "--out", "page.html"], { cwd });
    expect(code).toBe(0);
    expect(stderr).toMatch(/new.replay.mind.json is of another game[\s\S]*cut off in round/);
  });

  it("finds a folder's replay by its content", async () => {
    const cwd = folderWith({ "replays/3141592": replay, "replays/notes.replay": "mine" });
    utimesSync(join(cwd, "replays/3141592"), 1, 1);
    expect((await miracle(["view", "replays", "--out", "page.html"], { cwd })).code).toBe(0);
    const [, label] = /id="game-0">([^<]*)/.exec(readFileSync(join(cwd, "page.html"), "utf8"));
    expect(JSON.parse(inflateRawSync(Buffer.from(label, "base64")))).toEqual({ replayName: "3141592" });
  });

  it("has the played plan of every turn, also when Priests made the bot plan again", async () => {
    const decks = ["HolyLight:Priest/Archer/Swordsman", "HolyLight:Priest/Archer/Swordsman"];
    const cwd = folderWith({ "p.json": formatPosition(setUpBoard({ round: 40, decks })) });
    const bot = join(repository, "template/miracle");
    const options = ["--from", "p.json", "--nodes", "8", "--seed", "1", "--replay", "g"];
    expect((await miracle(["judge", bot, bot, ...options], { cwd })).code).toBe(0);
    const bytes = readFileSync(join(cwd, "g"));
    const { setup, bots } = parseMind(readFileSync(join(cwd, "g.mind.json")), "mind", bytes);
    const { plans, stepCount, roundAt } = miracleView.open(bytes, setup);
    const rounds = Array.from({ length: stepCount }, (_, step) => roundAt(step));
    const searches = bots.flatMap(({ notes }) => notes.filter(({ kind }) => kind === "plans"));
    const lastOfRound = new Map(searches.map((search) => [search.round, search]));
    const unplayed = [...lastOfRound.values()].filter(
      ({ round, after, plans: [best] }) =>
        !plans.read(rounds.indexOf(round) + after, best.steps, "en").isPlayed,
    );
    expect(searches.some(({ after }) => after > 0)).toBe(true);
    expect(unplayed).toEqual([]);
  });

  it("leaves out a mind file that is too large, and shows the replay", async () => {
    const cwd = folderWith({ "a.replay": replay, "a.replay.mind.json": "" });
    truncateSync(join(cwd, "a.replay.mind.json"), 129 * 2 ** 20);
    const { code, stderr } = await miracle(["view", "a.replay", "--out", "page.html"], { cwd });
    expect([code, stderr]).toEqual([0, expect.stringMatching(/over 128 MB.*replay alone[\s\S]*Saved/)]);
  });

  it.runIf(process.platform === "linux")("keeps the earlier page if the disk fills up", async () => {
    const cwd = folderWith({ "a.replay": replay });
    const args = ["view", "a.replay", "--out", "page.html"];
    await miracle(args, { cwd });
    const before = readFileSync(join(cwd, "page.html"), "utf8");
    const { code, stderr } = await miracleOnFullDisk(10_000, args, { cwd });
    expect([code, stderr]).toEqual([2, expect.stringMatching(/Cannot write .*the disk is full/)]);
    expect(readFileSync(join(cwd, "page.html"), "utf8")).toBe(before);
  });

  // Only xdg-open lets a test stand in for the browser.
  it.runIf(process.platform === "linux")("is opened in the browser by judge --view", async () => {
    const cwd = folderWith({});
    writeFileSync(join(cwd, "browser"), '#!/bin/sh\ncp "$1" opened.part && mv opened.part opened.html\n', {
      mode: 0o755,
    });
    const desktop = {
      XDG_CURRENT_DESKTOP: "X-Generic",
      DISPLAY: "",
      WAYLAND_DISPLAY: "",
      BROWSER: "./browser",
    };
    const { code } = await miracle(["judge", "rush", "pass", "--replay", "a.replay", "--view"], {
      cwd,
      env: desktop,
    });
    expect(code).toBe(0);
    const opened = await vi.waitFor(() => readFileSync(join(cwd, "opened.html"), "utf8"), 30_000);
    expect(opened).toBe(readFileSync(join(cwd, "a.replay.html"), "utf8"));
  });
});
