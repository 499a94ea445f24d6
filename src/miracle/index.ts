/** `miracle-kit`: all that a Miracle bot imports. */

export { defineParameters, type Settings, type TurnClock } from "../runtime/index.ts";
export { Random } from "../search/random.ts";
export { Behaviours } from "./bot/behaviours/behaviours.ts";
export type { BehaviourState, Group, Orders, Target } from "./bot/behaviours/orders.ts";
export { AiClient } from "./bot/client.ts";
export { runBot } from "./bot/run.ts";
export * from "./bot/search/index.ts";
export type { OperationResult } from "./bot/session.ts";
export { type BoardSetup, loadPosition, setUpBoard, type UnitSetup } from "./bot/set-up.ts";
export { playTurn, type TurnReport } from "./bot/testing.ts";
export * from "./core/action.ts";
export { apply } from "./core/apply.ts";
export * from "./core/board.ts";
export {
  allPosInMap,
  cubeDistance,
  cubeNeighbor,
  inMap,
  path,
  reachable,
  samePos,
  searchPath,
  unitsInRange,
} from "./core/calculator.ts";
export * from "./core/card-models.ts";
export * from "./core/cards.ts";
export { isSplashed } from "./core/combat.ts";
export { ALL_DECKS, DECK_SIZE, type Deck, formatDeck, parseDeck } from "./core/deck.ts";
export * from "./core/ledger.ts";
export * from "./core/legal.ts";
export {
  type Artifact,
  type Barrack,
  type CreatureCapacity,
  type GameMap,
  isUnit,
  type Miracle,
  type Obstacle,
  type Player,
  type Unit,
} from "./core/models.ts";
export * from "./core/names.ts";
export { END_ROUND, judgeOperation, type Operation, toOperation } from "./core/operation.ts";
export * from "./core/outcome.ts";
export { formatPosition, parsePosition } from "./core/position.ts";
export * from "./core/reach.ts";
export { refusalOf } from "./core/refusal.ts";
export * from "./core/state.ts";
export { textBoard } from "./core/text-board.ts";
export { MANA_LIMIT, newGame } from "./core/turn.ts";
