import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import {
  AiClient,
  allPosInMap,
  apply,
  Behaviours,
  cubeDistance,
  END_TURN,
  playTurn,
  posOf,
  reachable,
  setUpBoard,
} from "../index.ts";
import { judgeOperation } from "../protocol/operation.ts";

class Scripted extends AiClient {
  army = new Behaviours(this);
  script;
  play() {
    this.script?.(this.army, (id) => this.getUnitById(id), this);
    this.army.tick();
    this.endRound();
  }
}

const at = (x, y) => [x, y, 0 - x - y];
const own = (type, x, y, more) => ({ camp: 0, type, pos: at(x, y), level: 3, ...more });
const foe = (type, x, y, more) => ({ ...own(type, x, y, more), camp: 1 });
const hits = (attacker, target) => ({ operation_type: "attack", operation_parameters: { attacker, target } });
const goes = (mover, x, y) => ({
  operation_type: "move",
  operation_parameters: { mover, position: at(x, y) },
});

/** A game in which camp 0 follows orders. The units have the ids 3, 4, 5 and so on. */
class Game {
  bot = new Scripted();
  constructor(units, setup) {
    this.state = setUpBoard({ units, round: 40, ...setup });
  }
  /** Plays an own turn, after letting the opponent pass if it has to, and returns the moves and attacks. */
  tick(script, options) {
    if (this.state.mover === 1) this.reply();
    this.bot.script = script;
    const { operations, refusals, state } = playTurn(this.bot, this.state, options);
    expect(refusals).toEqual([]);
    this.state = state;
    return operations.filter(({ operation_type }) => operation_type !== "endround");
  }
  order(id, changes) {
    return this.tick((army, unit, bot) =>
      army.order(unit(id), typeof changes === "function" ? changes(unit, bot.map) : changes),
    );
  }
  ticks(count) {
    return Array.from({ length: count }, () => this.tick()).flat();
  }
  reply(...operations) {
    for (const operation of operations) {
      const verdict = judgeOperation(this.state, operation);
      expect(verdict.refusal).toBeUndefined();
      apply(this.state, verdict.action);
    }
    apply(this.state, END_TURN);
  }
  pos(id) {
    return posOf(this.state.cell(this.state.findUnit(id)));
  }
  apart(a, b) {
    return cubeDistance(this.pos(a), this.pos(b));
  }
  orders(id) {
    return this.bot.army.ordersOf({ id });
  }
}

function captureWarnings() {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  return warn;
}

