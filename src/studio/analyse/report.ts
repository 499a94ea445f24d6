/** An analysis as text, as JSON, and as a row of the page's list. */
import { printable } from "../../system/terminal.ts";
import type { GameRow } from "../lists/analysed-games.ts";
import {
  type Analysis,
  decidingTurn,
  percent,
  type RatedTurn,
  type Verdict,
  worstTurns,
} from "../page/analysis.ts";
import { namesOf, resultText } from "../text/game-text.ts";
import { seatText, turnText } from "../text/turn-text.ts";
import type { AnalysedGame } from "./analyser.ts";

const SHOWN_ROUNDS = 8;
const SHOWN_FAULTS = 5;

const seatsOf = ({ recording }: AnalysedGame): number[] => [...Array(recording.seatCount).keys()];

export function rowOf(game: AnalysedGame): GameRow {
  const { ending, review } = game.recording;
  const worst = decidingTurn(game.analysis, ending?.winner);
  return {
    file: game.files.replay.name,
    names: namesOf(game),
    lineups: review.lineups,
    ending,
    worst: worst && { round: worst.round, seat: worst.seat, loss: worst.loss },
    failures: game.analysis.turns.filter(({ fault }) => fault !== undefined).length,
  };
}

function heading({ file, names, lineups, ending }: GameRow): string {
  const brought = lineups && `\n  ${lineups.key}: ${lineups.bySeat.map(({ en }) => en).join(" against ")}`;
  return `${file}: ${resultText(ending, names)}${brought ?? ""}`;
}

function turnLine({ round, loss, played, preferred, isForfeit }: RatedTurn): string {
  const how = isForfeit ? "lost by forfeit" : `${percent(played.chance)} to win after it`;
  return `  round ${round} cost ${percent(loss)}: ${how}, ${percent(preferred.chance)} after a better turn`;
}

/** The turns in which the bot under test failed, by the first line of the cause. */
function failuresOf({ turns }: Analysis): [string, RatedTurn[]][] {
  const byCause = new Map<string, RatedTurn[]>();
  for (const turn of turns) {
    const cause = turn.fault?.split("\n")[0];
    if (cause !== undefined) byCause.set(cause, [...(byCause.get(cause) ?? []), turn]);
  }
  return [...byCause].slice(0, SHOWN_FAULTS);
}

function failureLines(analysis: Analysis): string[] {
  return failuresOf(analysis).map(([cause, turns]) => {
    const rounds = turns.slice(0, SHOWN_ROUNDS).map(({ round }) => round);
    const more = turns.length > rounds.length ? ` and ${turns.length - rounds.length} more` : "";
    return `In round${turns.length > 1 ? "s" : ""} ${rounds.join(", ")}${more}, ${analysis.bot} ${cause}`;
  });
}

/** The worst turns and the failures, in the order of the game, each with its board. */
function details(game: AnalysedGame): string[] {
  const { analysis, recording } = game;
  const shown = new Set([
    ...seatsOf(game).flatMap((seat) => worstTurns(analysis, seat)),
    ...failuresOf(analysis).map(([, [first]]) => first),
  ]);
  return recording.review.turns().flatMap((start) => {
    const turn = [...shown].find(({ step, seat }) => step === start.step && seat === start.seat);
    return turn ? turnText(start, turn, analysis.bot, namesOf(game)) : [];
  });
}

export function gameReport(game: AnalysedGame, hasBoards = false): string {
  const row = rowOf(game);
  const sides = seatsOf(game).map((seat) => {
    const lines = worstTurns(game.analysis, seat).map(turnLine);
    const title = `The worst turns of ${seatText(seat, row.names)}:`;
    return [title, ...(lines.length > 0 ? lines : ["  no turn cost 1% or more"])].join("\n");
  });
  const parts = [
    `${heading(row)}\n  searched with --nodes ${game.analysis.nodes}`,
    ...sides,
    failureLines(game.analysis).join("\n"),
    ...(hasBoards ? details(game) : []),
  ];
  return printable(parts.filter(Boolean).join("\n\n"));
}

/** One game of a folder. */
export function rowReport(game: AnalysedGame): string {
  const row = rowOf(game);
  const { worst, names } = row;
  const turn = worst
    ? `round ${worst.round} cost ${seatText(worst.seat, names)} ${percent(worst.loss)}`
    : "none";
  return printable([heading(row), `worst turn: ${turn}`, ...failureLines(game.analysis)].join("\n  "));
}

export function turnJson(verdict: Verdict): object {
  const { round, seat, nodes, chances, loss, played, preferred, own, repeat, fault } = verdict;
  return { round, seat, nodes, winChance: chances[seat], loss, played, preferred, own, repeat, fault };
}

export function gameJson(game: AnalysedGame): object {
  const { file, ending, lineups, worst } = rowOf(game);
  const { bot, notice, nodes, turns } = game.analysis;
  return {
    replay: file,
    bot: bot ?? null,
    notice: notice?.en,
    nodes,
    winner: ending?.winner ?? null,
    scores: ending?.scores,
    ...(lineups && { [lineups.key]: lineups.bySeat.map(({ en }) => en) }),
    worst: worst ?? null,
    turns: turns.map(turnJson),
  };
}
