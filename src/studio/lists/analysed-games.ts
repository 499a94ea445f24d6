/** The first screen of a folder's analysis. */
import { type ComponentChild, type ComponentChildren, h } from "preact";
import type { Seat } from "../../game.ts";
import { type Ending, seatName } from "../../games/view/game-view.ts";
import type { Label } from "../../games/view/language.ts";
import { percent, type RatedTurn } from "../page/analysis.ts";
import type { ListProps } from "../page/main.ts";
import { WORDS } from "../page/words.ts";

export interface GameRow {
  readonly file: string;
  /** By seat. Missing without a mind file. */
  readonly names?: readonly string[];
  readonly decks: readonly Label[];
  readonly ending?: Ending;
  /** The loser's, or either side's if there is none. */
  readonly worst?: Pick<RatedTurn, "round" | "seat" | "loss">;
}

export interface AnalysedGames {
  /** In the order of the page's games. */
  readonly rows: readonly GameRow[];
  /** In English, and in the page's phrases: who analysed, and which files were left out. */
  readonly notices: readonly string[];
}

/** Lets a narrow screen wrap a deck between its cards. */
export const breakable = (deck: string): string => deck.replace(/[:/]/g, "$&\u200b");

export function List({
  data,
  language,
  book,
  actions,
  warning,
}: ListProps<AnalysedGames>): ComponentChildren {
  const words = WORDS[language];
  const row = ({ file, names, decks, ending, worst }: GameRow, index: number): ComponentChild => {
    const nameOf = (seat: Seat): string => names?.[seat] ?? words.bot(seat);
    const winner = ending?.winner ?? null;
    const result =
      winner === null
        ? ending
          ? words.draw
          : words.cutOff
        : seatName(winner, `${nameOf(winner)} ${words.wins}`);
    const cells = [
      h("a", { href: `#${index}` }, h("bdi", {}, file)),
      [result, ending?.scores?.join(" : ")],
      decks.map((deck, seat) => seatName(seat, breakable(deck[language]))),
      worst && [
        seatName(worst.seat, words.round(worst.round)),
        h("b", { class: "loss" }, `−${percent(worst.loss)}`),
      ],
    ];
    return h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    );
  };
  const headings = [words.game, words.result, words.decks, words.worstTurn].map((text) => h("th", {}, text));
  return [
    h("header", {}, h("b", { class: "file" }, words.analysedGames), h("nav", {}, actions)),
    h(
      "div",
      { class: "notices" },
      data.notices.map((text) => h("div", { class: "notice" }, book.say(text, language))),
      warning,
    ),
    h("table", { class: "games" }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, data.rows.map(row))),
  ];
}