// The cells from (2,-6) to (8,2) and their mirror images are open ground.
describe("properties", () => {
  it("default to a peaceful unit of its camp's group that stays where it is", () => {
    const game = new Game([own("Swordsman", -5, 2), foe("Swordsman", -4, 2)]);
    expect(game.order(3, {})).toEqual([]);
    expect(game.orders(3)).toEqual({
      state: "peaceful",
      distance: 5,
      force: false,
      group: 0,
      neutral: "hostile",
      moveState: "auto",
      runBeyond: 2,
    });
  });

  it("can be assigned to, and go back to the default when undefined", () => {
    const game = new Game([own("Swordsman", -5, 2)]);
    game.order(3, { distance: 9 });
    game.orders(3).targetPos = at(-5, 3);
    expect(game.order(3, { distance: undefined })).toEqual([goes(3, -5, 3)]);
    expect(game.orders(3).distance).toBe(5);
  });

  it.each([
    ["a unit", (unit) => unit(4), at(6, -2), 1],
    ["a miracle", (_, map) => map.miracles[1], at(7, -7), 1],
    ["a barrack", (_, map) => map.barracks[0], at(-6, -6), 0],
  ])("target: follows %s over several turns", (_, pick, pos, gap) => {
    const game = new Game([own("Swordsman", -6, 6), own("Archer", 6, -2)]);
    game.order(3, (unit, map) => ({ target: pick(unit, map) }));
    game.ticks(9);
    expect(cubeDistance(game.pos(3), pos)).toBe(gap);
    expect(game.tick()).toEqual([]);
  });

  it.each(["peaceful", "hostile"])("targetPos wins over the target of a %s unit", (state) => {
    const game = new Game([own("Swordsman", -5, 2), foe("Archer", -4, 2)]);
    const done = game.order(3, (unit) => ({ state, target: unit(4), targetPos: at(-8, 2) }));
    expect(done).toEqual([goes(3, -8, 2)]);
  });

  it.each([
    [3, 4],
    [4, 1],
  ])("distance %i leaves a hostile unit %i from an enemy who stood 4 off", (distance, gap) => {
    const game = new Game([own("Swordsman", -7, 2), foe("Priest", -3, 2)]);
    game.order(3, { state: "hostile", distance });
    expect(game.apart(3, 4)).toBe(gap);
  });

  it("force keeps a target that leaves and against an attacker, until it is destroyed", () => {
    const game = new Game([
      own("FrostDragon", -7, 0),
      foe("Priest", -3, 0, { hp: 1 }),
      foe("Archer", -8, 3, { level: 1 }),
    ]);
    game.order(3, (unit) => ({ state: "hostile", target: unit(4), force: true, distance: 2 }));
    game.reply(goes(4, -3, 4), hits(5, 3));
    game.tick();
    expect(game.orders(3).target.id).toBe(4);
    expect(game.ticks(2)).toContainEqual(hits(3, 4));
    expect(game.orders(3).target).toBeUndefined();
  });

  it("group: no reaction within one, and such a target is cleared unless it is peacefully followed", () => {
    const game = new Game([
      own("Swordsman", -5, 2),
      foe("Swordsman", -4, 2, { level: 1, hp: 2 }),
      own("Priest", -8, 6),
    ]);
    game.state.setHp(game.state.findUnit(4), 20);
    expect(game.order(3, (unit) => ({ state: "hostile", group: 1, target: unit(4) }))).toEqual([]);
    expect(game.orders(3).target).toBeUndefined();
    game.reply(hits(4, 3));
    expect(game.tick()).toEqual([]);
    game.order(5, (unit) => ({ group: 1, target: unit(3) }));
    expect([game.apart(3, 5), game.orders(5).target.id]).toEqual([1, 3]);
  });

  it("group: can be given to an enemy, and a friend of another group is fled from", () => {
    const game = new Game([own("Swordsman", -5, 2), foe("Priest", -4, 2), own("Priest", -6, 2)]);
    const done = game.tick((army, unit) => {
      army.order(unit(4), { group: "truce" });
      army.order(unit(3), { state: "hostile", group: "truce" });
    });
    expect(done).toEqual([]);
    game.order(5, { state: "flee", group: "truce" });
    expect(game.pos(5)).toEqual(at(-6, 2));
    game.order(3, { group: undefined, state: "static" });
    game.order(5, { distance: 1 });
    expect(game.apart(3, 5)).toBeGreaterThan(1);
  });

  it.each([
    ["walk", at(-2, 4), 1],
    ["run", at(-6, 4), 2],
    ["run", at(-2, 4), 3],
    ["auto", at(-6, 4), 1],
    ["auto", at(-5, 4), 3],
  ])("moveState %s towards [%s] takes %i steps", (moveState, targetPos, steps) => {
    const game = new Game([own("Swordsman", -8, 4)]);
    game.order(3, { moveState, targetPos });
    expect(cubeDistance(game.pos(3), at(-8, 4))).toBe(steps);
  });

  it("moveState auto heeds runBeyond, and always runs when fleeing", () => {
    const game = new Game([own("Swordsman", -8, 4)]);
    expect(game.order(3, { targetPos: at(-4, 4), runBeyond: 4 })).toEqual([goes(3, -7, 4)]);
    game.order(3, { state: "flee", targetPos: at(-8, 4) });
    expect(cubeDistance(game.pos(3), at(-8, 4))).toBe(4);
  });
});

