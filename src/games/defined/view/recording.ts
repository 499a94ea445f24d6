/** A user's game as the pages need it. Step i is the state after i moves. */
import { h } from "preact";
import type { Recording, Rounds, Series } from "../../view/game-view.ts";
import { textIn } from "../../view/language.ts";
import type { Stat } from "../drawing/picture.ts";
import { stateText } from "../drawing/state-text.ts";
import { reviewOf } from "../review/index.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import type { History, Turn } from "../rules/history.ts";
import { formatPosition } from "../rules/position.ts";
import { moveText, wordingOf } from "./moves.ts";
import { pictureOf } from "./picture-of.ts";
import { planReader } from "./plans.ts";
import { Stage } from "./stage.ts";
import { WORDS } from "./words.ts";

const CHARTED_STATS = 2;

/** The turn that makes each move. */
const turnsByMove = ({ turns }: History): Turn[] =>
  turns.flatMap((turn) => new Array<Turn>(turn.to - turn.from).fill(turn));

function seriesOf(rules: CheckedRules, { states }: History): Series[] {
  const known = new Map<number, readonly Stat[]>();
  const statsAt = (step: number): readonly Stat[] => {
    const stats = known.get(step) ?? pictureOf(rules, states[step]).stats;
    known.set(step, stats);
    return stats;
  };
  const names = statsAt(0).flatMap(({ name, value }) => (typeof value === "number" ? [name] : []));
  return [...new Map(names.map((name) => [textIn(name, "en"), name]))]
    .slice(0, CHARTED_STATS)
    .map(([en, name]) => ({
      label: { en, zh: textIn(name, "zh") },
      valueAt(step, seat) {
        const value = statsAt(step).find(
          (stat) => stat.seat === seat && textIn(stat.name, "en") === en,
        )?.value;
        return Number.isFinite(value) ? Math.round(100 * Number(value)) / 100 : 0;
      },
    }));
}

/** Under a logic, the judger counts the logic's states and a bot counts turns. */
function roundsOf({ turns }: History, firstStepOf: ReadonlyMap<number, number>, lastRound: number): Rounds {
  const byNote = new Map([...turns].reverse().map((turn) => [`${turn.seat} ${turn.botRound}`, turn]));
  const known = new Set(turns.map(({ round }) => round));
  return {
    ofPrompt(seat, round) {
      if (known.has(round)) return round;
      const before = turns.findLast((turn) => turn.round < round);
      return before?.seat === seat && round !== lastRound ? before.round : Math.min(round, lastRound);
    },
    ofNote(seat, botRound) {
      const turn = byNote.get(`${seat} ${botRound}`);
      return turn && { round: turn.round, skipped: turn.from - (firstStepOf.get(turn.round) ?? 0) };
    },
  };
}

/** In a game that was stopped after a turn, the last state is the start of the next round. */
function lastRoundOf(rules: CheckedRules, { states, moves, turns }: History): number {
  const last = turns.at(-1);
  if (!last) return 0;
  const [before, after] = [states[moves.length - 1], states[moves.length]];
  return rules.winner(after) !== undefined || rules.goesOn(before, after) ? last.round : last.round + 1;
}

/** `lastRound` is that of the last state. A move is undefined if it is secret. */
export function recordingOf(
  rules: CheckedRules,
  history: History,
  lastRound = lastRoundOf(rules, history),
): Recording {
  const { states, moves, turns, result } = history;
  const turnOf = turnsByMove(history);
  const roundAt = (step: number): number => turnOf[step]?.round ?? lastRound;
  const firstStepOf = new Map([...turns].reverse().map(({ round, from }) => [round, from]));
  const isStopped =
    rules.winner(states[moves.length]) === undefined && !result?.reason.startsWith("cut short");
  const isForfeit = isStopped && (result?.verdicts?.some((verdict) => verdict !== "OK") ?? true);
  let series: Series[] | undefined;
  return {
    stepCount: states.length,
    seatCount: rules.seats,
    stepMs: moves.length > 4 * turns.length || moves.length > 1000 ? 250 : 600,
    get series() {
      series ??= seriesOf(rules, history);
      return series;
    },
    ending: result && history.rulesDifferAt === undefined ? { ...result, isForfeit } : undefined,
    notices: [],
    roundAt,
    rounds: roundsOf(history, firstStepOf, lastRound),
    seatAt: (step) => turnOf[step - 1]?.seat,
    caption(step, language) {
      if (step === 0) return WORDS.start[language];
      const move = moves[step - 1];
      return move === undefined
        ? WORDS.unseen[language]
        : moveText(rules, { state: states[step - 1], move }, language);
    },
    boardText: (step) => stateText(rules.definition, states[step]),
    isCell: (cell) => Array.isArray(cell) && cell.length === 2 && cell.every(Number.isFinite),
    plans: planReader(rules, history, (step) => states[step]),
    positions: {
      // Among moves that are made at once, only the first starts a choice.
      isOpen: (step) =>
        rules.winner(states[step]) === undefined &&
        (turnOf[step]?.from !== step || turnOf[step].chosenAt === step),
      text: (step) => formatPosition({ state: states[step], round: roundAt(step) }),
    },
    review: reviewOf(wordingOf(rules), history),
    Stage: (scene) => h(Stage, { rules, history, scene }),
  };
}
