/** Finds the first place where a user's rules and a recorded game under the logic part. */

import { isSameMove } from "../../../search/hash.ts";
import { Random } from "../../../search/random.ts";
import type { SeatFault, WireEntry, WireLog, WireResult } from "../../wire-log/wire-log.ts";
import { type Break, FollowedGame } from "../protocol/followed-game.ts";
import { protocolOf } from "../protocol/follower.ts";
import { historyOfSteps, isLastWord } from "../protocol/recorded-game.ts";
import { type CheckedRules, RulesError } from "../rules/checked-rules.ts";
import { show } from "../rules/moves.ts";
import { differingFields, type FieldDifference } from "./fields.ts";
import { impossibleFields } from "./outcomes.ts";

interface Finding {
  readonly cause: string;
  /** How many steps of the game led to it. */
  readonly steps: number;
  readonly entry?: WireEntry;
  readonly fields?: readonly FieldDifference[];
}

export interface Difference<Move = unknown> extends Omit<Finding, "steps"> {
  /** All that led there. */
  readonly moves: readonly { readonly seat: number; readonly round: number; readonly move: Move }[];
}

export interface Comparison<Move = unknown> {
  readonly difference?: Difference<Move>;
  readonly moves: number;
  /** How many states from messages, and how many entries of the logic's replay, were compared. */
  readonly states: number;
  readonly replayEntries: number;
}

class Comparer<State, Move> {
  readonly game: FollowedGame<State, Move>;
  replayEntries = 0;
  private readonly rules: CheckedRules<State, Move>;
  private readonly log: WireLog;
  private readonly firstFault?: SeatFault;

  constructor(rules: CheckedRules<State, Move>, log: WireLog) {
    this.rules = rules;
    this.log = log;
    this.firstFault = log.entries.find((entry) => entry.kind === "fault");
    this.game = new FollowedGame(rules, log);
  }

  states(): Finding | undefined {
    const { rules } = this;
    for (const { seat, state, steps, before, message } of this.game.tellings.toSorted(
      (a, b) => a.steps - b.steps,
    )) {
      const fields = impossibleFields(rules, before, (next) => rules.observe(next, seat), state);
      if (fields.length > 0)
        return { cause: "play() gives another state than the logic sent.", steps, entry: message, fields };
    }
    return undefined;
  }

  replay(file: Buffer | undefined): Finding | undefined {
    const { rules, game } = this;
    const protocol = protocolOf(rules);
    if (!protocol.readReplay || !file) return undefined;
    let entries: readonly unknown[];
    try {
      entries = rules.call("protocol.readReplay", () => [...(protocol.readReplay?.(file) ?? [])]);
    } catch (error) {
      // A logic may write no whole replay of a game that a fault ended.
      if (this.firstFault || game.break) return undefined;
      throw error;
    }
    const { states, moves } = historyOfSteps(rules, game);
    let ply = 0;
    for (const [index, step] of game.steps.entries()) {
      for (const { moves: own, sent } of step) {
        for (const end = ply + own.length; ply < end; ply++) {
          const ours = rules.call("protocol.replayEntry", () =>
            protocol.replayEntry?.(states[ply + 1], moves[ply], states[ply]),
          );
          if (ours === undefined) continue;
          const isLast = index === game.steps.length - 1;
          if (this.firstFault && (isLast || this.replayEntries >= entries.length)) return undefined;
          const fields = differingFields(ours, entries[this.replayEntries++]);
          const cause = `The rules give another state than entry ${this.replayEntries - 1} of the logic's replay.`;
          if (fields.length > 0) return { cause, steps: index + 1, entry: sent, fields };
        }
      }
    }
    return undefined;
  }

  ending(): Finding | undefined {
    const { game, log, firstFault } = this;
    const found = game.break ? this.broken(game.break) : firstFault ? this.fault(firstFault) : undefined;
    if (found) return { ...found, steps: game.steps.length };
    return game.break || firstFault || !log.result || log.isCut ? undefined : this.result(log.result);
  }

  private broken(at: Break<Move>): Omit<Finding, "steps"> | undefined {
    const { entry } = at;
    const { log, rules, firstFault } = this;
    if (at.kind === "threw") return { cause: at.error.message, entry };
    const isPunished = firstFault?.seat === entry.seat && firstFault.verdict !== "TLE";
    const wentOn =
      firstFault?.verdict === "TLE" || !isLastWord(log, entry.line) || log.result?.winner === entry.seat;
    if (isPunished && isLastWord(log, entry.line)) return undefined;
    if (at.kind === "out of turn")
      return { cause: `The logic took a message from seat ${entry.seat}. ${this.whyNot(entry.seat)}`, entry };
    if (!wentOn || protocolOf(rules).skipsIllegal) return undefined;
    const move = at.move === undefined ? "this message" : `the move ${show(at.move)}`;
    const doubt = "If this logic skips illegal moves and plays on, set skipsIllegal: true in the protocol.";
    return {
      cause: `The logic allows ${move} of seat ${entry.seat}, but moves() does not list it. ${doubt}`,
      entry,
    };
  }

