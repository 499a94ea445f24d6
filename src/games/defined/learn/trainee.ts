/** Trains the network of a game that src/game.ts defines. */
import { readFileSync } from "node:fs";
import { InputError } from "../../../game.ts";
import type { Forecast } from "../../../network/calibration.ts";
import { Layout, type Shape, type Weights, WIDTH_STEP } from "../../../network/layout.ts";
import type { Example } from "../../../network/learner.ts";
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
import { readHistory } from "../protocol/recorded-game.ts";
import { CheckedRules } from "../rules/checked-rules.ts";
import type { Definition } from "../rules/definition.ts";
import type { History } from "../rules/history.ts";
import { Playthrough } from "../rules/playthrough.ts";
import { findGrid } from "./find-grid.ts";
import { GameNetwork, shapeOfGame } from "./game-network.ts";
import { discountedTargets, playGreedily } from "./long-games.ts";
import { playPair } from "./pair.ts";
import { playAgainstItself, type Step, targetsOf } from "./self-play.ts";
import { type Survey, survey } from "./survey.ts";
import { findSymmetries } from "./symmetries.ts";
import { resultValues, shareOf } from "./values.ts";
import { withNetwork } from "./with-model.ts";

/** Patterns do most of the work on a board, so a narrow network is enough there, and quicker. */
const [WIDTH, WIDTH_WITH_GRID] = [64, 32];
/** The search for a move of self-play gets so many nodes for each legal move, within these bounds. */
const NODES_PER_CHOICE = 2;
const [LEAST_NODES, MOST_NODES] = [12, 200];
/** For a whole game of the test, if that gives a move more than in self-play. */
const TEST_NODES = 20_000;
/** Play-outs gain more from time than a weak network does, so the test against them comes nearer to a real clock. */
const FIRST_TEST_NODES = 80_000;
const NODES_PER_LESSON = 50_000;
const RATE = 0.6;
const STEPS_PER_EXAMPLE = 5;
const LAMBDA = 0.7;
/** A recorded game's values come from no search, so its result counts for more. */
const RECORDED_LAMBDA = 0.95;
const SETTLING_MOVES = 200_000;
/** A long game gives many examples that are alike, and its ratings must be quick. */
const LONG_GAMES = { width: 16, rate: 0.15, stepsPerExample: 2, settlingMoves: 500_000 };
/** Of a long game, only one step in so many is a forecast, so that those of many games are kept. */
const FORECAST_STRIDE = 200;
/** The share of a game's moves that may be random at its start, and their most. */
const [OPENING_SHARE, MOST_OPENING] = [0.25, 12];

export const shapeOfSource = (source: Source): Shape | undefined =>
  typeof source.default === "object" && source.default
    ? shapeOfGame(source.default as Definition)
    : undefined;

export const createTrainee = (setup: TraineeSetup): Trainee => new DefinedTrainee(setup);

/** A game's steps, and how it ended, unless it was cut short or given up. */
interface PlayedGame {
  readonly steps: readonly Step<unknown>[];
  readonly winner: number | "draw" | undefined;
  readonly scores: readonly number[] | undefined;
}

/** After a random move the result would say nothing of the forecast, and to pick by the result would bias it. */
function seriousSteps(steps: readonly Step<unknown>[], opening: number): readonly Step<unknown>[] {
  const lastRandom = steps.findLastIndex(({ isBest }) => !isBest);
  return lastRandom < opening ? steps.slice(lastRandom + 1) : [];
}

class DefinedTrainee implements Trainee {
  private readonly rules: CheckedRules;
  /** With the bot's own features, and with its opponent's. */
  private readonly definitions: Definition[];
  private readonly networks: GameNetwork<unknown>[] = [];
  private readonly survey: Survey;
  private readonly nodes: number;
  private readonly opening: number;

  constructor({ source, opponentSource, beats = new Int32Array(1) }: TraineeSetup) {
    this.rules = new (class extends CheckedRules {
      override play(state: unknown, move: unknown, random: Random): unknown {
        beats[0]++;
        return super.play(state, move, random);
      }
    })(source.default as Definition);
    this.definitions = [source, opponentSource].map((each) => each.default as Definition);
    this.survey = survey(this.rules);
    this.nodes = Math.max(
      LEAST_NODES,
      Math.min(MOST_NODES, Math.round(NODES_PER_CHOICE * this.survey.branching)),
    );
    this.opening = Math.min(MOST_OPENING, Math.ceil(OPENING_SHARE * this.survey.length));
  }

  profile(): Profile {
    const { length, scales } = this.survey;
    const shape = shapeOfGame(this.rules.definition);
    if (!shape) {
      throw new InputError(
        "The game in src/game.ts has no features, so a network would see nothing. Add some, such as " +
          "features: { stone: { sizes: [64], see: (out, state, seat) => out.mark(cell) } }. See docs/training.md.",
      );
    }
    const spreads = { output: 0.05, manyCases: 0.2 };
    const schedule = { mostCorrection: 0.2, bufferSize: 300_000 };
    if (scales.usualChange) {
      const { width, rate, stepsPerExample, settlingMoves } = LONG_GAMES;
      const own = { rate, stepsPerExample, settlingGames: settlingMoves / length };
      return { shape, width, spreads, scales, schedule: { ...schedule, ...own }, gamesPerLesson: 1 };
    }
    // Only its inputs are looked at.
    const table = new Float32Array(new Layout(shape, WIDTH_STEP).checkSize().weightCount);
    const probe = new GameNetwork(this.rules.definition, { shape, width: WIDTH_STEP, table, scales });
    const grid = findGrid(this.rules, probe);
    let width = grid ? WIDTH_WITH_GRID : WIDTH;
    while (width > WIDTH_STEP && new Layout(shape, width).isTooLarge) width -= WIDTH_STEP;
    return {
      shape: { ...shape, grid },
      width,
      spreads,
      scales,
      schedule: {
        ...schedule,
        rate: RATE,
        settlingGames: SETTLING_MOVES / length,
        stepsPerExample: STEPS_PER_EXAMPLE,
        symmetries: findSymmetries(this.rules, probe),
      },
      gamesPerLesson: Math.ceil(NODES_PER_LESSON / this.nodes / length),
    };
  }

