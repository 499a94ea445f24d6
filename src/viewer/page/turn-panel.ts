import type { MindTurn, ShownNote } from "../../judger/mind.ts";
import type { Language } from "../game-view.ts";
import { button, type Child, fill, html, seatName } from "./dom.ts";
import type { Playback } from "./playback.ts";
import type { Thought, Thoughts } from "./thoughts.ts";
import { WORDS, type Words } from "./words.ts";

/** How much of a list or a log is laid out at first, so that any turn is drawn within a frame. */
const SHOWN_ITEMS = 30;
const SHOWN_PLANS = 8;
const SHOWN_LOG_LENGTH = 3000;

type Search = Extract<ShownNote, { kind: "plans" }>;

export interface PanelOptions {
  readonly playback: Playback;
  /** Missing without a mind file. */
  readonly thoughts?: Thoughts;
  readonly names: readonly string[];
  readonly language: Language;
}

const section = (kind: string, title: Child[], ...content: Child[]): HTMLElement =>
  html("section", { class: kind }, html("h3", {}, ...title), ...content);

const scoreText = (score: number | null): string =>
  score === null ? "∞" : score.toLocaleString("en", { maximumFractionDigits: 2, signDisplay: "exceptZero" });

/** The side panel: the round's operations, and what each bot logged, weighed and had refused. */
export class TurnPanel {
  readonly element = html("aside", { class: "turn" });
  private readonly options: PanelOptions;
  private readonly words: Words;
  private shownRound: number | undefined;
  private firstStep = 0;
  private plans = new Map<HTMLElement, readonly unknown[]>();
  private picked: HTMLElement | undefined;

  constructor(options: PanelOptions) {
    this.options = options;
    this.words = WORDS[options.language];
  }

  /** The plan to draw. Plans start from the position that the bot was given. */
  get plan(): readonly unknown[] | undefined {
    const { step, isPlaying } = this.options.playback;
    return this.picked && step === this.firstStep && !isPlaying ? this.plans.get(this.picked) : undefined;
  }

  update(): void {
    const { round, step } = this.options.playback;
    if (round !== this.shownRound) this.rebuild(round);
    for (const item of this.element.querySelectorAll<HTMLElement>("[data-step]"))
      item.setAttribute("aria-current", String(Number(item.dataset.step) === step));
    for (const item of this.plans.keys())
      item.setAttribute("aria-pressed", String(item === this.picked && this.plan !== undefined));
  }

  private rebuild(round: number): void {
    const { playback, thoughts } = this.options;
    const inRound = thoughts?.inRound(round) ?? [];
    this.shownRound = round;
    this.firstStep = playback.firstStepOf(round);
    this.plans = new Map();
    fill(
      this.element,
      html("h2", {}, this.words.round(round)),
      this.steps(playback.firstStepOf(round + 1)),
      ...inRound.map((thought) => this.thought(thought)),
      !thoughts && html("p", { class: "hint" }, this.words.noMind),
    );
    [this.picked] = this.plans.keys();
  }

  /** The first items, and a button that brings the rest. */
  private some<Item>(items: readonly Item[], count: number, show: (item: Item) => HTMLElement): Child[] {
    const rest = items.slice(count);
    const more = button(
      { class: "more" },
      () => {
        more.replaceWith(...rest.map(show));
        this.update();
      },
      this.words.more(rest.length),
    );
    return [...items.slice(0, count).map(show), rest.length > 0 && more];
  }

  private steps(end: number): HTMLElement {
    const { playback, language } = this.options;
    const steps = Array.from({ length: end - this.firstStep }, (_, index) => this.firstStep + index);
    const item = (step: number): HTMLElement =>
      button({ "data-step": step }, () => playback.go(step), playback.recording.caption(step, language));
    return html("div", { class: "steps" }, ...this.some(steps, SHOWN_ITEMS, item));
  }

  private thought({ seat, turns, notes }: Thought): HTMLElement {
    const ms = turns.at(-1)?.ms;
    const time = ms !== undefined && html("span", { class: "time" }, `${ms < 10 ? ms : Math.round(ms)} ms`);
    const rescues = notes.filter((note) => note.kind === "rescue").slice(0, 1);
    const searches = notes.filter((note) => note.kind === "plans");
    const log = turns.map((turn) => turn.log ?? "").join("");
    return html(
      "div",
      { class: `thought seat${seat}` },
      html("header", {}, seatName(seat, this.options.names[seat]), time),
      ...rescues.map(({ message }) => section("trouble", [this.words.rescued], html("pre", {}, message))),
      ...turns.map((turn) => this.refusals(turn)),
      ...this.some(searches, 2, (search) => this.search(search)),
      log !== "" && this.log(log),
    );
  }

  private refusals({ refused, refusals = [] }: MindTurn): Child {
    if (!refused) return undefined;
    const items = this.some(refusals, SHOWN_PLANS, ({ message, reason, count }) =>
      html("p", {}, count > 1 && html("b", {}, `${count}× `), reason, html("code", {}, message)),
    );
    return section("trouble", [this.words.refused(refused)], ...items);
  }

  private search({ depth, nodes, plans }: Search): HTMLElement {
    const { playback, language } = this.options;
    const describe = (steps: readonly unknown[]): string[] =>
      playback.recording.describePlan?.(this.firstStep, steps, language) ?? [];
    const bestLines = describe(plans[0]?.steps ?? []);
    const item = ({ score, steps }: Search["plans"][number]): HTMLElement => {
      const lines = describe(steps);
      // Folded to one line, a plan shows where it parts from the best.
      const parting = Math.max(
        0,
        lines.findIndex((line, index) => line !== bestLines[index]),
      );
      const isFolded = (index: number): boolean => index < parting || index > parting + 1;
      const element = button(
        { class: "plan" },
        () => {
          this.picked = element.getAttribute("aria-pressed") === "true" ? undefined : element;
          playback.go(this.firstStep);
        },
        html("b", {}, scoreText(score)),
        html(
          "span",
          {},
          ...lines.map((line, index) =>
            html("span", { class: isFolded(index) && "folded", "data-order": index + 1 }, line),
          ),
          lines.length === 0 && this.words.nothing,
        ),
      );
      this.plans.set(element, steps);
      return element;
    };
    const title = [this.words.plans, html("small", {}, this.words.searched(depth, nodes))];
    return section("plans", title, ...this.some(plans, SHOWN_PLANS, item));
  }

  private log(text: string): HTMLElement {
    const shown = html("pre", {}, text.slice(0, SHOWN_LOG_LENGTH));
    const more = button(
      { class: "more" },
      () => {
        shown.textContent = text;
        more.remove();
      },
      this.words.wholeLog,
    );
    return section("log", [this.words.log], shown, text.length > SHOWN_LOG_LENGTH && more);
  }
}
