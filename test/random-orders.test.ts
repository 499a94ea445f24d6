import { expect, it, vi } from "vitest";
import { ALL_DECKS } from "../src/games/miracle/cards/deck.ts";
import { newGame } from "../src/games/miracle/engine/turn.ts";
import {
  AiClient,
  allPosInMap,
  Behaviours,
  END_TURN,
  isOver,
  playTurn,
  Random,
  toOperation,
} from "../src/games/miracle/index.ts";
import { randomAction } from "../src/games/miracle/referee/strategies.ts";

class Scripted extends AiClient {
  army = new Behaviours(this);
  constructor(script) {
    super();
    this.script = script;
  }
  play() {
    this.script(this.army, this);
    this.army.tick();
    this.endRound();
  }
}

it.each([0, 40])("random orders have nothing refused in 40 games from seed %i", (first) => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const places = [...allPosInMap(), [7, -7, 0], [40, 0, -40], [1, 1, 1]];
  const counts = { move: 0, attack: 0 };
  for (let seed = first; seed < first + 40; seed++) {
    const random = new Random(seed);
    const maybe = (items) => (random.next() < 0.5 ? random.pick(items) : undefined);
    const script = (army, bot) => {
      const { units, miracles, barracks } = bot.map;
      for (const unit of units.filter(() => random.next() < 0.2)) {
        army.order(unit, {
          state: random.pick(["static", "peaceful", "flee", "neutral", "hostile", "hostile"]),
          target: maybe([...units, ...miracles, ...barracks]),
          targetPos: maybe(places),
          distance: maybe([0, 1, 3, 8, 99]),
          force: maybe([true, false]),
          group: maybe([undefined, undefined, 0, 1, "other"]),
          neutral: maybe(["flee"]),
          moveState: maybe(["walk", "run"]),
        });
      }
      for (let tries = 0; tries < 2; tries++) {
        const action = randomAction(bot.state, random);
        if (action !== END_TURN) bot.perform(toOperation(bot.state, action));
      }
    };
    const bots = [new Scripted(script), new Scripted(script)];
    let state = newGame([random.pick(ALL_DECKS), random.pick(ALL_DECKS)]);
    while (!isOver(state)) {
      const turn = playTurn(bots[state.mover], state);
      if (turn.refusals.length > 0) expect.fail(`seed ${seed}: ${turn.refusals[0].reason}`);
      for (const { operation_type } of turn.operations) counts[operation_type]++;
      state = turn.state;
    }
  }
  expect(counts.move).toBeGreaterThan(5000);
  expect(counts.attack).toBeGreaterThan(500);
});
