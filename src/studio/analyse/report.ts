/** An analysis as text, as JSON, and as a row of the page's list. */
import type { Seat } from "../../game.ts";
import { printable } from "../../system/terminal.ts";
import type { GameRow } from "../lists/analysed-games.ts";
import { percent, type RatedTurn, worstTurns } from "../page/analysis.ts";
import type { AnalysedGame } from "./analyser.ts";

const SEATS: readonly Seat[] = [0, 1];

const seatText = (seat: Seat, names?: readonly string[]): string =>
  `bot ${seat}${names?.[seat] ? ` (${names[seat]})` : ""}`;

export function rowOf({ files, mind, recording, analysis }: AnalysedGame): GameRow {
  const { ending, review } = recording;
  const [worst] = SEATS.filter((seat) => seat !== ending?.winner)
    .flatMap((seat) => worstTurns(analysis, seat))
    .sort((a, b) => b.loss - a.loss);
  return {
    file: files.replay.name,
    names: mind?.bots.map(({ name }) => name),
    decks: review.decks,
    ending,
    worst: worst && { round: worst.round, seat: worst.seat, loss: worst.loss },
  };
}

function heading({ file, names, decks, ending }: GameRow): string {
  const winner = ending?.winner ?? null;
  const result = winner === null ? (ending ? "a draw" : "cut off") : `${seatText(winner, names)} wins`;
  const scores = ending?.scores ? `, ${ending.scores.join(" : ")}` : "";
  return `${file}: ${result}${scores}\n  decks: ${decks.map(({ en }) => en).join(" against ")}`;
}

function turnLine({ round, loss, played, preferred, isForfeit }: RatedTurn): string {
  const how = isForfeit ? "lost by forfeit" : `${percent(played.chance)} to win after it`;
  return `  round ${round} cost ${percent(loss)}: ${how}, ${percent(preferred.chance)} after a better turn`;
}

export function gameReport(game: AnalysedGame): string {
  const row = rowOf(game);
  const sides = SEATS.map((seat) => {
    const lines = worstTurns(game.analysis, seat).map(turnLine);
    const title = `The worst turns of ${seatText(seat, row.names)}:`;
    return [title, ...(lines.length > 0 ? lines : ["  no turn cost 1% or more"])].join("\n");
  });
  return printable([heading(row), ...sides].join("\n\n"));
}

/** One game of a folder. */
export function rowReport(row: GameRow): string {
  const { worst, names } = row;
  const turn = worst
    ? `round ${worst.round} cost ${seatText(worst.seat, names)} ${percent(worst.loss)}`
    : "none";
  return printable(`${heading(row)}\n  worst turn: ${turn}`);
}

export function gameJson(game: AnalysedGame): object {
  const { file, ending, decks, worst } = rowOf(game);
  const { bot, notice, turns } = game.analysis;
  return {
    replay: file,
    bot: bot ?? null,
    notice,
    winner: ending?.winner ?? null,
    scores: ending?.scores,
    decks: decks.map(({ en }) => en),
    worst: worst ?? null,
    turns: turns.map(({ round, seat, winChance, loss, played, preferred }) => ({
      round,
      seat,
      winChance,
      loss,
      played,
      preferred,
    })),
  };
}