  faultOfReplay(file: string): string | undefined {
    try {
      const { moves, result, rulesDifferAt } = this.historyOf(file);
      if (rulesDifferAt !== undefined)
        return `${file} was played by other rules than those of src/game.ts: they differ in round ${rulesDifferAt}.`;
      if (!result) return `${file} is cut off before the end of its game.`;
      return moves.length > 0 ? undefined : `${file} has no move.`;
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  }

  play({ weights, games, seed, ms }: Lesson): Experience {
    const { nodes, opening } = this;
    const { seats } = this.rules;
    const random = new Random(seed);
    const rules = this.rulesWith(0, weights);
    const [network] = this.networks;
    const isLong = weights.scales.usualChange !== undefined;
    const deadline = performance.now() + ms;
    const examples: Example[] = [];
    const forecasts: Forecast[] = [];
    const playFrom = (replay?: string): PlayedGame => {
      const from =
        replay === undefined
          ? undefined
          : { state: random.pick(this.statesOf(this.historyOf(replay), random)), round: 0 };
      const game = new Playthrough(this.rules, random.below(2 ** 32), from);
      const steps = isLong
        ? playGreedily(game, rules, deadline, random)
        : playAgainstItself(game, { rules, nodes, opening: from ? 0 : opening, deadline, random });
      return { steps, winner: game.winner, scores: this.rules.scores(game.state) };
    };
    for (const { follow, startFrom } of games) {
      const { steps, winner, scores } = follow ? this.followReplay(follow, random) : playFrom(startFrom);
      const result = winner === undefined ? undefined : resultValues(seats, winner, scores, weights.scales);
      const targets = isLong
        ? discountedTargets(
            steps,
            steps.map(({ state }) => network.guess(state)),
          )
        : targetsOf(steps, result, follow ? RECORDED_LAMBDA : LAMBDA);
      for (const [index, target] of targets.entries())
        examples.push(network.example(steps[index].state, target));
      if (follow || winner === undefined) continue;
      for (const { values } of isLong
        ? steps.filter((_, at) => at % FORECAST_STRIDE === 0)
        : seriousSteps(steps, opening))
        forecasts.push(...values.map((value, seat) => ({ value, result: shareOf(winner, seat, seats) })));
    }
    return { examples, forecasts };
  }

  playPair({ weights, opponent, isQuick, seed }: Pairing): number {
    const sides = [this.rulesWith(0, weights), opponent && this.rulesWith(1, opponent)] as const;
    const inGame = isQuick ? 0 : opponent ? TEST_NODES : FIRST_TEST_NODES;
    const isGreedy = isQuick && weights.scales.usualChange !== undefined;
    const nodes = isGreedy ? 0 : Math.max(this.nodes, Math.round(inGame / this.survey.length));
    return playPair(this.rules, sides, { nodes, opening: Math.ceil(this.opening / 2), seed });
  }

  /** The shape, width and scales of each side's weights stay the same in a thread. */
  private rulesWith(side: number, weights: Weights): Definition {
    this.networks[side] ??= new GameNetwork(this.definitions[side], weights);
    this.networks[side].setWeights(weights);
    return withNetwork(this.rules.definition, this.networks[side], weights.scales);
  }

  private historyOf(file: string): History {
    return readHistory(this.rules, readFileSync(file), file);
  }

  /** Those in which a seat chose a move. */
  private statesOf({ states, turns }: History, random: Random): unknown[] {
    const isSimultaneous = (at: number): boolean => this.rules.movers(states[at]).length > 1;
    return turns.flatMap(({ seat, from, to, chosenAt }) =>
      chosenAt < from && isSimultaneous(chosenAt)
        ? []
        : states
            .slice(from, to)
            .map((state) => this.rules.sample(this.rules.observe(state, seat), seat, random)),
    );
  }

  private followReplay(file: string, random: Random): PlayedGame {
    const { rules } = this;
    const history = this.historyOf(file);
    const steps = this.statesOf(history, random).map((state) => {
      const rating = this.networks[0].rate(state);
      const values =
        typeof rating === "object"
          ? rating
          : rules.player(state) === 0
            ? [rating, -rating]
            : [-rating, rating];
      return { state, values, isBest: true };
    });
    // A forfeit says nothing about the game. A logic may end one without telling its last move.
    const { result, states } = history;
    const last = states[states.length - 1];
    const isFinished =
      rules.definition.hidden || rules.winner(last) === undefined
        ? result?.verdicts?.every((verdict) => verdict === "OK")
        : true;
    const winner = isFinished ? (result?.winner ?? "draw") : undefined;
    return { steps, winner, scores: rules.scores(last) };
  }
}
