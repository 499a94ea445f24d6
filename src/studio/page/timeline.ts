import { type ComponentChild, h } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Series } from "../../games/view/game-view.ts";
import { percent } from "./analysis.ts";
import type { Screen } from "./parts.ts";
import type { Playback } from "./playback.ts";

const SAMPLES = 600;
const HEIGHT = 100;
const MOST_ROUND_MARKS = 10;
/** In pixels. A step may be narrower than one, and the step before a dot is another turn. */
const PIN_REACH = 8;

const seatsOf = ({ recording }: Playback): number[] => [...Array(recording.seatCount).keys()];
const shareOf = ({ lastStep }: Playback, step: number): number => step / Math.max(1, lastStep);
const laneClass = ({ isChance }: Series): string => (isChance ? "lane chance" : "lane");

/** One line for each seat, over a tint that shows who is ahead. */
function chart(series: Series, seats: readonly number[], lastStep: number): ComponentChild {
  const width = Math.max(1, Math.min(SAMPLES, lastStep));
  const samples = Array.from({ length: width + 1 }, (_, index) =>
    seats.map((seat) => series.valueAt(Math.round((index * lastStep) / width), seat)),
  );
  const [bottom, top] = [Math.min(0, ...samples.flat()), Math.max(1, ...samples.flat())];
  const heightOf = (value: number): number => (HEIGHT * (top - value)) / (top - bottom);
  const points = (pick: (values: number[]) => number): string[] =>
    samples.map((values, index) => `${index},${heightOf(pick(values)).toFixed(1)}`);
  const floor = points((values) => (seats.length > 1 ? Math.min(...values) : 0)).reverse();
  const shapes = seats.flatMap((seat) => {
    const line = points((values) => values[seat]);
    return [
      h("polygon", { class: `seat${seat}`, points: [...line, ...floor].join(" ") }),
      h("polyline", { class: `seat${seat}`, points: line.join(" ") }),
    ];
  });
  // A line of no length with round ends stays a dot however the chart is stretched.
  const pins = series.pins?.map(({ step, seat }) => {
    const d = `M${(step * width) / Math.max(1, lastStep)} ${heightOf(series.valueAt(step, seat))}h0`;
    return h("path", { class: `pin seat${seat}`, d });
  });
  const viewBox = `0 -8 ${width} ${HEIGHT + 16}`;
  return h("svg", { class: laneClass(series), viewBox, preserveAspectRatio: "none" }, ...shapes, pins);
}

/** Numbered lines, every 1, 2, 5, 10, 20... rounds. */
function roundMarks(playback: Playback): ComponentChild {
  const [first, last] = [0, playback.lastStep].map((step) => playback.recording.roundAt(step));
  const least = Math.max(1, (last - first) / MOST_ROUND_MARKS);
  const power = 10 ** Math.floor(Math.log10(least));
  const gap = [1, 2, 5].map((factor) => factor * power).find((each) => each >= least) ?? 10 * power;
  const marks: ComponentChild[] = [];
  let shareBefore = 0;
  for (let round = gap * (Math.floor(first / gap) + 1); round < last; round += gap) {
    const share = shareOf(playback, playback.firstStepOf(round));
    // Early rounds have few steps, and their numbers would run together.
    if (share - shareBefore < 0.5 / MOST_ROUND_MARKS) continue;
    // A number at the very end would be cut off.
    marks.push(h("span", { style: `left:${100 * share}%` }, share < 1 - 1 / MOST_ROUND_MARKS && round));
    shareBefore = share;
  }
  return h("div", { class: "rounds" }, marks);
}

function lanes(playback: Playback, flagged: readonly number[]): ComponentChild[] {
  const ticks = new Set(flagged.map((step) => `M${Math.round(SAMPLES * shareOf(playback, step))} 0v1`));
  return [
    ...playback.recording.series.map((series) => chart(series, seatsOf(playback), playback.lastStep)),
    h(
      "svg",
      { class: "ticks", viewBox: `0 0 ${SAMPLES} 1`, preserveAspectRatio: "none" },
      h("path", { d: [...ticks].join("") }),
    ),
    roundMarks(playback),
  ];
}

function values({ playback, language }: Screen, step: number): ComponentChild[] {
  return playback.recording.series.map((series) =>
    h(
      "div",
      { class: laneClass(series) },
      h("span", {}, series.label[language]),
      seatsOf(playback).map((seat) => {
        const value = series.valueAt(step, seat);
        return h("b", { class: `seat${seat}` }, series.isChance ? percent(value) : value);
      }),
    ),
  );
}

function readOut(screen: Screen, step: number): ComponentChild {
  const share = 100 * shareOf(screen.playback, step);
  return h(
    "div",
    { class: "read-out", style: `left:${share}%;transform:translateX(${-share}%)` },
    h("strong", {}, screen.words.round(screen.playback.recording.roundAt(step))),
    values(screen, step),
  );
}

/** The step under a point of the track, or that of a dot within reach. */
function stepAt(playback: Playback, x: number, width: number): number {
  const gapTo = (step: number): number => Math.abs(x - width * shareOf(playback, step));
  const [pinned] = playback.recording.series
    .flatMap(({ pins = [] }) => pins.map(({ step }) => step))
    .filter((step) => gapTo(step) <= PIN_REACH)
    .sort((a, b) => gapTo(a) - gapTo(b));
  return pinned ?? Math.round(Math.min(Math.max(0, x / width), 1) * playback.lastStep);
}

interface TimelineProps {
  readonly screen: Screen;
  /** These steps get a red tick. */
  readonly flagged: readonly number[];
}

/** The charts, which are also the slider. */
export function Timeline({ screen, flagged }: TimelineProps): ComponentChild {
  const { playback, words } = screen;
  const { step, lastStep } = playback;
  const [pointed, setPointed] = useState<number>();
  const drawnLanes = useMemo(() => lanes(playback, flagged), [playback, flagged]);

  const follow = ({ type, currentTarget, pointerId, clientX }: PointerEvent): void => {
    const track = currentTarget as Element;
    const { left, width } = track.getBoundingClientRect();
    const under = stepAt(playback, clientX - left, width);
    if (type === "pointerdown") track.setPointerCapture(pointerId);
    else setPointed(under);
    if (type === "pointerdown" || track.hasPointerCapture(pointerId)) playback.go(under);
  };
  const track = h(
    "div",
    {
      class: "track",
      role: "slider",
      tabIndex: 0,
      "aria-label": words.timeline,
      "aria-valuemax": lastStep,
      "aria-valuenow": step,
      onPointerDown: follow,
      onPointerMove: follow,
      onPointerLeave: () => setPointed(undefined),
    },
    drawnLanes,
    h("div", { class: "cursor", style: `transform:translateX(${100 * shareOf(playback, step)}%)` }),
  );
  return h(
    "div",
    { class: "timeline" },
    h("div", { class: "legends" }, values(screen, step)),
    h("div", { class: "charts" }, track, pointed !== undefined && readOut(screen, pointed)),
  );
}
