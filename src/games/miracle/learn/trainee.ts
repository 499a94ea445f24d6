import { InputError } from "../../../game.ts";
import { Random } from "../../../search/random.ts";
import type { Knowledge, Lesson, Trainee, TraineeSetup } from "../../learn/trainee.ts";
import { type Cards, parseCards } from "../cards/cards.ts";
import { ALL_DECKS, type Deck, toDeck } from "../cards/deck.ts";
import { ARTIFACT_NAMES, CAMPS } from "../cards/names.ts";
import { applyLegal } from "../engine/apply.ts";
import { isOver, leader } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { newGame } from "../engine/turn.ts";
import { Layout } from "../network/layout.ts";
import { LearningBot } from "../network/learning-bot.ts";
import { fittingWeights, parseModel, toModel, weightsOf } from "../network/model.ts";
import { planTurns } from "../network/plan-turns.ts";
import { finishTurn, Turn } from "../search/turn.ts";
import { ExamplePool, type PlayedGame } from "./examples.ts";
import { readReplay, turnStarts } from "./games.ts";
import { firstWeights, Learner, MEMORY_STEPS, shareWeights } from "./learner.ts";
import { type Player, playPracticeGame } from "./practice-game.ts";
import { StyledNetwork } from "./style.ts";

const FIRST_RATE = 0.18;
/** The rate falls with the root of the games, counted in these. */
const SETTLING_GAMES = 3000;
/** How often a position is learnt from, on average. */
const STEPS_PER_POSITION = 3;
const STEPS_PER_GAME = 75 * STEPS_PER_POSITION;
/** Each target also follows a rough guess. A new model needs much of that, and after this many games half as much. */
const GUIDED_GAMES = 150;
const FIRST_ROUGH_SHARE = 0.5;
const LAST_ROUGH_SHARE = 0.03;
/** Better turns teach more but take longer, so the tries for a turn grow with the root of the games, counted in these. */
const GAMES_PER_TRY = 1500;
const MOST_TRIES = 6;
/** The network that plays takes the new weights after so many games. It must then work out its kept sums again. */
const GAMES_PER_UPDATE = 5;
/** The chance that a side plays the bot's own creatures, and that the other side then has the same deck as the first. */
const OWN_CREATURES_SHARE = 0.35;
const SAME_DECK_SHARE = 0.4;
/** After this many games a model has learnt all decks as well as it can, and one side always plays the bot's own. */
const ALL_DECKS_GAMES = 90_000;
/** The share of games that go on from a position of a replay, if there are any. */
const REPLAY_SHARE = 0.25;
/** A test game begins with this many wild turns, the same for both seats of a pair. */
const OPENING_TURNS = 4;

/** Trains a LearningBot's network in one thread. */
export class MiracleTrainee implements Trainee {
  private readonly cards: Cards;
  private readonly layout: Layout;
  private readonly random: Random;
  private readonly ownDeck: Deck;
  /** With each artifact. */
  private readonly ownDecks: Deck[];
  private readonly thread: number;
  private readonly players: Player[];
  private readonly pool = new ExamplePool();
  private readonly unreadReplays: string[] = [];
  /** Only their names, since the positions of thousands would fill the memory. */
  private readonly replays: string[] = [];
  private learner: Learner | undefined;

  constructor(bot: unknown, { data, thread, seed }: TraineeSetup) {
    if (!(bot instanceof LearningBot))
      throw new InputError("Only a LearningBot can be trained, and the Bot of src/bot.ts is not one.");
    this.cards = parseCards(data);
    this.layout = new Layout(bot.features);
    this.random = new Random(seed);
    this.ownDeck = toDeck(bot.myArtifacts, bot.myCreatures);
    this.ownDecks = ARTIFACT_NAMES.map((artifact) => toDeck([artifact], bot.myCreatures));
    this.thread = thread;
    this.players = CAMPS.map(() => {
      const network = new StyledNetwork(this.layout, new Float64Array());
      return { network, maker: bot.createTurnMaker(network, this.random), random: this.random };
    });
  }

  checkModel(model: unknown): void {
    fittingWeights(this.layout, model);
  }

