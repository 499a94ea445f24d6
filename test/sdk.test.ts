import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { installBot } from "../src/bots/install.ts";
import { resolveBots } from "../src/bots/resolve/resolve.ts";
import { formatPosition, setUpBoard } from "../src/games/miracle/index.ts";
import { playMatch } from "../src/judger/match.ts";
import { wholeLog } from "../src/judger/outcome.ts";
import { repository, run } from "./support/commands.ts";
import { projectWith } from "./support/projects.ts";

const botWith = (members, files) =>
  projectWith({
    "src/main.ts": `import { AiClient, runBot } from "miracle-kit";\nrunBot(new (class extends AiClient { ${members} })());`,
    ...files,
  });

/** Plays a bundled bot, as a process, against a built-in. */
async function play(project, { opponent = "pass", seat = 0, settings, setup } = {}) {
  const { game, data, bots } = await resolveBots(seat ? [opponent, project] : [project, opponent], {});
  const launches = await Promise.all(bots.map((bot) => installBot(bot, { game, data })));
  const seatedBots = launches.map((launch) => ({ launch, settings }));
  const { result, seats } = await playMatch({
    game,
    setup: { seed: 1, data, turnMs: 30_000, ...setup },
    seatedBots,
  });
  const report = seats[seat];
  expect(report.fault).toBeUndefined();
  const notes = (kind) => report.notes.filter((note) => note.kind === kind);
  return { result, report, notes, log: wholeLog(report) };
}

test("a throw, an unended turn and an operation after endRound each cost no more than that turn", async () => {
  const { report, notes, log } = await play(
    botWith(`play() {
      if (this.round === 0) throw new Error("oops");
      if (this.round === 2) return;
      this.endRound();
      this.endRound();
      if (this.round === 4) this.summon("Archer", 1, [-6, 6, 0]);
    }`),
  );
  expect(notes("rescue").map(({ round, cause }) => `${round} ${cause}`)).toEqual(["0 throw", "2 unended"]);
  expect(log).toContain("Round 4: summon was not sent");
  expect([report.turns.length, report.dropped, report.refused]).toEqual([51, 0, 0]);
});

test("an illegal deck is reported, and replaced by one that the bot is told of", async () => {
  const { notes, log } = await play(
    botWith(`chooseCards() { this.myCreatures = ["Priest", "Priest", "Inferno"]; this.init(); }
      play() { if (this.round === 0) console.log(this.myCreatures.join()); this.endRound(); }`),
  );
  expect(notes("rescue")).toMatchObject([{ round: -1, message: expect.stringContaining("three different") }]);
  expect(log).toContain("Archer,Swordsman,VolcanoDragon");
});

test("a bot takes the tools' deck and seed, and lives through a random opening", async () => {
  const project = botWith(`chooseCards() {}
    play() {
      const { name } = this.players[this.myCamp].artifact[0];
      if (this.round < 10) console.log(this.state.round, name, this.myCreatures[0], this.random.next());
      this.endRound();
    }`);
  const options = {
    seat: 1,
    settings: { deck: "WindBlessing:Priest/BlackBat/Archer" },
    setup: { openingTurns: 3 },
  };
  const { log } = await play(project, options);
  expect(log.match(/^\d+ \w+ \w+/gm)).toEqual(["1 WindBlessing Priest", "9 WindBlessing Priest"]);
  expect((await play(project, options)).log).toBe(log);
});

test("an edited Data.json changes the cards and the reasons", async () => {
  const data = JSON.parse(readFileSync(join(repository, "Data.json"), "utf8"));
  data.UnitData.Archer.cost[0] = 99;
  const members = `play() {
    if (this.round === 0) console.log(this.getCreatureCard("Archer", 1).cost, this.summon("Archer", 1, [-6, 6, 0]).reason);
    this.endRound();
  }`;
  const { log } = await play(botWith(members, { "Data.json": JSON.stringify(data) }));
  expect(log).toContain("99 a level 1 Archer costs 99 mana");
});

