import { InputError } from "../../../game.ts";
import { Random } from "../../../search/random.ts";
import type { Knowledge, Lesson, Trainee, TraineeSetup } from "../../training.ts";
import { type Cards, parseCards } from "../cards/cards.ts";
import { ALL_DECKS, type Deck, toDeck } from "../cards/deck.ts";
import { CAMPS } from "../cards/names.ts";
import { END_TURN } from "../engine/action.ts";
import { applyLegal } from "../engine/apply.ts";
import { isOver, leader } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { newGame } from "../engine/turn.ts";
import { Layout } from "../network/layout.ts";
import { LearningBot } from "../network/learning-bot.ts";
import { fittingWeights, parseModel, toModel, weightsOf } from "../network/model.ts";
import { Network } from "../network/network.ts";
import { type Planner, planTurns } from "../network/plan-turns.ts";
import { findKill } from "../search/kill.ts";
import { Turn } from "../search/turn.ts";
import { ExamplePool } from "./examples.ts";
import { readReplay } from "./games.ts";
import { firstWeights, Learner, MEMORY_STEPS, shareWeights } from "./learner.ts";

const FIRST_RATE = 0.09;
/** The rate falls with the root of the games, counted in these. */
const SETTLING_GAMES = 8000;
/** How often a position is learnt from, on average. */
const STEPS_PER_POSITION = 2;
const STEPS_PER_GAME = 80 * STEPS_PER_POSITION;
/** A new model also follows a rough guess. After this many games its share has halved, and it goes on falling. */
const GUIDED_GAMES = 150;
const FIRST_ROUGH_SHARE = 0.5;
/** The chance that a side plays the bot's own deck, and that the other side then has the same as the first. */
const OWN_DECK_SHARE = 0.45;
const SAME_DECK_SHARE = 0.4;
/** Most turns are near the best guess. Some are wild, so that it also learns what is bad. */
const USUAL_VARIETY = 0.15;
const WILD_SHARE = 0.06;
/** The share of games that go on from a position of a replay, if there are any. */
const REPLAY_SHARE = 0.25;
/** A test game begins with this many wild turns, the same for both seats of a pair. */
const OPENING_TURNS = 4;

/** Trains a LearningBot's network in one thread. */
export class MiracleTrainee implements Trainee {
  private readonly cards: Cards;
  private readonly layout: Layout;
  private readonly random: Random;
  private readonly deck: Deck;
  private readonly thread: number;
  private readonly planners: Planner[];
  private readonly pool: ExamplePool;
  private readonly unreadReplays: string[] = [];
  private readonly replayStarts: State[] = [];
  private learner: Learner | undefined;

  constructor(bot: unknown, { data, thread, seed }: TraineeSetup) {
    if (!(bot instanceof LearningBot))
      throw new InputError("Only a LearningBot can be trained, and the Bot of src/bot.ts is not one.");
    this.cards = parseCards(data);
    this.layout = new Layout(bot.features);
    this.random = new Random(seed);
    this.deck = toDeck(bot.myArtifacts, bot.myCreatures);
    this.thread = thread;
    this.planners = CAMPS.map(() => {
      const network = new Network(this.layout, new Float64Array());
      return { network, maker: bot.createTurnMaker(network, this.random), random: this.random };
    });
    this.pool = new ExamplePool(this.planners[0].network);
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
    const starts = positions.filter(
      (state, at) => state.round !== positions[at - 1]?.round && !isOver(state),
    );
    this.replayStarts.push(...starts);
    if (starts.length > 1) this.unreadReplays.push(file);
    return undefined;
  }

  learn({ games, gamesInAll, gamesInRun }: Lesson): void {
    const { pool, random } = this;
    const learner = this.learner as Learner;
    const roughShare = FIRST_ROUGH_SHARE / (1 + gamesInAll / GUIDED_GAMES);
    // A run begins without the squares that hold the steps back, so it makes up for those that it lacks.
    const squaresOf = (count: number): number => 1 - Math.exp((-(count + 1) * STEPS_PER_GAME) / MEMORY_STEPS);
    const rate =
      FIRST_RATE *
      Math.sqrt(squaresOf(gamesInRun) / squaresOf(gamesInAll) / (1 + gamesInAll / SETTLING_GAMES));
    for (let played = 0; played < games; played++) {
      this.planners[0].network.setWeights(learner.weights);
      const replay = this.unreadReplays.pop();
      const { turnEnds, end } = replay ? this.followReplay(replay) : this.playGame();
      pool.addGame(turnEnds, end, roughShare);
      for (let step = 0; step < STEPS_PER_POSITION * turnEnds.length; step++) {
        const { state, chance } = pool.pick(random);
        learner.learn(state, chance, rate);
      }
    }
  }

  playPair(first: Float64Array, second: Float64Array, nodes: number): number {
    const { planners } = this;
    planners[0].network.setWeights(first);
    planners[1].network.setWeights(second);
    const opening = this.newGame();
    while (opening.round < OPENING_TURNS) applyLegal(this.playTurn(opening, 1), END_TURN);
    return CAMPS.filter((camp) => {
      const state = opening.clone();
      while (!isOver(state)) {
        const [{ actions }] = planTurns(planners[state.mover ^ camp], state, { nodes }).plans;
        for (const action of actions) applyLegal(state, action);
      }
      return leader(state) === camp;
    }).length;
  }

  private newGame(): State {
    const { random } = this;
    const pick = (): Deck => (random.next() < OWN_DECK_SHARE ? this.deck : random.pick(ALL_DECKS));
    const first = pick();
    return newGame([first, random.next() < SAME_DECK_SHARE ? first : pick()], this.cards);
  }

  /** Changes the state by one turn, without ending it. */
  private playTurn(state: State, variety: number): State {
    const kill = findKill(state);
    if (kill) return state.copyFrom(kill.state);
    this.planners[0].maker.fillTurn(new Turn(state), variety);
    return state;
  }

  private playGame(): { turnEnds: State[]; end: State } {
    const { random, replayStarts } = this;
    const isFromReplay = replayStarts.length > 0 && random.next() < REPLAY_SHARE;
    const state = isFromReplay ? random.pick(replayStarts).clone() : this.newGame();
    const turnEnds: State[] = [];
    while (!isOver(state)) {
      this.playTurn(state, random.next() < WILD_SHARE ? 1 : USUAL_VARIETY * random.next());
      if (isOver(state)) break;
      turnEnds.push(state.clone());
      applyLegal(state, END_TURN);
    }
    return { turnEnds, end: state };
  }

  private followReplay(file: string): { turnEnds: State[]; end: State } {
    const { positions } = readReplay(file, this.cards);
    const turnEnds = positions.filter((state, at) => positions[at + 1]?.round > state.round);
    return { turnEnds, end: positions[positions.length - 1] };
  }
}