describe("states", () => {
  const shot = (orders) => {
    const game = new Game([own("Swordsman", -6, 2), foe("Archer", -3, 2, { level: 1 })]);
    const before = game.order(3, orders);
    const wasAt = game.pos(3);
    game.reply(hits(4, 3));
    return { game, before, wasAt, after: game.tick() };
  };

  it("static never moves, and attacks only its target, when in range", () => {
    const game = new Game([own("Swordsman", -6, 2), foe("Priest", -3, 2), foe("Priest", -7, 2)]);
    expect(game.order(3, (unit) => ({ state: "static", target: unit(4), targetPos: at(-6, 4) }))).toEqual([]);
    game.reply(goes(4, -5, 2));
    expect(game.tick()).toEqual([hits(3, 4)]);
  });

  it("peaceful neither attacks nor flees, even when hit", () => {
    const { game, after } = shot({ state: "peaceful" });
    expect([after, game.orders(3).target]).toEqual([[], undefined]);
    game.order(3, (unit) => ({ target: unit(4) }));
    expect([game.apart(3, 4), game.ticks(2)]).toEqual([1, []]);
  });

  it.each([
    ["its target", (unit) => ({ target: unit(4) }), [at(-4, 2)]],
    ["its position", () => ({ targetPos: at(-6, 3) }), [at(-6, 3)]],
    ["every stranger nearby", () => ({}), [at(-4, 2), at(-7, 5)]],
  ])("flee leaves %s until beyond distance", (_, pick, threats) => {
    const game = new Game([own("Swordsman", -5, 2), foe("Priest", -4, 2), foe("Priest", -7, 5)]);
    game.order(3, (unit) => ({ state: "flee", distance: 4, ...pick(unit) }));
    game.ticks(3);
    for (const pos of threats) expect(cubeDistance(game.pos(3), pos)).toBeGreaterThan(4);
    expect(game.tick()).toEqual([]);
  });

  it("flee gains ground where no cell is beyond distance", () => {
    const game = new Game([own("Swordsman", -5, 2), foe("Priest", -3, 2)]);
    game.order(3, { state: "flee", distance: 99 });
    expect(game.apart(3, 4)).toBe(5);
  });

  it("flee takes an attacker as its target", () => {
    const { game } = shot({ state: "flee", distance: 2 });
    expect(game.orders(3).target.id).toBe(4);
  });

  it("neutral ignores those nearby, and once hit turns hostile", () => {
    const { game, before } = shot({ state: "neutral", targetPos: at(-6, 2) });
    expect([before, game.orders(3).state, game.apart(3, 4)]).toEqual([[], "hostile", 1]);
    expect(game.tick()).toEqual([hits(3, 4)]);
  });

  it("neutral flees once hit, if told so", () => {
    const { game } = shot({ state: "neutral", neutral: "flee", distance: 7 });
    expect([game.orders(3).state, game.orders(3).target.id, game.apart(3, 4)]).toEqual(["flee", 4, 6]);
  });

  it("hostile chases and attacks its target, passing others by", () => {
    const game = new Game([own("Swordsman", -8, 2), foe("Priest", -2, 4), foe("Priest", -8, 1)]);
    const done = [...game.order(3, (unit) => ({ state: "hostile", target: unit(4) })), ...game.ticks(3)];
    expect(done.find(({ operation_type }) => operation_type === "attack")).toEqual(hits(3, 4));
  });

  it("hostile without a target fights what it meets on the way to targetPos, and the miracle", () => {
    const game = new Game([own("Swordsman", -6, 6), foe("Priest", -3, 1)]);
    game.order(3, { state: "hostile", targetPos: at(5, -5) });
    expect(game.ticks(10)).toEqual(expect.arrayContaining([hits(3, 4), hits(3, 1)]));
  });

  it("hostile with nothing in sight stays, and takes an attacker as its target", () => {
    const { game, before } = shot({ state: "hostile", distance: 1 });
    expect([before, game.orders(3).target.id, game.apart(3, 4)]).toEqual([[], 4, 1]);
  });

  it("hostile does not chase a flyer that it cannot hit", () => {
    const game = new Game([own("Swordsman", -6, 2), foe("BlackBat", -3, 2)]);
    expect(game.order(3, { state: "hostile" })).toEqual([]);
  });
});