test("a test's board has the project's cards, however they were saved, and stock ones without any", async () => {
  const data = JSON.parse(readFileSync(join(repository, "Data.json"), "utf8"));
  const stockHp = data.UnitData.Archer.hp[0];
  data.UnitData.Archer.hp[0] = 99;
  const text = JSON.stringify(data);
  const script = `import { setUpBoard } from "${pathToFileURL(join(repository, "dist/games/miracle/index.js"))}";
    const state = setUpBoard({ units: [{ camp: 0, type: "Archer", pos: [-4, 4, 0] }] });
    console.log(String(state.hp([...state.units()][0])));`;
  const hpWith = async (files) => {
    const cwd = projectWith({ "board.js": script, ...files });
    const { stdout, stderr } = await run(process.execPath, ["board.js"], { cwd });
    return stdout.trim() || stderr;
  };
  expect(await hpWith({})).toBe(`${stockHp}`);
  expect(await hpWith({ "Data.json": text })).toBe("99");
  expect(await hpWith({ "data.JSON": Buffer.from(`\uFEFF${text}`, "utf16le") })).toBe("99");
  expect(await hpWith({ "Data.json": "{}" })).toMatch(/Data\.json: \w+ is missing/);
});

test("marks are noted only in a game that is watched", async () => {
  const project = botWith(
    `play() { if (this.round === 2) this.mark([0, 5, -5], "here", "red"); this.endRound(); }`,
  );
  const marks = async (watched) => (await play(project, { settings: { watched } })).notes("mark");
  expect(await marks(true)).toEqual([
    { kind: "mark", round: 2, cell: [0, 5, -5], label: "here", color: "red" },
  ]);
  expect(await marks(false)).toEqual([]);
});

test.each([0, 1])(
  "the behaviours template wins cleanly from seat %i, and tells the viewer its orders",
  async (seat) => {
    const options = { opponent: "random", seat, settings: { watched: true } };
    const { result, report, notes, log } = await play(join(repository, "template/behaviours"), options);
    expect([result.winner, report.refused, notes("rescue"), log.trim()]).toEqual([seat, 0, [], ""]);
    expect(notes("unit")[0]).toMatchObject({ label: "hostile", target: seat ? [0, -5, 5] : [0, 5, -5] });
  },
);

test("an illegal action in a strategy is reported with its line, and the bot plays on, even if it is tried for ever", async () => {
  const source = `import { attackAction, listSummons, MAX_ACTIONS, otherCamp, runBot, SearchBot } from "miracle-kit";
    const options = new Int32Array(MAX_ACTIONS);
    function fillTurn(turn) {
      const { state } = turn;
      if (listSummons(state, options) > 0) turn.play(options[0]);
      while (state.armySize(state.mover) > 0 && !turn.isOver) turn.play(attackAction(state.armyUnit(state.mover, 0), otherCamp(state.mover)));
    }
    runBot(new (class extends SearchBot { createStrategy() { return { fillTurn, evaluate: (state) => state.armySize(state.mover) }; } })());`;
  const { report, notes, log } = await play(projectWith({ "src/main.ts": source }), {
    settings: { nodes: 1 },
    setup: { from: formatPosition(setUpBoard({ round: 96 })) },
  });
  expect(notes("illegal")[0]).toMatchObject({
    round: 96,
    action: "attack miracle 1 with Archer 3",
    reason: "Archer 3 was summoned this turn",
    place: "src/main.ts:6",
  });
  expect(notes("illegal")[0].count).toBeGreaterThan(1);
  expect(log.match(/src\/main\.ts:6/g)).toHaveLength(1);
  expect([report.refused, notes("rescue"), report.turns.length]).toEqual([0, [], 3]);
});

test.each([0, 1])("after --from, the bot in seat %i knows the kills", async (seat) => {
  const board = setUpBoard({ round: 96 });
  board.setKills(0, 48);
  board.setKills(1, 47);
  const cwd = botWith(
    `play() { console.log("kills", this.state.kills(0), this.state.kills(1)); this.endRound(); }`,
    {
      "late.json": formatPosition(board),
    },
  );
  const bots = seat ? ["pass", "."] : [".", "pass"];
  const command = [join(repository, "dist/cli/miracle.js"), "judge", ...bots, "--from", "late.json"];
  const { stderr } = await run(process.execPath, command, { cwd });
  expect(stderr.match(/kills.*\d/g)).toEqual(["kills 48 47", "kills 48 47"]);
});
