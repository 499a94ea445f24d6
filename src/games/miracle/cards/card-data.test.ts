import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { attackAction, END_TURN, moveAction, useAction } from "../engine/action.ts";
import { apply } from "../engine/apply.ts";
import { cellAt } from "../engine/board.ts";
import { refusalOf } from "../engine/refusal.ts";
import { setUpBoard } from "../sdk/set-up.ts";
import { changedKeys, parseCardData, STOCK_CARD_DATA } from "./card-data.ts";
import { parseCards } from "./cards.ts";

const stock = readFileSync(new URL("../../../../Data.json", import.meta.url), "utf8");

function edited(edit) {
  const data = JSON.parse(stock);
  edit(data);
  return JSON.stringify(data);
}

it("reads the file with a BOM and CRLF, and the players' copy, as stock", () => {
  expect(parseCardData(`\uFEFF${stock.replaceAll("\n", "\r\n")}`)).toEqual(STOCK_CARD_DATA);
  expect(changedKeys(parseCardData(edited((data) => data.UnitData.Inferno.cost.fill(8))))).toEqual([]);
  expect(changedKeys(parseCardData(edited((data) => data.UnitData.Archer.hp.fill(8))))).toEqual([
    "UnitData.Archer.hp",
  ]);
});

it.each([
  [edited((data) => delete data.UnitData.Priest.heal), "UnitData.Priest.heal is missing"],
  [edited((data) => data.UnitData.Archer.atk.pop()), "UnitData.Archer.atk must be a list of 3"],
  [
    edited((data) => data.UnitData.Archer.hp.fill("2")),
    'UnitData.Archer.hp.0 must be a whole number from 1 to 999, not "2"',
  ],
  [
    edited((data) => data.UnitData.Archer.atk_range[1].reverse()),
    "UnitData.Archer.atk_range.1 must give the smaller",
  ],
  [edited((data) => Object.assign(data.UnitData, { Dragon: {} })), "UnitData.Dragon is not a key"],
  [edited((data) => data.UnitData.Archer.duplicate.fill(30)), "add up to 31 at most"],
  [stock.slice(0, 500), "not valid JSON"],
  [`{"CreatureCapacityLevelUpTurn":${"[".repeat(20_000)}${"]".repeat(20_000)}}`, "levels of brackets"],
  ["null", "must be an object"],
  [" ".repeat(2_000_000), "over 1 MB"],
])("names the file and the fault (%#)", (text, message) => {
  expect(() => parseCardData(text, "my/Data.json")).toThrow(/^my\/Data\.json/);
  expect(() => parseCardData(text)).toThrow(message);
});

it("plays by a balance patch", () => {
  const cards = parseCards(
    edited((data) => {
      Object.assign(data.UnitData.Swordsman, { agility: true, atk: [3, 4, 6] });
      Object.assign(data.UnitData.Archer, { hp: [9, 9, 9] });
      Object.assign(data.Artifacts.HolyLight, { cool_down: 1, effect_rounds: 3, atk_up: 1 });
    }),
  );
  const units = [
    { camp: 0, type: "Swordsman", pos: [-5, 4, 1] },
    { camp: 1, type: "Archer", pos: [-3, 4, -1] },
  ];
  const board = setUpBoard({ cards, round: 30, units });
  const [swordsman, archer] = board.units();
  const light = useAction(cellAt(-4, 4));
  const atks = [
    moveAction(swordsman, cellAt(-4, 4)),
    attackAction(swordsman, archer),
    light,
    END_TURN,
    END_TURN,
    light,
    END_TURN,
    END_TURN,
    END_TURN,
  ].map((action) => {
    expect(refusalOf(board, action)).toBeUndefined();
    apply(board, action);
    return board.atk(swordsman);
  });
  expect(board.hp(archer)).toBe(6);
  expect(atks).toEqual([3, 3, 4, 4, 4, 5, 4, 4, 3]);
});