  readModel(json?: unknown): Knowledge {
    if (json === undefined) return { weights: firstWeights(this.layout, this.random), games: 0 };
    const model = parseModel(json);
    return { weights: weightsOf(this.layout, model), games: model.games };
  }

  toModel({ weights, games }: Knowledge): unknown {
    return toModel(this.layout, weights, games);
  }

  share(weights: Float64Array, threads: number): Float64Array {
    return shareWeights(this.layout, weights, threads);
  }

  join(shared: Float64Array): void {
    this.learner = new Learner(this.layout, shared, this.thread);
  }

  addReplay(file: string): string | undefined {
    let positions: readonly State[];
    try {
      ({ positions } = readReplay(file, this.cards));
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
    const turns = turnStarts(positions).length;
    if (turns > 0) this.replays.push(file);
    if (turns > 1) this.unreadReplays.push(file);
    return undefined;
  }

  learn({ games, gamesInAll, gamesInRun }: Lesson): void {
    const { pool, random } = this;
    const learner = this.learner as Learner;
    const roughShare = LAST_ROUGH_SHARE + FIRST_ROUGH_SHARE / (1 + gamesInAll / GUIDED_GAMES);
    // A run begins without the squares that hold the steps back, so it makes up for those that it lacks.
    const squaresOf = (count: number): number => 1 - Math.exp((-(count + 1) * STEPS_PER_GAME) / MEMORY_STEPS);
    const rate =
      FIRST_RATE *
      Math.sqrt(squaresOf(gamesInRun) / squaresOf(gamesInAll) / (1 + gamesInAll / SETTLING_GAMES));
    const tries = Math.min(MOST_TRIES, 1 + Math.floor(Math.sqrt(gamesInAll / GAMES_PER_TRY)));
    const [player] = this.players;
    for (let played = 0; played < games; played++) {
      if (played % GAMES_PER_UPDATE === 0) player.network.setWeights(learner.weights);
      const replay = this.unreadReplays.pop();
      const game = replay
        ? this.followReplay(replay)
        : playPracticeGame(player, this.start(gamesInAll), tries);
      pool.addGame(game, roughShare);
      for (let step = 0; step < STEPS_PER_POSITION * game.turns.length; step++) {
        const { state, rating } = pool.pick(random);
        learner.learn(state, rating, rate);
      }
    }
  }

  playPair(first: Float64Array, second: Float64Array, nodes: number): number {
    const { players } = this;
    players[0].network.setWeights(first);
    players[1].network.setWeights(second);
    const opening = this.newGame(this.ownDeck);
    while (opening.round < OPENING_TURNS) finishTurn(new Turn(opening), players[0].maker, 1);
    return CAMPS.filter((camp) => {
      const state = opening.clone();
      while (!isOver(state)) {
        const [{ actions }] = planTurns(players[state.mover ^ camp], state, { nodes }).plans;
        for (const action of actions) applyLegal(state, action);
      }
      return leader(state) === camp;
    }).length;
  }

  private pickDeck(): Deck {
    const { random } = this;
    return random.pick(random.next() < OWN_CREATURES_SHARE ? this.ownDecks : ALL_DECKS);
  }

  /** One side has `deck`. */
  private newGame(deck: Deck): State {
    const { random } = this;
    const other = random.next() < SAME_DECK_SHARE ? deck : this.pickDeck();
    return newGame(random.next() < 0.5 ? [deck, other] : [other, deck], this.cards);
  }

  private start(gamesInAll: number): State {
    const { random, replays } = this;
    if (replays.length > 0 && random.next() < REPLAY_SHARE)
      return random.pick(turnStarts(readReplay(random.pick(replays), this.cards).positions));
    return this.newGame(gamesInAll < ALL_DECKS_GAMES ? this.pickDeck() : this.ownDeck);
  }

  private followReplay(file: string): PlayedGame {
    const { positions } = readReplay(file, this.cards);
    const turns = positions
      .filter((state, at) => positions[at + 1]?.round > state.round)
      .map((end) => ({ end, bestRating: this.players[0].network.rate(end), isBest: true }));
    return { turns, end: positions[positions.length - 1] };
  }
}
