/** Playing the game that a user's definition implies. */
import type { Plan, Recording } from "../../view/game-view.ts";
import type { GameSoFar, PlayView } from "../../view/play-view.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import type { History } from "../rules/history.ts";
import { WatchedRandom } from "../rules/playthrough.ts";
import { parsePosition } from "../rules/position.ts";
import { historyOf, viewOf, withNotices } from "../view/index.ts";
import { planReader } from "../view/plans.ts";
import { recordingOf } from "../view/recording.ts";
import { facingState, useParts } from "./parts.ts";
import { decodeStep, historyOfSeen, type SeenStep } from "./seen.ts";

/** A game that is only looked at. `ownSeat` is taken for the mover among those that move at once. */
function pastGame(rules: CheckedRules, history: History, recording: Recording, ownSeat = 0): GameSoFar {
  const moverAt = (step: number): number => {
    const state = history.states[step];
    const movers = rules.winner(state) === undefined ? rules.movers(state) : [ownSeat];
    return movers.includes(ownSeat) ? ownSeat : movers[0];
  };
  const game: GameSoFar = {
    recording,
    moverAt,
    after: () => game,
    messagesFor: (moves) => (moves.length > 0 ? [JSON.stringify(moves)] : []),
    useParts: (scene, person) => useParts(rules, history, scene, { ...person, seat: moverAt(scene.step) }),
  };
  return game;
}

/** The page plays the person's moves ahead of the judger, until one ends the turn or would show what only it knows. */
function playAhead(
  rules: CheckedRules,
  seen: readonly SeenStep[],
  moves: Plan,
): { steps: SeenStep[]; count: number; isSettled: boolean } {
  const steps = [...seen];
  for (const [index, wanted] of moves.entries()) {
    const { state, round } = steps[steps.length - 1];
    const settled = { steps, count: index + 1, isSettled: true };
    const [seat, ...others] = rules.movers(state);
    if (rules.definition.hidden || others.length > 0) return settled;
    const move = rules.find(state, wanted);
    if (move === undefined) return { steps, count: index, isSettled: false };
    const random = new WatchedRandom(0);
    const next = rules.play(state, move, random);
    if (random.isUsed) return settled;
    const goesOn = rules.goesOn(state, next);
    steps.push({ state: next, round: goesOn ? round : round + 1, seat, move });
    if (!goesOn) return settled;
  }
  return { steps, count: moves.length, isSettled: false };
}

function runningGame(rules: CheckedRules, steps: readonly SeenStep[], seat: number): GameSoFar {
  const history = historyOfSeen(steps);
  const { states } = history;
  const recording = recordingOf(rules, history, steps[steps.length - 1].round);
  const hasSecrets = rules.definition.hidden !== undefined;
  const isOwn = (step: number): boolean =>
    rules.winner(states[step]) === undefined && rules.movers(states[step]).includes(seat);
  const positions = recording.positions && { ...recording.positions, ...(hasSecrets && { isOpen: isOwn }) };
  const plans = planReader(rules, history, (step) => facingState(rules, states[step], seat));
  return {
    ...pastGame(rules, history, Object.assign(recording, { positions, plans }), seat),
    hasSecrets,
    after: (moves) => runningGame(rules, playAhead(rules, steps, moves).steps, seat),
    settledPart(moves) {
      const { count, isSettled } = playAhead(rules, steps, moves);
      return isSettled ? moves.slice(0, count) : undefined;
    },
  };
}

export function playViewOf(rules: CheckedRules): PlayView {
  const { help } = rules.definition;
  /** Each is decoded once, however often the game is opened as it grows. */
  const decoded = new WeakMap<readonly string[], SeenStep[]>();
  return {
    view: viewOf(rules),
    seatCount: rules.seats,
    help: help === undefined ? [] : [help],
    openReplay(bytes) {
      const history = historyOf(rules, bytes);
      return pastGame(rules, history, withNotices(rules, history, bytes));
    },
    openPosition(text) {
      const { state, round } = parsePosition(text, "The position");
      const history = historyOfSeen([{ state: rules.observe(state, rules.player(state)), round }]);
      const positions = { isOpen: () => true, text: () => text };
      return pastGame(rules, history, Object.assign(recordingOf(rules, history, round), { positions }));
    },
    openSeen(seen, seat) {
      const steps = decoded.get(seen) ?? [];
      for (const text of seen.slice(steps.length)) steps.push(decodeStep(text));
      decoded.set(seen, steps);
      return runningGame(rules, [...steps], seat);
    },
  };
}
