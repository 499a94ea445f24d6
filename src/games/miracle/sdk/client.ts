import type { TurnClock } from "../../../runtime/clock.ts";
import { note } from "../../../runtime/notes.ts";
import type { Settings } from "../../../runtime/settings.ts";
import type { Random } from "../../../search/random.ts";
import { type ArtifactCard, artifactCard, type CreatureCard, creatureCard } from "../cards/card-models.ts";
import { type Cards, type Kind, kindOf } from "../cards/cards.ts";
import { type Deck, parseDeck, toDeck } from "../cards/deck.ts";
import {
  ARTIFACT_NAMES,
  type ArtifactName,
  type Camp,
  CREATURE_NAMES,
  type CreatureName,
  type DeckCreatureName,
  type Level,
  otherCamp,
  type UnitId,
} from "../cards/names.ts";
import { AIR, cellOf, GROUND, type Holder, type Pos } from "../engine/board.ts";
import { aimRefusal } from "../engine/refusal.ts";
import type { State } from "../engine/state.ts";
import { END_ROUND, type Operation } from "../protocol/operation.ts";
import { cubeDistance, samePos, travelDistance } from "./calculator.ts";
import { type Artifact, type GameMap, isUnit, type Miracle, type Player, type Unit } from "./models.ts";
import type { OperationResult, Session } from "./session.ts";

/** Where `runBot` and `playTurn` plug a bot in. A symbol, so that no field of a user's class can hide it. */
export const SESSION = Symbol("session");

export const DEFAULT_DECK: Deck = {
  artifact: "HolyLight",
  creatures: ["Archer", "Swordsman", "VolcanoDragon"],
};

const idOf = (thing: number | { readonly id: number }): number =>
  typeof thing === "object" ? thing.id : thing;
const isPos = (target: unknown): target is Pos => Array.isArray(target);
const kindOfUnit = ({ type, level }: Unit): Kind => kindOf(CREATURE_NAMES.indexOf(type), level);

export function sessionOf(bot: AiClient): Session {
  const session = bot[SESSION];
  if (session) return session;
  throw new Error(
    "The game has not begun: do this in chooseCards() or play(), not as the bot is constructed.",
  );
}

/** The base class of a bot. Write `play`, and call `runBot(() => new Bot())`. */
export abstract class AiClient {
  myArtifacts: ArtifactName[] = [DEFAULT_DECK.artifact];
  myCreatures: DeckCreatureName[] = [...DEFAULT_DECK.creatures];
  [SESSION]: Session | undefined;

  /** Called once, when `myCamp` is known. Set `myArtifacts` and `myCreatures`, then call `init`. */
  chooseCards(): void {
    this.init();
  }

  /** Called for each of your turns. It must finish with `endRound`. */
  abstract play(): void;

  get myCamp(): Camp {
    return sessionOf(this).camp;
  }
  get enemyCamp(): Camp {
    return otherCamp(this.myCamp);
  }
  /** From 0, counting both players' turns. */
  get round(): number {
    return sessionOf(this).round;
  }
  get map(): GameMap {
    return sessionOf(this).map;
  }
  /** Indexed by camp. */
  get players(): readonly Player[] {
    return sessionOf(this).players;
  }
  /** The position for the engine. Clone it to try actions out. */
  get state(): State {
    return sessionOf(this).state;
  }
  /** The numbers of the match's Data.json, as the engine's tables. */
  get cards(): Cards {
    return sessionOf(this).cards;
  }
  get clock(): TurnClock {
    return sessionOf(this).clock;
  }
  /** What the local tools ask of the bot. On the server it is empty. */
  get settings(): Settings {
    return sessionOf(this).settings;
  }
  /** Follows `--seed`, so that a game can be repeated. */
  get random(): Random {
    return sessionOf(this).random;
  }

  /** Sends the deck. When the local tools ask for another, `myArtifacts` and `myCreatures` change to it. */
  init(): void {
    if (sessionOf(this).hasSentDeck) throw new Error("The deck has been sent already: call init() once.");
    playDeck(this, toDeck(this.myArtifacts, this.myCreatures));
  }

  summon(type: CreatureName, level: Level, position: Pos): OperationResult {
    return this.perform({ operation_type: "summon", operation_parameters: { position, type, level } });
  }

  move(mover: UnitId | Unit, position: Pos): OperationResult {
    return this.perform({ operation_type: "move", operation_parameters: { mover: idOf(mover), position } });
  }

