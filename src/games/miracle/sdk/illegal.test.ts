import { expect, it } from "vitest";
import {
  AiClient,
  apply,
  attackAction,
  cellAt,
  END_TURN,
  kindOf,
  moveAction,
  playTurn,
  SearchBot,
  setUpBoard,
  summonAction,
  useAction,
} from "../index.ts";

const board = setUpBoard({ mana: 2, units: [{ camp: 0, type: "Swordsman", pos: [6, -6, 0] }] });
const unit = board.unit(0);
const blow = attackAction(unit, 1);

function playWith(strategy) {
  class Bot extends SearchBot {
    createStrategy() {
      return { evaluate: () => 0, fillTurn() {}, ...strategy };
    }
  }
  return () => playTurn(new Bot(), board, { nodes: 20 });
}

it.each([
  [[blow, blow], /attack miracle 1 with Swordsman 3 at .*: Swordsman 3 has already acted/],
  [[moveAction(unit, cellAt(0, 5))], /move Swordsman 3 to \[0,5,-5\] at .*: .*steps at most/],
  [[moveAction(3, cellAt(5, -5))], /move a missing unit to .*not on the board/],
  [[moveAction(unit + 1, cellAt(5, -5))], /not on the board/],
  [[summonAction(kindOf(0, 3), cellAt(-6, 6))], /summon a level 3 Archer on \[-6,6,0\] at .*costs 6 mana/],
  [[summonAction(kindOf(0, 0), cellAt(-6, 6))], /the level is 1, 2 or 3/],
  [[useAction(cellAt(0, 0))], /use HolyLight on \[0,0,0\] at .*costs 6 mana/],
  [[END_TURN], /end the turn at .*return from fillTurn/],
  [[undefined], /play undefined at .*no action/],
  [[cellAt(5, -5)], /no action/],
])("fails a test whose fillTurn plays an illegal action (%#)", (actions, message) => {
  const fillTurn = (turn) => {
    for (const action of actions) turn.play(action);
  };
  expect(playWith({ fillTurn })).toThrow(message);
});

it("names the line that played it", () => {
  const [, here] = new Error().stack.match(/illegal\.test\.ts:(\d+)/);
  const fillTurn = (turn) => turn.play(END_TURN);
  expect(playWith({ fillTurn })).toThrow(`illegal.test.ts:${Number(here) + 1}: `);
});

it("checks apply in evaluate, and in a bot that searches by itself", () => {
  const misapply = (state) => apply(state.clone(), useAction(cellAt(0, 0)));
  expect(playWith({ evaluate: misapply })).toThrow(/illegal\.test\.ts:\d+: HolyLight costs/);
  class Bot extends AiClient {
    play() {
      misapply(this.state);
    }
  }
  expect(() => playTurn(new Bot(), board)).toThrow("HolyLight costs");
});

it("fails a test whose plan works only because fillTurn changed the state by hand", () => {
  const fillTurn = (turn) => {
    if (turn.state.round > 0 || turn.actions.length > 0) return;
    turn.state.setMana(0, 12);
    turn.play(useAction(cellAt(0, 0)));
  };
  expect(playWith({ fillTurn })).toThrow(/HolyLight costs .* by turn\.play only/);
});
