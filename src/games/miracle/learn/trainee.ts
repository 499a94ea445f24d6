import { InputError } from "../../../game.ts";
import type { Shape, Weights } from "../../../network/layout.ts";
import type { Schedule } from "../../../network/learner.ts";
import { Random } from "../../../search/random.ts";
import type {
  Experience,
  Lesson,
  Pairing,
  Profile,
  Source,
  Trainee,
  TraineeSetup,
} from "../../learn/trainee.ts";
import { type Cards, parseCards } from "../cards/cards.ts";
import { ALL_DECKS, type Deck, toDeck } from "../cards/deck.ts";
import { ARTIFACT_NAMES, CAMPS } from "../cards/names.ts";
import { applyLegal } from "../engine/apply.ts";
import { isOver, leader } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { newGame } from "../engine/turn.ts";
import { hpRating, shapeOfFeatures } from "../network/feature-set.ts";
import type { Features } from "../network/features.ts";
import { LearningBot } from "../network/learning-bot.ts";
import { planTurns } from "../network/plan-turns.ts";
import { finishTurn, Turn } from "../search/turn.ts";
import { readHistoryFile, readReplay, turnStarts } from "./games.ts";
import { type Player, playPracticeGame } from "./practice-game.ts";
import { StyledNetwork } from "./style.ts";
import { type PlayedGame, targetsOf } from "./targets.ts";

/** It has no brake, with which a new model learns more slowly here. */
const SCHEDULE: Schedule = {
  rate: 0.18,
  settlingGames: 3000,
  stepsPerExample: 3,
  bufferSize: 40_000,
};
/** Each target also follows a rough guess. A new model needs much of that, and after this many games half as much. */
const GUIDED_GAMES = 150;
const FIRST_ROUGH_SHARE = 0.5;
const LAST_ROUGH_SHARE = 0.03;
/** Better turns teach more but take longer, so the tries for a turn grow with the root of the games, counted in these. */
const GAMES_PER_TRY = 1500;
const MOST_TRIES = 6;
/** The chance that a side plays the bot's own creatures, and that the other side then has the same deck as the first. */
const OWN_CREATURES_SHARE = 0.35;
const SAME_DECK_SHARE = 0.4;
/** After this many games a model knows all decks, and a share of the games is for the bot's own. The rest keep the others up. */
const ALL_DECKS_GAMES = 90_000;
const OWN_DECK_SHARE = 0.5;
/** A small search, so that the test takes a minute or so. */
const TEST_NODES = 4;
/** A test game begins with this many wild turns, the same for both seats of a pair. */
const OPENING_TURNS = 4;

function botOf({ Bot }: Source): LearningBot {
  const bot: unknown = typeof Bot === "function" && Reflect.construct(Bot, []);
  if (bot instanceof LearningBot) return bot;
  throw new InputError(
    'package.json says that the project "learns", but src/bot.ts exports no class Bot that extends LearningBot.',
  );
}

export const shapeOfSource = (source: Source): Shape => shapeOfFeatures(botOf(source).features);

export const createTrainee = (setup: TraineeSetup): Trainee => new MiracleTrainee(setup);

class MiracleTrainee implements Trainee {
  private readonly bot: LearningBot;
  private readonly cards: Cards;
  private readonly ownDeck: Deck;
  /** With each artifact. */
  private readonly ownDecks: Deck[];
  /** The bot's own, and its opponent's. */
  private readonly features: Features[];
  private readonly networks: StyledNetwork[] = [];

  constructor({ source, opponentSource, data }: TraineeSetup) {
    const bot = botOf(source);
    this.bot = bot;
    this.cards = parseCards(data);
    this.ownDeck = toDeck(bot.myArtifacts, bot.myCreatures);
    this.ownDecks = ARTIFACT_NAMES.map((artifact) => toDeck([artifact], bot.myCreatures));
    this.features = [bot.features, botOf(opponentSource).features];
  }

