import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { scratchFolder } from "../../../../test/support/commands.ts";
import { readTraces } from "../../../../test/support/traces.ts";
import { STOCK_CARDS } from "../cards/cards.ts";
import {
  AiClient,
  apply,
  END_TURN,
  formatPosition,
  path,
  playTurn,
  reachable,
  setUpBoard,
} from "../index.ts";
import { toText } from "../protocol/wire.ts";
import { SESSION } from "./client.ts";
import { Session } from "./session.ts";

class Scripted extends AiClient {
  constructor(script) {
    super();
    this.script = script;
  }
  play() {
    this.script(this);
    this.endRound();
  }
}

const on = (setup, script) => playTurn(new Scripted(script), setUpBoard(setup));
const unit = (camp, type, pos, more) => ({ camp, type, pos, ...more });

describe("the official SDK's faults", () => {
  it("ground distance between neighbours is 1", () => {
    on({}, (bot) => expect(bot.getDistanceOnGround([-5, 5, 0], [-4, 4, 0], 0)).toBe(1));
  });

  it("ground distance goes round the abyss", () => {
    on({}, (bot) => {
      expect(bot.getDistanceOnGround([-2, 2, 0], [2, -2, 0], 0)).toBe(6);
      expect(bot.getDistanceInSky([-2, 2, 0], [2, -2, 0], 0)).toBe(4);
    });
  });

  it("the path from (-6,6,0) to (-4,4,0) has 2 steps", () => {
    on({ units: [unit(0, "Swordsman", [-6, 6, 0])] }, ({ map }) =>
      expect(path(map.units[0], [-4, 4, 0], map).map(String)).toEqual(["-6,6,0", "-5,5,0", "-4,4,0"]),
    );
  });

  it("distance is 0 to the same cell, and Infinity with no path", () => {
    on({}, (bot) => {
      expect(bot.getDistanceOnGround([-4, 4, 0], [-4, 4, 0], 0)).toBe(0);
      expect(bot.getDistanceOnGround([-4, 4, 0], [0, 0, 0], 0)).toBe(Infinity);
    });
  });

  it("a unit between two enemies can still move", () => {
    const units = [
      unit(0, "Swordsman", [-4, 4, 0]),
      unit(1, "Archer", [-3, 4, -1]),
      unit(1, "Archer", [-4, 3, 1]),
    ];
    on({ units }, ({ map }) => expect(reachable(map.units[0], map)[2]).toContainEqual([-6, 6, 0]));
  });

  it("a BlackBat may not land on the miracle", () => {
    on({ units: [unit(0, "BlackBat", [-6, 6, 0])] }, ({ map }) => {
      expect(reachable(map.units[0], map)[1]).toHaveLength(5);
      expect(path(map.units[0], [-7, 7, 0], map)).toBeUndefined();
    });
  });

  it("canAttack is false on an ally, and goes by range on a miracle", () => {
    const units = [
      unit(0, "Swordsman", [6, -6, 0]),
      unit(0, "Archer", [6, -7, 1]),
      unit(1, "BlackBat", [5, -5, 0]),
    ];
    on({ units }, (bot) => {
      const [swordsman, archer, bat] = bot.map.units;
      const [, miracle] = bot.map.miracles;
      const pairs = [
        [swordsman, archer],
        [swordsman, miracle],
        [archer, miracle],
        [swordsman, bat],
        [bat, swordsman],
      ];
      expect(pairs.map(([a, b]) => bot.canAttack(a, b))).toEqual([false, true, false, false, true]);
    });
  });

  it("positions compare by value", () => {
    on({ units: [unit(0, "Archer", [0, 5, -5])], barracks: [-1, 1, -1, 0] }, (bot) => {
      expect([bot.getUnitByPos([0, 5, -5], false).id, bot.getUnitByPos([0, 5, -5], true)]).toEqual([
        3,
        undefined,
      ]);
      const cells = [
        [0, 5, -5],
        [6, 6, -12],
        [0, -5, 5],
        [1, 5, -6],
      ];
      expect(cells.map((pos) => bot.checkBarrack(pos))).toEqual([0, 1, -1, -2]);
      expect(bot.map.barracks.map(({ pos }) => pos).includes(bot.map.units[0].pos)).toBe(true);
    });
  });

  it.each([
    [49, 6],
    [50, 7],
    [75, 8],
  ])("a card's slot count goes by turn: in round %i it is %i at any level", (round, count) => {
    on({ round }, (bot) =>
      expect([1, 3].map((level) => bot.getCreatureCard("Swordsman", level).availableCount)).toEqual([
        count,
        count,
      ]),
    );
  });

  it("an extra updateGameInfo() does nothing in a turn, and is a clear error after it", () => {
    on({}, (bot) => {
      bot.updateGameInfo();
      expect(bot.round).toBe(0);
      bot.endRound();
      expect(() => bot.updateGameInfo()).toThrow("Remove updateGameInfo()");
    });
  });
});