describe("rules", () => {
  it("a target that dies is cleared", () => {
    const game = new Game([own("Swordsman", -6, 2), foe("Priest", -5, 2)]);
    expect(game.order(3, (unit) => ({ state: "hostile", target: unit(4) }))).toEqual([hits(3, 4)]);
    expect(game.orders(3).target).toBeUndefined();
  });

  it("a target that was within distance and leaves is cleared; one that never was is not", () => {
    const game = new Game([own("Swordsman", -8, 2), foe("Priest", -4, 2)]);
    game.order(3, (unit) => ({ state: "static", target: unit(4), distance: 3 }));
    game.reply(goes(4, -5, 2));
    game.tick();
    expect(game.orders(3).target.pos).toEqual(at(-5, 2));
    game.reply(goes(4, -4, 2));
    game.tick();
    expect(game.orders(3).target).toBeUndefined();
  });

  it("no unit attacks its own camp", () => {
    const game = new Game([own("Swordsman", -6, 6), own("Priest", -5, 6)]);
    expect(game.order(3, (unit) => ({ state: "hostile", group: "rebels", target: unit(4) }))).toEqual([]);
    expect(game.order(3, (_, map) => ({ target: map.miracles[0] }))).toEqual([]);
  });

  it("orders go when the unit dies or is released, and others are left alone", () => {
    const game = new Game([
      own("Archer", -6, 2, { hp: 1 }),
      foe("Swordsman", -5, 2),
      own("Swordsman", -8, 0),
    ]);
    game.order(3, { state: "static" });
    game.reply(hits(4, 3));
    expect([game.tick(), game.orders(3), game.orders(5)]).toEqual([[], undefined, undefined]);
    game.order(5, { targetPos: at(-8, 5), moveState: "walk" });
    const done = game.tick((army, unit, bot) => {
      army.release(unit(5));
      bot.move(5, at(-8, 0));
    });
    expect([done, game.tick()]).toEqual([[goes(5, -8, 0)], []]);
  });

  it("timers run every n ticks, a number of times or for ever, until stopped", () => {
    const game = new Game([]);
    const runs = { twice: [], always: [], stopped: [] };
    game.tick((army, _, bot) => {
      const log = (name) => () => runs[name].push((bot.round - 40) / 2 + 1);
      army.every(2, log("twice"), 2);
      army.every(3, log("always"));
      army.every(2, army.every(1, log("stopped")), 1);
      army.tick();
      expect(() => army.every(0, () => {})).toThrow("every 1 or more ticks");
    });
    game.ticks(8);
    expect(runs).toEqual({ twice: [2, 4], always: [3, 6, 9], stopped: [1, 2] });
  });

  it("a cell with no route is skipped, with one warning", () => {
    const warn = captureWarnings();
    const game = new Game([own("Swordsman", -6, 2)]);
    expect([game.order(3, { targetPos: at(0, 0) }), game.tick()]).toEqual([[], []]);
    expect(warn.mock.calls).toEqual([[expect.stringContaining("Swordsman 3 has no route to [0,0,0]")]]);
  });

  it("a turn that is out of time skips its routes, with a warning", () => {
    const warn = captureWarnings();
    const game = new Game([own("Swordsman", -6, 2)]);
    const dawdle = (army, unit, bot) => {
      army.order(unit(3), { targetPos: at(-3, 2) });
      while (bot.clock.remainingMs > 0);
    };
    expect(game.tick(dawdle, { turnMs: 5 })).toEqual([]);
    expect(warn.mock.calls).toEqual([[expect.stringContaining("out of time")]]);
    expect(game.tick()).toEqual([goes(3, -3, 2)]);
  });
});

describe("an attacker", () => {
  const blamed = (units, reply, setup) => {
    const game = new Game(units, setup);
    game.order(3, { state: "neutral" });
    game.reply(...reply);
    let id = null;
    game.tick((army, unit) => {
      id = army.ordersOf(unit(3)).target?.id;
    });
    return id;
  };
  const victim = own("VolcanoDragon", -6, 2);
  const archer = (x, y, level = 1) => foe("Archer", x, y, { level });

  it("is the enemy in range that spent its action without moving", () => {
    const units = [victim, archer(-3, 2), archer(-3, 3), archer(-6, -2)];
    expect(blamed(units, [goes(5, -3, 1), hits(6, 3)])).toBe(6);
  });

  it("is, out of several, the one whose atk fits", () => {
    const units = [victim, archer(-3, 2, 2), archer(-6, -2), own("VolcanoDragon", -3, 5)];
    expect(blamed(units, [hits(4, 6), hits(5, 3)])).toBe(5);
  });

  it("is not a newly summoned unit", () => {
    const flame = { operation_type: "use", operation_parameters: { card: 1, target: at(5, -2) } };
    const decks = [undefined, "InfernoFlame:Archer/Swordsman/Priest"];
    expect(blamed([own("VolcanoDragon", 4, -2)], [flame], { decks })).toBeUndefined();
  });

  it("is found by a lost shield", () => {
    expect(blamed([{ ...victim, holyShield: true }, archer(-3, 2)], [hits(4, 3)])).toBe(4);
  });

  it("is found although a Priest healed as much before", () => {
    expect(blamed([{ ...victim, hp: 4 }, archer(-3, 2), own("Priest", -8, 2)], [hits(4, 3)])).toBe(4);
  });

  it("is nobody when no survivor fits", () => {
    const units = [victim, foe("Swordsman", -5, 2, { level: 1 }), archer(-3, 2)];
    expect(blamed(units, [hits(4, 3)])).toBeUndefined();
  });
});