  profile(): Profile {
    const shape = shapeOfFeatures(this.bot.features);
    const spreads = { output: 0.5, manyCases: 0, poolMeans: [0.15, -0.15] };
    return { shape, width: 24, spreads, scales: {}, schedule: SCHEDULE, gamesPerLesson: 6 };
  }

  faultOfReplay(file: string): string | undefined {
    try {
      const { steps, winner } = readHistoryFile(file, this.cards);
      const disputed = steps.find(({ dispute }) => dispute !== undefined);
      if (winner === undefined) return `${file} is cut off before the end of its game.`;
      if (disputed) {
        return `${file} was played with other cards than the project's, or is damaged: in round ${disputed.state.round}, ${disputed.dispute}.`;
      }
      return undefined;
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  }

  play({ weights, games, gamesInAll, seed, ownDeck }: Lesson): Experience {
    const random = new Random(seed);
    const player = this.playerOf(0, weights, random);
    const roughShare = LAST_ROUGH_SHARE + FIRST_ROUGH_SHARE / (1 + gamesInAll / GUIDED_GAMES);
    const tries = Math.min(MOST_TRIES, 1 + Math.floor(Math.sqrt(gamesInAll / GAMES_PER_TRY)));
    const ownShare = ownDeck ?? (gamesInAll < ALL_DECKS_GAMES ? undefined : OWN_DECK_SHARE);
    const firstDeck = (): Deck => {
      if (ownShare === undefined) return this.pickDeck(random);
      return random.next() < ownShare ? this.ownDeck : random.pick(ALL_DECKS);
    };
    const startOf = (replay?: string): State =>
      replay
        ? random.pick(turnStarts(readReplay(replay, this.cards).positions))
        : this.newGame(firstDeck(), random);
    const examples = games.flatMap(({ follow, startFrom }) => {
      const game = follow
        ? this.followReplay(player, follow)
        : playPracticeGame(player, startOf(startFrom), tries);
      return targetsOf(game, roughShare).map((target, index) => {
        const { end } = game.turns[index];
        return { input: player.network.encode(end), bases: [hpRating(end, end.mover)], targets: [target] };
      });
    });
    return { examples, forecasts: [] };
  }

  playPair({ weights, opponent = weights, isQuick, seed }: Pairing): number {
    const random = new Random(seed);
    const players = [weights, opponent].map((each, index) => this.playerOf(index, each, random));
    const nodes = isQuick ? 1 : TEST_NODES;
    const opening = this.newGame(this.ownDeck, random);
    while (opening.round < OPENING_TURNS) finishTurn(new Turn(opening), players[0].maker, 1);
    return CAMPS.filter((camp) => {
      const state = opening.clone();
      for (const { network } of players) network.forgetTurns();
      while (!isOver(state)) {
        const [{ actions }] = planTurns(players[state.mover ^ camp], state, { nodes }).plans;
        for (const action of actions) applyLegal(state, action);
      }
      return leader(state) === camp;
    }).length;
  }

  /** The shape and width of each side's weights stay the same in a thread. */
  private playerOf(side: number, weights: Weights, random: Random): Player {
    this.networks[side] ??= new StyledNetwork(this.features[side], weights);
    const network = this.networks[side];
    network.setWeights(weights);
    return { network, maker: this.bot.createTurnMaker(network, random), random };
  }

  private pickDeck(random: Random): Deck {
    return random.pick(random.next() < OWN_CREATURES_SHARE ? this.ownDecks : ALL_DECKS);
  }

  /** One side has `deck`. */
  private newGame(deck: Deck, random: Random): State {
    const other = random.next() < SAME_DECK_SHARE ? deck : this.pickDeck(random);
    return newGame(random.next() < 0.5 ? [deck, other] : [other, deck], this.cards);
  }

  private followReplay({ network }: Player, file: string): PlayedGame {
    const { positions } = readReplay(file, this.cards);
    const turns = positions
      .filter((state, at) => positions[at + 1]?.round > state.round)
      .map((end) => ({ end, bestRating: network.rate(end), isBest: true }));
    return { turns, end: positions[positions.length - 1] };
  }
}