  /** A miracle's id is its camp. */
  attack(attacker: UnitId | Unit, target: UnitId | Unit | Miracle): OperationResult {
    return this.perform({
      operation_type: "attack",
      operation_parameters: { attacker: idOf(attacker), target: idOf(target) },
    });
  }

  /** SalamanderShield takes a unit, the other artifacts a position. */
  use(artifact: number | Artifact, target: Pos | UnitId | Unit): OperationResult {
    return this.perform({
      operation_type: "use",
      operation_parameters: { card: idOf(artifact), target: isPos(target) ? target : idOf(target) },
    });
  }

  endRound(): void {
    this.perform(END_ROUND);
  }

  /** Sends any operation, and waits until the new state is in. */
  perform(operation: Operation): OperationResult {
    return sessionOf(this).perform(operation);
  }

  /** Never needed: the state is always up to date. */
  updateGameInfo(): void {
    if (sessionOf(this).isMyTurn) return;
    throw new Error("Remove updateGameInfo(): runBot waits for the next turn and then calls play().");
  }

  /** Shows a cell in the viewer for this turn. It does nothing unless the game is being watched. */
  mark(pos: Pos, label?: string, color?: string): void {
    if (this.settings.watched) note({ kind: "mark", round: this.round, cell: pos, label, color });
  }

  /** Steps round the abyss and enemy ground units; Infinity if there is no way. `to` may hold a unit or miracle. */
  getDistanceOnGround(from: Pos, to: Pos, camp: Camp): number {
    return travelDistance(from, to, camp, GROUND, this.map);
  }

  /** The same for a flyer, round enemy flyers. */
  getDistanceInSky(from: Pos, to: Pos, camp: Camp): number {
    return travelDistance(from, to, camp, AIR, this.map);
  }

  /** -2 if there is no barrack, -1 if nobody holds it, else the camp that does. */
  checkBarrack(pos: Pos): Holder | -2 {
    return this.map.barracks.find((barrack) => samePos(barrack.pos, pos))?.camp ?? -2;
  }

  /** By camp, atk, range and layer, whether or not the attacker has acted already. */
  canAttack(attacker: Unit, target: Unit | Miracle): boolean {
    if (attacker.camp === target.camp || attacker.atk <= 0) return false;
    const range = cubeDistance(attacker.pos, target.pos);
    return isUnit(target)
      ? this.cards.canHit(kindOfUnit(attacker), kindOfUnit(target), range)
      : this.cards.inRange(kindOfUnit(attacker), range);
  }

  /** Whether the artifact may be aimed there, whatever its cost and cool-down. */
  canUseArtifact(artifact: Artifact, target: Pos | Unit, camp: Camp = artifact.camp): boolean {
    if (isPos(target) !== (artifact.targetType === "Pos")) return false;
    const { shown } = sessionOf(this);
    const aim = isPos(target) ? cellOf(target) : shown.findUnit(target.id);
    return aimRefusal(shown, camp, ARTIFACT_NAMES.indexOf(artifact.name), aim) === undefined;
  }

  getUnitByPos(pos: Pos, flying: boolean): Unit | undefined {
    return this.map.units.find((unit) => unit.flying === flying && samePos(unit.pos, pos));
  }

  getUnitById(id: UnitId): Unit | undefined {
    return this.map.units.find((unit) => unit.id === id);
  }

  getUnitsByCamp(camp: Camp): Unit[] {
    return this.map.units.filter((unit) => unit.camp === camp);
  }

  /** The summon cells of a camp's miracle and barracks, occupied or not. */
  getSummonPosByCamp(camp: Camp): Pos[] {
    const { miracles, barracks } = this.map;
    const positions = [...miracles[camp].summonPosList];
    for (const barrack of barracks) if (barrack.camp === camp) positions.push(...barrack.summonPosList);
    return positions;
  }

  getCreatureCard(type: CreatureName, level: Level): CreatureCard {
    return creatureCard(this.cards, type, level, this.round);
  }

  getArtifactCard(name: ArtifactName): ArtifactCard {
    return artifactCard(this.cards, name);
  }
}

/** Lets a newly connected bot choose its deck, and sends that deck if the bot did not. */
export function chooseDeck(bot: AiClient): unknown {
  const returned: unknown = bot.chooseCards();
  if (!sessionOf(bot).hasSentDeck) bot.init();
  return returned;
}

export function playDeck(bot: AiClient, wanted: Deck): void {
  const deck = bot.settings.deck ? parseDeck(bot.settings.deck) : wanted;
  bot.myArtifacts = [deck.artifact];
  bot.myCreatures = [...deck.creatures];
  sessionOf(bot).sendDeck(deck);
}
