/** The first screen of a results file: the verdict, the ratings, and the games with their filters. */
import { type ComponentChild, type ComponentChildren, h } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { GameRecord, Troubles } from "../../arena/play/records.ts";
import { HEADINGS } from "../../arena/report/messages.ts";
import { drawPlot, type Plot } from "../../arena/report/plot.ts";
import type { Table } from "../../arena/report/text.ts";
import { seatName } from "../../games/view/game-view.ts";
import { type Label, type Language, type Text, textIn } from "../../games/view/language.ts";
import type { ListProps } from "../page/main.ts";
import { WORDS } from "../page/words.ts";
import { breakable } from "./analysed-games.ts";
import { ARENA_WORDS } from "./arena-words.ts";

/** So many more rows are drawn at each press, however many games there are. */
const ROWS_AT_ONCE = 100;

export interface Ratings {
  readonly verdict: Label;
  /** How the games were played. */
  readonly notes: readonly Label[];
  readonly anchor: string;
  readonly tables: readonly Table[];
  readonly plot?: Plot;
}

interface Row extends Pick<GameRecord, "bots" | "scores" | "reason" | "position" | "troubles"> {
  readonly number: number;
  /** A bot's name. */
  readonly winner?: string;
  /** By seat, what each was given before the game. */
  readonly choices?: readonly Text[];
  readonly isKept: boolean;
}

export interface ArenaGames {
  readonly file: string;
  readonly names: readonly string[];
  readonly ratings?: Ratings;
  readonly rows: readonly Row[];
  /** The command that plays a game again. */
  readonly again?: string;
}

type Props = ListProps<ArenaGames>;

const troublesOf = ({ troubles }: Row, seat: number): [string, number][] =>
  Object.entries(troubles?.[seat] ?? {});

/** With no bot chosen, won and lost are the first bot's. */
const FILTERS = {
  all: () => true,
  won: ({ winner }, bot) => winner === bot,
  lost: ({ bots, winner }, bot) => winner !== undefined && winner !== bot && bots.includes(bot),
  troubled: (row, bot, isChosen) =>
    row.bots.some((name, seat) => (name === bot || !isChosen) && troublesOf(row, seat).length > 0),
} satisfies Record<string, (row: Row, bot: string, isChosen: boolean) => boolean>;
type Filter = keyof typeof FILTERS;

function drawRatings(
  { verdict, notes, anchor, tables, plot }: Ratings,
  language: Language,
): ComponentChildren {
  const say = (text: Text): string => textIn(text, language);
  // The name comes first, where a narrow screen shows it.
  const line = (cells: readonly Text[], isHeading: boolean): ComponentChild => {
    const [rank, ...rest] = cells.slice(0, -1).map(say);
    const name = cells[cells.length - 1];
    return h(
      "tr",
      {},
      [rank, say(name), ...rest].map((cell) => h(isHeading ? "th" : "td", {}, cell)),
    );
  };
  return [
    h("h1", {}, say(verdict)),
    notes.map((note) => h("p", { class: "dim" }, say(note))),
    tables.map((table) =>
      h(
        "table",
        { class: "ratings" },
        table.map((cells, at) => line(cells, at === 0)),
      ),
    ),
    plot && drawPlot(plot, ARENA_WORDS[language].plot(anchor)),
  ];
}

function drawRow(row: Row, { language, book }: Props): ComponentChild {
  const words = WORDS[language];
  const { number, bots, winner, scores, reason, choices, position, isKept } = row;
  const title = `${words.game} ${number}`;
  const troubles = bots.flatMap((_, seat) =>
    troublesOf(row, seat).map(([kind, count]) =>
      seatName(seat, `${HEADINGS[kind as keyof Troubles][language]} ${count}`),
    ),
  );
  const cells = [
    isKept ? h("a", { href: `#${number}` }, title) : title,
    [
      bots.map((name, seat) =>
        seatName(seat, [name, breakable(textIn(choices?.[seat] ?? "", language))].join(" ").trim()),
      ),
      h("bdi", { class: "dim" }, position),
    ],
    [
      winner === undefined
        ? h("div", {}, words.draw)
        : seatName(bots.indexOf(winner), `${winner} ${words.wins}`),
      h("span", { class: "dim" }, `${scores.join(" : ")} · ${book.say(reason, language)}`),
    ],
    troubles,
  ];
  return h(
    "tr",
    { key: number },
    cells.map((cell) => h("td", {}, cell)),
  );
}

function Games(props: Props): ComponentChildren {
  const { data, language } = props;
  const [words, own] = [WORDS[language], ARENA_WORDS[language]];
  const [choice, setChoice] = useState({ chosen: "", filter: "all" as Filter, shown: ROWS_AT_ONCE });
  const { chosen, filter, shown } = choice;
  const choose = (change: Partial<typeof choice>): void =>
    setChoice({ ...choice, shown: ROWS_AT_ONCE, ...change });
  const bot = chosen || data.names[0];
  const rows = data.rows.filter(
    (row) => (!chosen || row.bots.includes(chosen)) && FILTERS[filter](row, bot, chosen !== ""),
  );

  const labels = { all: own.all, won: own.won(bot), lost: own.lost(bot), troubled: own.troubled };
  const onChange = ({ target }: Event): void => choose({ chosen: (target as HTMLSelectElement).value });
  const filters = [
    h(
      "select",
      { class: "action", "aria-label": own.bots, value: chosen, onChange },
      ["", ...data.names].map((value) => h("option", { value }, value || own.everyBot)),
    ),
    (Object.keys(FILTERS) as Filter[]).map((each) =>
      h(
        "button",
        { class: "action", "aria-pressed": each === filter, onClick: () => choose({ filter: each }) },
        labels[each],
      ),
    ),
    h("output", { class: "dim" }, own.count(rows.length)),
  ];
  const headings = [words.game, own.bots, words.result, own.trouble].map((text) => h("th", {}, text));
  return [
    data.rows.some(({ isKept }) => !isKept) && h("p", { class: "dim" }, own.notKept),
    data.again && h("p", { class: "dim" }, own.again, " ", h("code", {}, data.again)),
    h("div", { class: "filters" }, filters),
    h(
      "table",
      { class: "games" },
      h("thead", {}, h("tr", {}, headings)),
      h(
        "tbody",
        {},
        rows.slice(0, shown).map((row) => drawRow(row, props)),
      ),
    ),
    rows.length > shown &&
      h(
        "button",
        { class: "action", onClick: () => choose({ shown: shown + ROWS_AT_ONCE }) },
        words.more(rows.length - shown),
      ),
  ];
}

export function List(props: Props): ComponentChildren {
  const { data, language, isShown, actions, warning } = props;
  useLayoutEffect(() => {
    if (isShown) document.title = data.names.join(" – ");
  }, [data, isShown]);
  // The page is drawn again at each step of a game, and Preact skips what is the same object.
  const report = useMemo(
    () => h("div", { class: "report" }, data.ratings && drawRatings(data.ratings, language), h(Games, props)),
    [data, language],
  );
  return [
    h("header", {}, h("b", { class: "file" }, data.file), h("nav", {}, actions)),
    h("div", { class: "notices" }, warning),
    report,
  ];
}