describe("routes", () => {
  it("go round the abyss in the fewest turns, and flyers over it", () => {
    const game = new Game([own("Swordsman", -2, 2), own("BlackBat", -2, 2)]);
    game.tick((army, unit) => {
      for (const id of [3, 4]) army.order(unit(id), { targetPos: at(2, -2), moveState: "run" });
    });
    expect(game.pos(4)).toEqual(at(2, -2));
    game.tick();
    expect(game.pos(3)).toEqual(at(2, -2));
  });

  it("take as few turns as there can be, through any interception", () => {
    const ground = allPosInMap().filter((pos) => pos[0] < -2 && pos[1] > -2 && pos[1] < 6);
    const cells = fc.shuffledSubarray(ground, { minLength: 7, maxLength: 7 });
    const property = fc.property(cells, ([start, goal, ...enemies]) => {
      const game = new Game([
        own("Swordsman", ...start.slice(0, 2)),
        ...enemies.map(([x, y]) => foe("Priest", x, y)),
      ]);
      game.tick();
      const { map } = game.bot;
      let [frontier, turns] = [new Set([map.units[0].pos]), 0];
      for (; !frontier.has(goal) && turns < 12; turns++) {
        frontier = new Set([...frontier].flatMap((pos) => reachable({ ...map.units[0], pos }, map).flat()));
      }
      fc.pre(frontier.has(goal));
      game.order(3, { targetPos: goal, moveState: "run" });
      game.ticks(turns - 1);
      expect(game.pos(3)).toEqual(goal);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it("keep an Archer at its range, backing off if need be", () => {
    const game = new Game([own("Archer", -5, 2), foe("VolcanoDragon", -4, 2)]);
    game.order(3, (unit) => ({ state: "hostile", target: unit(4) }));
    expect([game.apart(3, 4), game.tick()]).toEqual([4, [hits(3, 4)]]);
  });

  it("let a column all move in one turn, whatever their ids", () => {
    const game = new Game([-8, -7, -6].map((x) => own("Swordsman", x, 4)));
    game.tick((army, unit) => {
      for (const id of [3, 4, 5]) army.order(unit(id), { targetPos: at(-2, 4), moveState: "walk" });
    });
    expect([3, 4, 5].map((id) => game.pos(id)[0])).toEqual([-7, -6, -5]);
  });

  it("let two units swap places, and a crowd reach a post each", () => {
    const starts = [at(-3, 0), at(-3, 1), at(-4, 1), at(3, -1), at(3, 0), at(4, -1)];
    const posts = [starts[1], starts[0], starts[3], starts[5], starts[2], starts[4]];
    const game = new Game(starts.map(([x, y]) => own("Swordsman", x, y)));
    game.tick((army, unit) => {
      for (const [index, targetPos] of posts.entries()) army.order(unit(3 + index), { targetPos });
    });
    game.ticks(8);
    expect(posts.map((_, index) => game.pos(3 + index))).toEqual(posts);
  });

  it("open up by a kill earlier in the turn", () => {
    const game = new Game([own("Swordsman", -8, 4), own("Archer", -7, 1), foe("Priest", -7, 4, { hp: 1 })]);
    const done = game.tick((army, unit) => {
      army.order(unit(3), { targetPos: at(-5, 4) });
      army.order(unit(4), { state: "hostile" });
    });
    expect(done).toEqual([hits(4, 5), goes(3, -5, 4)]);
  });

  it("end in a fight with an enemy who stands on the goal", () => {
    const game = new Game([own("Swordsman", -3, 5), foe("Priest", 0, 5)]);
    game.order(3, (_, map) => ({ state: "hostile", target: map.barracks[3] }));
    expect(game.ticks(2)).toEqual([hits(3, 4), goes(3, 0, 5)]);
  });
});

// 200 games, in batches so that none nears the time limit on a busy machine.