describe("look-ups", () => {
  it("measure round enemies but through friends, up to a unit or a miracle", () => {
    on({ units: [unit(1, "Archer", [-5, 5, 0])] }, (bot) => {
      const steps = (to, camp) => bot.getDistanceOnGround([-4, 4, 0], to, camp);
      expect([
        steps([-6, 6, 0], 0),
        steps([-6, 6, 0], 1),
        steps([-5, 5, 0], 0),
        steps([-7, 7, 0], 1),
      ]).toEqual([3, 2, 1, 3]);
    });
  });

  it("list the summon cells of the miracle and the barracks held", () => {
    on({ barracks: [0, -1, -1, 0] }, (bot) =>
      expect([0, 1].map((camp) => bot.getSummonPosByCamp(camp).length)).toEqual([11, 5]),
    );
  });

  it("say where an artifact may be aimed, whatever the mana", () => {
    const decks = ["InfernoFlame:Archer/Swordsman/Priest", "SalamanderShield:Archer/Swordsman/Priest"];
    on({ decks, units: [unit(0, "Archer", [-4, 4, 0])] }, (bot) => {
      const [flame, shield] = bot.players.map(({ artifact }) => artifact[0]);
      const targets = [[-3, 3, 0], [-4, 4, 0], [-1, 1, 0], [3, -3, 0], bot.map.units[0]];
      expect(targets.map((target) => bot.canUseArtifact(flame, target))).toEqual([
        true,
        false,
        false,
        false,
        false,
      ]);
      expect(targets.map((target) => bot.canUseArtifact(shield, target))).toEqual([
        false,
        false,
        false,
        false,
        true,
      ]);
      expect(bot.canUseArtifact(flame, [3, -3, 0], 1)).toBe(true);
    });
  });

  it("read the cards", () => {
    on({}, (bot) => {
      expect(bot.getCreatureCard("Archer", 2)).toMatchObject({ cost: 4, atk: 2, maxHp: 3, minAtkRange: 3 });
      expect(bot.getArtifactCard("WindBlessing")).toMatchObject({ cost: 8, coolDown: 12, affectRange: 1 });
      expect(() => bot.getCreatureCard("Inferno", 2)).toThrow("no card for a level 2 Inferno");
    });
  });

  it("say what is wrong when used too early", () => {
    expect(() => new Scripted().myCamp).toThrow("do this in chooseCards() or play()");
  });
});

