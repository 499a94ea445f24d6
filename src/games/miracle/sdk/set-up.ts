import { readDataFile, readEditedFile } from "../../../runtime/edited-files.ts";
import { creatureCard } from "../cards/card-models.ts";
import { type Cards, kindOf, parseCards } from "../cards/cards.ts";
import { parseDeck } from "../cards/deck.ts";
import { CAMPS, type Camp, CREATURE_NAMES, type CreatureName, type Level } from "../cards/names.ts";
import { updateAura } from "../engine/auras.ts";
import { cellOf, contains, type Holder, type Layer, OPEN_CELLS, type Pos } from "../engine/board.ts";
import { CAN_ATTACK, CAN_MOVE, HOLY_SHIELD, type State } from "../engine/state.ts";
import { endTurn, newGame } from "../engine/turn.ts";
import { parsePosition } from "../replay/position.ts";
import { DEFAULT_DECK } from "./client.ts";

export interface UnitSetup {
  readonly camp: Camp;
  readonly type: CreatureName;
  readonly pos: Pos;
  /** 1 by default. */
  readonly level?: Level;
  readonly hp?: number;
  readonly holyShield?: boolean;
}

export interface BoardSetup {
  /** They get the ids 3, 4, 5 and so on, and are ready to act. */
  readonly units?: readonly UnitSetup[];
  /** 0 by default. Camp `round % 2` moves. */
  readonly round?: number;
  /** The mover's; by default what that round gives. */
  readonly mana?: number;
  /** By camp, each as `Artifact:A/B/C`. */
  readonly decks?: readonly string[];
  /** The holder of each barrack, in the order of `map.barracks`. */
  readonly barracks?: readonly Holder[];
  readonly miracleHp?: readonly [number, number];
  /** By default those of the Data.json in the working folder, or the official ones if it has none. */
  readonly cards?: Cards;
}

/** Reads a position that the viewer saved. A relative path starts at the working folder. */
export function loadPosition(file: string | URL): State {
  return parsePosition(readEditedFile(file, "position"), String(file));
}

const loaded: { cards?: Cards } = {};

function projectCards(): Cards {
  loaded.cards ??= parseCards(readDataFile("Data.json"));
  return loaded.cards;
}

/** A position at the start of a turn, for a test. */
export function setUpBoard(setup: BoardSetup = {}): State {
  const { units = [], round = 0, decks = [], barracks = [], cards = projectCards() } = setup;
  const state = newGame(
    CAMPS.map((camp) => (decks[camp] ? parseDeck(decks[camp]) : DEFAULT_DECK)),
    cards,
  );
  while (state.round < round) endTurn(state);
  if (setup.mana !== undefined) state.setMana(state.mover, setup.mana);
  for (const [barrack, holder] of barracks.entries()) state.setHolder(barrack, holder);
  if (setup.miracleHp) for (const camp of CAMPS) state.setMiracleHp(camp, setup.miracleHp[camp]);
  for (const unit of units) place(state, unit);
  for (const unit of state.units()) if (state.isPriest(unit)) updateAura(state, unit);
  return state;
}

function place(state: State, { camp, type, pos, level = 1, hp, holyShield }: UnitSetup): void {
  const card = creatureCard(state.cards, type, level);
  const code = CREATURE_NAMES.indexOf(type);
  const layer = Number(card.flying) as Layer;
  const cell = cellOf(pos);
  if (!contains(OPEN_CELLS[layer], cell) || state.isOccupied(layer, cell)) {
    throw new RangeError(`No ${type} can stand on [${pos}]: it is closed, taken or not a cell of the map.`);
  }
  if (hp !== undefined && !(hp >= 1 && hp <= card.maxHp)) {
    throw new RangeError(`A level ${level} ${type} has 1 to ${card.maxHp} hp, not ${hp}.`);
  }
  if (!state.hasRoom(camp)) throw new RangeError(`A camp has ${state.cards.maxUnits / 2} units at most.`);
  const unit = state.addUnit(state.nextId++, camp, kindOf(code, level), cell);
  state.setHp(unit, hp ?? card.maxHp);
  state.grant(unit, CAN_ATTACK | CAN_MOVE | (holyShield ? HOLY_SHIELD : 0));
  const slot = state.findSlot(camp, code);
  if (slot >= 0 && state.freeCount(slot) > 0) state.addFree(slot, -1);
}
