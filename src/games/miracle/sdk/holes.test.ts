/** States that only a rival's use of a hole in the official logic can bring about. */
import fc from "fast-check";
import { beforeEach, expect, it, vi } from "vitest";
import { readTraces } from "../../../../test/support/traces.ts";
import { STOCK_CARDS } from "../cards/cards.ts";
import { MAP_CELLS } from "../engine/board.ts";
import { AiClient, apply, Behaviours, legalActions, path, posOf, reachable } from "../index.ts";
import { SESSION } from "./client.ts";
import { Session } from "./session.ts";

const turns = readTraces(["random"])
  .flatMap(({ steps }) => steps.filter((_, index) => index % 40 === 39).map(({ state }) => state))
  .filter((text) => JSON.parse(text).map.units.length > 2);

const inferno = (id, camp, pos) => [id, camp, 5, 0, 8, 12, 12, [0, 1], 3, 999, pos, 1, 0, 1, 0, 0, 1, 1];
const HOLES = {
  "units off the board": ({ map, players }) => {
    map.units.push(inferno(900, 0, [-9, 8, 1]), inferno(901, 1, [9, -9, 0]), inferno(902, 1, [3e9, -3e9, 0]));
    players[1][0][0][7] = [3e9, -3e9, 0];
  },
  "two shields on a unit": ({ map, players }) => {
    map.units[0][5] += 6;
    for (const [[artifact]] of players) artifact.splice(1, 6, 1, 6, 4, 0, 1, 1);
  },
  "an Inferno in a deck": ({ players }) => {
    for (const player of players) player[3][0] = [5, 1, [999]];
  },
  "a second deck": ({ players }) => {
    for (const player of players) {
      player[0] = [[player[0][0][0] + 2, 3, 8, 12, 0, 0, 0, [-1, -1, -1]]];
      player[3] = [2, 3, 6].map((type) => [type, 3, Array(30).fill(4)]);
    }
  },
  "more units than slots": ({ map, players, camp }) => {
    const free = MAP_CELLS.map(posOf).filter((pos) => !map.units.some((unit) => `${unit[10]}` === `${pos}`));
    const crowd = free.slice(0, 150).map((pos, index) => inferno(500 + index, camp ^ 1, pos));
    map.units.unshift(...crowd);
    players[camp ^ 1][4] = crowd.map(([id]) => id);
  },
  "skipped rounds": (message) => {
    message.round += 20;
  },
};

class Prober extends AiClient {
  army = new Behaviours(this);
  play() {
    for (const unit of this.map.units.slice(-25)) {
      reachable(unit, this.map);
      path(unit, [0, 5, -5], this.map);
      this.getDistanceOnGround(unit.pos, [0, 5, -5], unit.camp);
      this.canUseArtifact(this.players[0].artifact[0], unit);
      this.army.order(unit, {
        state: unit.id % 3 ? "hostile" : "flee",
        target: this.map.units.at(-(unit.id % 4)),
      });
    }
    this.army.tick();
    for (const action of legalActions(this.state).filter((_, index) => index % 9 === 0)) {
      apply(this.state.clone(), action);
    }
    this.endRound();
  }
}

/** Plays the messages as consecutive turns, under a judger that refuses everything. */
function probe(messages) {
  let text = "";
  const bot = new Prober();
  const session = new Session({ receive: () => text, send() {} }, 0, STOCK_CARDS, {});
  bot[SESSION] = session;
  for (const message of messages) {
    text = JSON.stringify(message);
    session.awaitTurn();
    bot.play();
    expect([bot.map.units.length, session.isMyTurn]).toEqual([message.map.units.length, false]);
  }
  return bot;
}

beforeEach(() => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
});

it.each(Object.keys(HOLES))("a bot lives through %s, alone or with other holes", (name) => {
  const others = fc.subarray(
    Object.keys(HOLES).filter((other) => other !== name),
    { maxLength: 2 },
  );
  const property = fc.property(fc.constantFrom(...turns), others, (text, more) => {
    const message = JSON.parse(text);
    message.round += 2;
    for (const hole of [name, ...more]) HOLES[hole](message);
    probe([JSON.parse(text), message, { ...message, round: message.round + 2 }]);
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

it("the engine keeps the mover's own units when the board holds too many", () => {
  const message = JSON.parse(turns[5]);
  const ownIds = message.map.units.filter(([, camp]) => camp === message.camp).map(([id]) => id);
  HOLES["more units than slots"](message);
  const { state } = probe([message]);
  const kept = state.units().filter((unit) => state.camp(unit) === message.camp);
  expect(ownIds.length).toBeGreaterThan(0);
  expect(kept.map((unit) => state.id(unit))).toEqual(ownIds);
});