  private fault({ seat, verdict }: SeatFault): Omit<Finding, "steps"> | undefined {
    const lastOf = (kind: WireEntry["kind"]): WireEntry | undefined =>
      this.log.entries.findLast((entry) => entry.kind === kind && entry.seat === seat);
    const { isToMove, state } = this.game.followers[seat];
    // It throws if the seat could not answer for want of a move.
    if (isToMove) this.rules.choices(state, seat, new Random(1));
    if (verdict === "TLE") {
      if (isToMove) return undefined;
      return { cause: `The logic waits for seat ${seat}. ${this.whyNot(seat)}`, entry: lastOf("to") };
    }
    const entry = lastOf("from");
    if (verdict === "RE" || !entry) return undefined;
    const cause = `The logic gave seat ${seat} the verdict ${verdict} for its last message, but moves() allows that. Or the protocol writes it wrongly.`;
    return { cause, entry };
  }

  /** Why a seat does not think that it is to move. */
  private whyNot(seat: number): string {
    const { rules, game } = this;
    const follower = game.followers[seat];
    if (follower.isOver)
      return `But winner() says that the game is over (${show(rules.winner(follower.state))}).`;
    const unread = `${game.unreadBytes(seat)} bytes are unread`;
    if (follower.seat < 0) return `But protocol.readStart() waits for more than the logic sends (${unread}).`;
    if (game.unreadBytes(seat) > 0 || follower.hasSent)
      return `But a read in the protocol waits for more than the logic sends (${unread}), or player() is wrong.`;
    return `But player() says that seat ${rules.player(follower.state)} is to move.`;
  }

  private result({ scores, winner }: WireResult): Finding | undefined {
    const { rules, game } = this;
    const last = game.steps.at(-1);
    if (!last) return undefined;
    const { scores: logicScores } = protocolOf(rules);
    // Many logics give only 1 to the winner and 0 to the loser.
    const hasPoints = logicScores || (rules.definition.scores && scores.some((score) => Math.abs(score) > 1));
    const logicWinner = rules.seats > 1 ? (winner ?? "draw") : undefined;
    const view = (state: State): object => {
      const own = rules.call("protocol.scores", () => logicScores?.(state) ?? rules.scores(state));
      const ownWinner = rules.winner(state);
      // Equal scores do not tell how the logic breaks a tie.
      const isOpen = rules.seats === 1 || (winner === null && isSameMove(own, scores));
      return {
        isOver: ownWinner !== undefined,
        winner: isOpen ? logicWinner : ownWinner,
        scores: hasPoints ? own : scores,
      };
    };
    const theirs = { isOver: true, winner: logicWinner, scores };
    const before = { ...last[0], moves: last.flatMap(({ moves }) => moves) };
    const fields = impossibleFields(rules, before, view, theirs);
    if (fields.length === 0) return undefined;
    const cause = "The logic ended the game here, and winner() or scores() gives another result.";
    return { cause, steps: game.steps.length, entry: last[last.length - 1].sent, fields };
  }
}

/** `replay` is the logic's own file. */
export function compareWithLogic<State, Move>(
  rules: CheckedRules<State, Move>,
  log: WireLog,
  replay?: Buffer,
): Comparison<Move> {
  const comparer = new Comparer(rules, log);
  const { steps, tellings } = comparer.game;
  const findings = [() => comparer.states(), () => comparer.replay(replay), () => comparer.ending()].flatMap(
    (find) => {
      try {
        return find() ?? [];
      } catch (error) {
        if (!(error instanceof RulesError)) throw error;
        return { cause: error.message, steps: steps.length };
      }
    },
  );
  const [first] = findings.sort((a, b) => a.steps - b.steps);
  const moves = steps
    .slice(0, first?.steps)
    .flat()
    .flatMap(({ seat, sent, moves: own }) => own.map((move) => ({ seat, round: sent.round, move })));
  const difference = first && { ...first, moves };
  return { difference, moves: moves.length, states: tellings.length, replayEntries: comparer.replayEntries };
}
