// `miracle-kit`: all that a Miracle bot imports.

export {
  /** Declares the numbers that `tune` may change, and returns their values. */
  defineParameters,
} from "../../runtime/parameters.ts";
export {
  /** Random numbers that follow a seed. */
  Random,
} from "../../search/random.ts";
export {
  /** Standing orders for a bot's units. */
  Behaviours,
} from "./behaviours/behaviours.ts";
export type {
  /** What a unit does each turn until told otherwise. */
  Orders,
} from "./behaviours/orders.ts";
export {
  /** The stats of Data.json, as tables by kind. */
  type Cards,
  /** The kind that InfernoFlame summons. */
  INFERNO_KIND,
  /** The length of a table with one entry for each kind. */
  KIND_COUNT,
  /** A creature at a level, as an integer. */
  type Kind,
  /** The kind of a creature's code and a level. */
  kindOf,
  /** A kind's level. */
  levelOf,
  /** The cards of a Data.json's text, or the official ones without it. */
  parseCards,
  /** The code of a kind's creature. */
  typeOf,
} from "./cards/cards.ts";
export {
  /** How many creatures a deck has. */
  DECK_SIZE,
} from "./cards/deck.ts";
export {
  /** One of the four artifacts. */
  type ArtifactName,
  /** 0 or 1. Camp 0 moves first. */
  type Camp,
  /** The creatures' names, by their code. */
  CREATURE_NAMES,
  /** One of the seven creatures. */
  type CreatureName,
  /** A creature that a deck may hold. */
  type DeckCreatureName,
  /** HolyLight, as `state.artifact` gives it. */
  HOLY_LIGHT,
  /** An artifact that is on the board, as `state.artifactState` gives it. */
  IN_USE,
  /** InfernoFlame, as `state.artifact` gives it. */
  INFERNO_FLAME,
  /** 1, 2 or 3. */
  type Level,
  /** The opponent of a camp. */
  otherCamp,
  /** The Priest, as `typeOf` gives it. */
  PRIEST,
  /** SalamanderShield, as `state.artifact` gives it. */
  SALAMANDER_SHIELD,
  /** A unit's id. `state.findUnit` turns it into a UnitRef. */
  type UnitId,
  /** A unit's place in a state. `state.id` turns it into an id. */
  type UnitRef,
  /** WindBlessing, as `state.artifact` gives it. */
  WIND_BLESSING,
} from "./cards/names.ts";
export {
  /** One operation as an integer. */
  type Action,
  /** The verb of an attack. */
  ATTACK,
  /** The action of attacking a unit, or a camp's miracle. */
  attackAction,
  /** The action of ending the turn. */
  END_TURN,
  /** Whether an attack's target is a miracle. */
  isMiracle,
  /** The verb of a move. */
  MOVE,
  /** The action of moving a unit to a cell. */
  moveAction,
  /** The verb of a summon. */
  SUMMON,
  /** The unit that acts, or the kind that is summoned. */
  subjectOf,
  /** The action of summoning a kind on a cell. */
  summonAction,
  /** The cell, unit or camp that an action is aimed at. */
  targetOf,
  /** The verb of using an artifact. */
  USE,
  /** The action of using the artifact on a cell or a unit. */
  useAction,
  /** Whether an action is a SUMMON, MOVE, ATTACK or USE. */
  verbOf,
} from "./engine/action.ts";
export {
  /** Changes a state by a legal action. */
  apply,
} from "./engine/apply.ts";
export {
  /** The layer of flyers. */
  AIR,
  /** Where the four barracks are. */
  BARRACK_CELLS,
  /** The summon cells of each barrack. */
  BARRACK_SUMMON_CELLS,
  /** The length of a table with one entry for each cell. */
  CELL_COUNT,
  /** A position as an integer. */
  type Cell,
  /** The cell at x and y. */
  cellAt,
  /** The cell of a position. */
  cellOf,
  /** The steps between two cells in a straight line. */
  distance,
  /** The layer of units that walk. */
  GROUND,
  /** GROUND or AIR. */
  type Layer,
  /** Where each camp's miracle is. */
  MIRACLE_CELLS,
  /** A miracle's hp at the start. */
  MIRACLE_HP,
  /** The summon cells of each camp's miracle. */
  MIRACLE_SUMMON_CELLS,
  /** A position as [x, y, z], which add up to 0. */
  type Pos,
  /** The position of a cell. */
  posOf,
  /** A cell's x. */
  xOf,
  /** A cell's y. */
  yOf,
} from "./engine/board.ts";
export {
  /** Whether a VolcanoDragon's attack also hits another unit. */
  isSplashed,
} from "./engine/combat.ts";
export {
  /** Whether the mover's artifact is ready and there is mana for it. */
  canAffordArtifact,
  /** All legal actions, as an array. */
  legalActions,
  /** Writes all legal actions to a buffer, and returns the count. */
  listActions,
  /** The same for one unit's attacks. */
  listAttacks,
  /** The same for one unit's moves. */
  listMoves,
  /** Writes a camp's empty summon cells to a buffer, and returns the count. */
  listSummonCells,
  /** The same for the summons. */
  listSummons,
  /** The same for the uses of the artifact. */
  listUses,
  /** The length of a buffer that holds any position's actions. */
  MAX_ACTIONS,
} from "./engine/legal.ts";
export {
  /** Whether the game has ended. */
  isOver,
  /** Who wins if the game ends now. */
  leader,
  /** The game ends when this round would begin. */
  ROUND_LIMIT,
  /** A camp's score. */
  scoreOf,
} from "./engine/outcome.ts";
export {
  /** Why an action is illegal, or undefined. */
  refusalOf,
} from "./engine/refusal.ts";
export {
  /** The flag of a unit that may still attack. */
  CAN_ATTACK,
  /** The flag of a unit that may still move. */
  CAN_MOVE,
  /** The flag of a unit that ignores the next hit. */
  HOLY_SHIELD,
  /** The UnitRef of nobody. */
  NO_UNIT,
  /** A whole position, for the engine. */
  State,
  /** The length of a table with one entry for each UnitRef. */
  UNIT_REF_COUNT,
  /** The flags of a unit that wears a SalamanderShield. */
  WEARS_ANY_SHIELD,
} from "./engine/state.ts";
export {
  /** The camp whose slot it is. */
  campOfSlot,
  /** The first of a camp's DECK_SIZE slots. */
  firstSlot,
} from "./engine/state-header.ts";
export type {
  /** All that a network sees of a position. */
  Features,
} from "./network/features.ts";
export {
  /** A bot that searches whole turns under a network that `train` teaches. */
  LearningBot,
} from "./network/learning-bot.ts";
export type {
  /** Rates positions with learnt weights. */
  Network,
} from "./network/network.ts";
export type {
  /** A unit as a feature sees it. */
  Piece,
} from "./network/piece.ts";
export {
  /** Moves and summons the Priests whose auras would help this turn's attacks. */
  bringPriests,
} from "./network/priests.ts";
export {
  /** An operation as it is sent to the judger. */
  type Operation,
  /** The operation of an action. */
  toOperation,
} from "./protocol/operation.ts";
export {
  /** The text of a position file. */
  formatPosition,
  /** The state in a position file's text. */
  parsePosition,
} from "./replay/position.ts";
export {
  /** A position as text, for logs and tests. */
  textBoard,
} from "./replay/text-board.ts";
export {
  /** The 281 positions of the map. */
  allPosInMap,
  /** The steps between two positions in a straight line. */
  cubeDistance,
  /** The next position in direction 0 to 5. */
  cubeNeighbor,
  /** Whether a position is in the map. */
  inMap,
  /** A unit's shortest path to a position. */
  path,
  /** Where a unit can go, for each number of steps. */
  reachable,
  /** Whether two positions are equal. */
  samePos,
  /** A shortest path round obstacles of your choice. */
  searchPath,
  /** The units within a distance of a position. */
  unitsInRange,
} from "./sdk/calculator.ts";
export {
  /** The base class of a bot. */
  AiClient,
} from "./sdk/client.ts";
export {
  /** A state's units, barracks and miracles, as `this.map` has them. */
  mapOf,
} from "./sdk/map-of.ts";
export type {
  /** A player's artifact. */
  Artifact,
  /** A barrack, and who holds it. */
  Barrack,
  /** A creature's free and cooling slots. */
  CreatureCapacity,
  /** All that is on the board. */
  GameMap,
  /** A camp's miracle. */
  Miracle,
  /** A cell that ground units cannot enter. */
  Obstacle,
  /** A camp's mana, artifact and slots. */
  Player,
  /** A unit on the board. */
  Unit,
} from "./sdk/models.ts";
export {
  /** Plays a whole game against the judger. */
  runBot,
} from "./sdk/run.ts";
export {
  /** Reads a position file. */
  loadPosition,
  /** Makes up a position for a test. */
  setUpBoard,
} from "./sdk/set-up.ts";
export {
  /** Has a bot play one turn inside a test. */
  playTurn,
} from "./sdk/testing.ts";
export {
  /** Finds the best cell for an area artifact. */
  AimMap,
} from "./search/aim.ts";
export {
  /** A turn that destroys the enemy miracle, if it sees one. */
  findKill,
} from "./search/kill.ts";
export {
  /** Tables of steps to the barracks and the enemy miracle. */
  Routes,
  /** A table of steps from each cell to the nearest goal. */
  stepsTo,
} from "./search/routes.ts";
export {
  /** A bot that searches whole turns with your strategy. */
  SearchBot,
} from "./search/search-bot.ts";
export {
  /** The search of SearchBot, by itself. */
  searchTurns,
} from "./search/search-turns.ts";
export {
  /** Turns that break an enemy's holy shield and kill it. */
  findShieldKills,
} from "./search/shield-kills.ts";
export type {
  /** How closely one stage of the search looks at its candidates. */
  Effort,
} from "./search/tree.ts";
export {
  /** How to rate a position and how to make a turn. */
  type Strategy,
  /** A turn in the making. */
  Turn,
  /** How to make a turn. */
  type TurnMaker,
} from "./search/turn.ts";
export {
  /** A randomly rescaled copy of some weights. */
  vary,
} from "./search/vary.ts";
