import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { STOCK_CARDS } from "../src/games/miracle/cards/cards.ts";
import { AiClient, path, reachable, type Unit, unitsInRange } from "../src/games/miracle/index.ts";
import { SESSION } from "../src/games/miracle/sdk/client.ts";
import { Session } from "../src/games/miracle/sdk/session.ts";
import { readTraces } from "../test/support/traces.ts";
import { type Benchmark, compare, rate, skip } from "./benchmark.ts";

/** Makes the same calls on the official Python SDK, and prints how many of each it does in a CPU second. */
const OFFICIAL_DRIVER = `
import json, sys, time, calculator, gameunit
from ai_client import AiClient
job = json.load(sys.stdin)
cases = []
for text in job["states"]:
    bot = AiClient.__new__(AiClient)
    bot.map = gameunit.Map()
    bot.map.update(json.loads(text)["map"])
    cases += [(bot, unit) for unit in bot.map.units]
rates = {}
for name, source in job["calls"].items():
    call = eval("lambda bot, unit: " + source)
    count, start = 0, time.process_time()
    while time.process_time() - start < 0.5:
        for bot, unit in cases:
            call(bot, unit)
        count += len(cases)
    rates[name] = count / (time.process_time() - start)
print(json.dumps(rates))
`;

interface Call {
  ours(bot: AiClient, unit: Unit): unknown;
  readonly python: string;
  readonly goal: number;
}

const CALLS: Record<string, Call> = {
  reachable: {
    ours: (bot, unit) => reachable(unit, bot.map),
    python: "calculator.reachable(unit, bot.map)",
    goal: 20,
  },
  "path to a barrack": {
    ours: (bot, unit) => path(unit, bot.map.barracks[2].pos, bot.map),
    python: "calculator.path(unit, bot.map.barracks[2].pos, bot.map)",
    goal: 20,
  },
  "path of two steps": {
    ours: (bot, unit) => path(unit, [unit.pos[0] - 1, unit.pos[1] - 1, unit.pos[2] + 2], bot.map),
    python: "calculator.path(unit, (unit.pos[0] - 1, unit.pos[1] - 1, unit.pos[2] + 2), bot.map)",
    goal: 20,
  },
  getDistanceOnGround: {
    ours: (bot, unit) => bot.getDistanceOnGround(unit.pos, [8, 0, -8], unit.camp),
    python: "unit.pos == (8, 0, -8) or bot.get_distance_on_ground(unit.pos, (8, 0, -8), unit.camp)",
    goal: 20,
  },
  unitsInRange: {
    ours: (bot, unit) => unitsInRange(unit.pos, 3, bot.map),
    python: "calculator.units_in_range(unit.pos, 3, bot.map)",
    goal: 1,
  },
  canAttack: {
    ours: (bot, unit) => bot.canAttack(unit, bot.map.units[0]),
    python: "bot.can_attack(unit, bot.map.units[0])",
    goal: 1,
  },
  getUnitByPos: {
    ours: (bot, unit) => bot.getUnitByPos(unit.pos, false),
    python: "bot.get_unit_by_pos(unit.pos, False)",
    goal: 1,
  },
  getUnitById: {
    ours: (bot, unit) => bot.getUnitById(unit.id),
    python: "bot.get_unit_by_id(unit.id)",
    goal: 1,
  },
  getUnitsByCamp: {
    ours: (bot, unit) => bot.getUnitsByCamp(unit.camp),
    python: "bot.get_units_by_camp(unit.camp)",
    goal: 1,
  },
  getSummonPosByCamp: {
    ours: (bot, unit) => bot.getSummonPosByCamp(unit.camp),
    python: "bot.get_summon_pos_by_camp(unit.camp)",
    goal: 1,
  },
  checkBarrack: {
    ours: (bot, unit) => bot.checkBarrack(unit.pos),
    python: "bot.check_barrack(unit.pos)",
    goal: 1,
  },
};

class Onlooker extends AiClient {
  constructor(state: string) {
    super();
    this[SESSION] = new Session({ receive: () => state, send() {} }, 0, STOCK_CARDS, {});
    this[SESSION].awaitTurn();
  }

  play(): void {}
}

const benchmark: Benchmark = ({ official, python }) => {
  if (!official) return skip("the calculator and the look-ups", "official");
  const states = readTraces(["contest"])
    .flatMap(({ steps }) => steps.map(({ state }) => state))
    .filter((_, index) => index % 200 === 199);
  const calls = Object.fromEntries(Object.entries(CALLS).map(([name, call]) => [name, call.python]));
  const theirs = JSON.parse(
    execFileSync(python, ["-B", "-c", OFFICIAL_DRIVER], {
      cwd: join(official, "example/example_py"),
      input: JSON.stringify({ states, calls }),
      encoding: "utf8",
    }),
  );

  const cases = states
    .map((state) => new Onlooker(state))
    .flatMap((bot) => bot.map.units.map((unit) => ({ bot, unit })));
  for (const [what, call] of Object.entries(CALLS)) {
    const ours = rate(() => cases.map(({ bot, unit }) => call.ours(bot, unit)).length, 500);
    const peer = "official Python SDK";
    compare({
      what,
      unit: "a CPU second",
      ours,
      peer,
      theirs: theirs[what],
      better: "higher",
      goal: call.goal,
    });
  }
};

export default benchmark;