describe("operations", () => {
  it("block until the new state is in, and say why they were refused", () => {
    const { operations, refusals } = on({ units: [unit(0, "Archer", [-4, 4, 0])] }, (bot) => {
      expect(bot.summon("Archer", 1, [-6, 6, 0])).toEqual({ ok: true });
      expect(bot.players[0]).toMatchObject({ mana: 0, newlySummonedIdList: [4] });
      // Whatever a bot does to its copy of the state, the reasons stay right.
      apply(bot.state, END_TURN);
      expect(bot.move(4, [-5, 5, 0])).toEqual({ ok: false, reason: "Archer 4 was summoned this turn" });
      expect(bot.attack(bot.map.units[0], bot.map.miracles[1]).reason).toContain("the target is 11 away");
      expect(bot.use(bot.players[0].artifact[0], [0, 0, 0]).reason).toContain("costs 6 mana");
    });
    expect([operations.length, refusals.length]).toEqual([2, 3]);
  });

  it("are not sent after endRound", () => {
    const log = vi.spyOn(console, "error").mockImplementation(() => {});
    const { operations, state } = on({}, (bot) => {
      bot.endRound();
      expect(bot.summon("Archer", 1, [-6, 6, 0]).reason).toContain("already been ended");
    });
    expect([operations.length, state.round, log.mock.calls.length]).toEqual([1, 1, 1]);
    log.mockRestore();
  });

  it("get the official logic's verdict, and a reason of the engine's, in recorded games", () => {
    let refused = 0;
    for (const { steps } of readTraces(["contest"])) {
      let at = 0;
      const channel = { receive: () => steps[at].state, send: () => at++ };
      const sessions = [0, 1].map((camp) => new Session(channel, camp, STOCK_CARDS, {}));
      while (at < steps.length - 1) {
        const { ok, op, state } = steps[at];
        const session = sessions[JSON.parse(state).camp];
        if (!session.isMyTurn) session.awaitTurn();
        const result = session.perform(JSON.parse(op));
        expect([result.ok, /kit's rules/.test(result.reason)]).toEqual([ok, false]);
        if (!ok) refused++;
      }
    }
    expect(refused).toBeGreaterThan(100);
  });

  it("name the artifact by the id that the server has for it", () => {
    const message = JSON.parse(toText(setUpBoard()));
    message.players[0][0][0][0] = 7;
    const sent = [];
    const channel = { receive: () => JSON.stringify(message), send: (text) => sent.push(JSON.parse(text)) };
    const bot = new Scripted();
    bot[SESSION] = new Session(channel, 0, STOCK_CARDS, {});
    bot[SESSION].awaitTurn();
    const reasons = [0, bot.players[0].artifact[0]].map((artifact) => bot.use(artifact, [0, 0, 0]).reason);
    expect(sent.map((operation) => operation.operation_parameters.card)).toEqual([7, 7]);
    expect(reasons).toEqual(Array(2).fill("HolyLight costs 6 mana, and you have 2"));
  });
});

describe("playTurn", () => {
  it("loads a saved position, and gives the bot its deck, its score and the budget", () => {
    const board = setUpBoard({ round: 31, decks: [undefined, "WindBlessing:BlackBat/Priest/Archer"] });
    board.setKills(1, 9);
    const file = join(scratchFolder(), "position.json");
    writeFileSync(file, `\uFEFF${formatPosition(board).replaceAll("\n", "\r\n")}`);
    let seen = [];
    const bot = new Scripted(({ myCamp, myCreatures, state, settings, clock }) => {
      seen = [
        myCamp,
        myCreatures,
        state.kills(1),
        settings.nodes,
        clock.deadline(2000) - performance.now() <= 70,
      ];
    });
    expect(playTurn(bot, file, { nodes: 500, thinkMs: 70 }).state.round).toBe(32);
    expect(seen).toEqual([1, ["BlackBat", "Priest", "Archer"], 9, 500, true]);
  });

  it("lets a throw through, and reports an unended turn", () => {
    expect(() => on({}, (bot) => bot.getUnitById(99).hp)).toThrow(TypeError);
    const idle = Object.assign(new Scripted(), { play() {} });
    expect(() => playTurn(idle, setUpBoard())).toThrow("without ending its turn");
  });

  it("stops at the winning blow, and leaves the position as it was", () => {
    const board = setUpBoard({ miracleHp: [30, 1], units: [unit(0, "Swordsman", [6, -6, 0])] });
    const bot = new Scripted(() => {
      for (;;) bot.attack(3, 1);
    });
    const { operations, state } = playTurn(bot, board);
    expect([operations.length, state.miracleHp(1), board.miracleHp(1)]).toEqual([1, -1, 1]);
    expect(() => playTurn(bot, state)).toThrow("The game is over");
  });
});

it("setUpBoard gives auras and takes slots, and refuses what cannot be", () => {
  on({ units: [unit(0, "Priest", [-4, 4, 0]), unit(0, "Archer", [-5, 5, 0])] }, (bot) =>
    expect([bot.map.units[1].atk, bot.players[0].creatureCapacity[0].availableCount]).toEqual([2, 2]),
  );
  expect(() => setUpBoard({ units: [unit(0, "Archer", [0, 0, 0])] })).toThrow(
    "No Archer can stand on [0,0,0]",
  );
  expect(() => setUpBoard({ units: [unit(0, "Archer", [-4, 4, 0], { hp: 3 })] })).toThrow("1 to 2 hp");
});
