import { expect, test } from "vitest";
import { Random } from "../../../search/random.ts";
import { KIND_COUNT } from "../cards/cards.ts";
import { ALL_DECKS } from "../cards/deck.ts";
import { END_TURN } from "../engine/action.ts";
import { apply } from "../engine/apply.ts";
import { cellOf, MAP_CELLS, MIRACLE_CELLS } from "../engine/board.ts";
import { legalActions } from "../engine/legal.ts";
import { newGame } from "../engine/turn.ts";
import { randomAction } from "../referee/strategies.ts";
import { setUpBoard } from "../sdk/set-up.ts";
import { Layout } from "../view/layout.ts";
import { cardRefusal, cellsFor, meaningOf } from "./clicks.ts";

const CARDS = [
  { is: "artifact" },
  ...Array.from({ length: KIND_COUNT }, (_, kind) => ({ is: "creature", kind })),
];

test.each([0, 25, 50, 75])("clicks reach every legal action and no other, with deck %i", (deck) => {
  const random = new Random(deck);
  const state = newGame([ALL_DECKS[deck], ALL_DECKS[deck + 4]]);
  for (const round of [0, 21, 30]) {
    while (state.round < round) apply(state, randomAction(state, random));
    const units = state.units().map((unit) => ({ is: "unit", id: state.id(unit) }));
    const reached = [...CARDS, ...units].flatMap((held) =>
      [...new Set([...MAP_CELLS, ...MIRACLE_CELLS])].flatMap((cell) => meaningOf(state, held, cell).actions),
    );
    expect([...reached, END_TURN].sort()).toEqual(legalActions(state).sort());
    for (const card of CARDS)
      expect(cardRefusal(state, card) === undefined).toBe(cellsFor(state, card).length > 0);
  }
});

test("a click on a friend picks it up, and one that does nothing says why", () => {
  const state = setUpBoard({
    units: [
      { camp: 0, type: "Swordsman", pos: [-5, 1, 4] },
      { camp: 0, type: "Archer", pos: [-5, 2, 3] },
      { camp: 1, type: "Swordsman", pos: [3, -4, 1] },
    ],
  });
  const held = { is: "unit", id: 3 };
  expect(meaningOf(state, held, cellOf([-5, 2, 3]))).toEqual({ actions: [], others: [4] });
  expect(meaningOf(state, held, cellOf([-5, 1, 4]))).toEqual({ actions: [], others: [] });
  expect(meaningOf(state, held, cellOf([3, -4, 1])).refusal).toBe(
    "Swordsman 3 attacks at 1 to 1, and the target is 8 away",
  );
  expect(cardRefusal(state, { is: "artifact" })).toBe("HolyLight costs 6 mana, and you have 2");
});

test.each([375, 1000])("a flipped board %i px wide finds each cell where it draws it", (width) => {
  const [plain, flipped] = [false, true].map((isFlipped) => new Layout({ width, height: 600 }, isFlipped));
  expect(MAP_CELLS.map((cell) => flipped.cellUnder(flipped.centre(cell)))).toEqual([...MAP_CELLS]);
  expect(flipped.cellUnder(plain.centre(MIRACLE_CELLS[0]))).toBe(MIRACLE_CELLS[1]);
});
