/** The first screen of a folder's analysis. */
import { type ComponentChild, type ComponentChildren, h } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Ending, seatName } from "../../games/view/game-view.ts";
import { fill, type Language, type Text, textIn } from "../../games/view/language.ts";
import type { Lineups } from "../../games/view/turn-review.ts";
import { percent, type RatedTurn } from "../page/analysis.ts";
import { ANALYSIS_WORDS as SAY } from "../page/analysis-words.ts";
import type { ListProps } from "../page/main.ts";
import { WORDS } from "../page/words.ts";

export interface GameRow {
  readonly file: string;
  /** By seat. Missing without a mind file. */
  readonly names?: readonly string[];
  readonly lineups?: Lineups;
  readonly ending?: Ending;
  /** The worst of those who did not win. */
  readonly worst?: Pick<RatedTurn, "round" | "seat" | "loss">;
  /** In how many of its positions the bot under test fails. */
  readonly failures: number;
}

export interface AnalysedGames {
  /** In the order of the page's games. */
  readonly rows: readonly GameRow[];
  /** Which files were left out, and why a bot was. */
  readonly notices: readonly Text[];
}

/** Lets a narrow screen wrap a deck between its cards. */
export const breakable = (deck: string): string => deck.replace(/[:/]/g, "$&\u200b");

function resultOf({ names, ending }: GameRow, language: Language): ComponentChild {
  const words = WORDS[language];
  if (!ending) return SAY.cutOff[language];
  const { winner } = ending;
  return winner === null
    ? words.draw
    : seatName(winner, `${names?.[winner] ?? words.bot(winner)} ${words.wins}`);
}

export function List({
  data,
  language,
  isShown,
  actions,
  warning,
}: ListProps<AnalysedGames>): ComponentChildren {
  const title = SAY.analysedGames[language];
  useLayoutEffect(() => {
    if (isShown) document.title = title;
  }, [isShown, title]);
  const lineupsTitle = data.rows.find(({ lineups }) => lineups)?.lineups?.title;
  const row = (game: GameRow, index: number): ComponentChild => {
    const { file, lineups, ending, worst, failures } = game;
    return h(
      "tr",
      {},
      h("td", {}, h("a", { href: `#${index}` }, h("bdi", {}, file))),
      h("td", {}, resultOf(game, language), ending?.scores?.join(" : ")),
      lineupsTitle &&
        h(
          "td",
          {},
          lineups?.bySeat.map((each, seat) => seatName(seat, breakable(each[language]))),
        ),
      h(
        "td",
        {},
        worst && seatName(worst.seat, WORDS[language].round(worst.round)),
        worst && h("b", { class: "loss" }, `−${percent(worst.loss)}`),
        failures > 0 && h("div", { class: "loss" }, fill(SAY.failureCount, { count: failures })[language]),
      ),
    );
  };
  const headings = [SAY.game, SAY.result, lineupsTitle, SAY.worstTurn].map(
    (text) => text && h("th", {}, text[language]),
  );
  return [
    h("header", {}, h("b", { class: "file" }, title), h("nav", {}, actions)),
    h(
      "div",
      { class: "notices" },
      data.notices.map((text) => h("div", { class: "notice" }, textIn(text, language))),
      warning,
    ),
    h("table", { class: "games" }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, data.rows.map(row))),
  ];
}
