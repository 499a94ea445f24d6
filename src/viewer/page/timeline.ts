import type { Seat } from "../../game.ts";
import type { Language, Series } from "../game-view.ts";
import { html, svg } from "./dom.ts";
import type { Playback } from "./playback.ts";
import { WORDS } from "./words.ts";

const SAMPLES = 600;
const HEIGHT = 100;

/** One line for each seat, over a tint that shows who is ahead. */
function chart(series: Series, seats: readonly Seat[], lastStep: number): SVGElement {
  const width = Math.max(1, Math.min(SAMPLES, lastStep));
  const samples = Array.from({ length: width + 1 }, (_, index) =>
    seats.map((seat) => series.valueAt(Math.round((index * lastStep) / width), seat)),
  );
  const top = Math.max(1, ...samples.flat());
  const points = (pick: (values: number[]) => number): string[] =>
    samples.map((values, index) => `${index},${(HEIGHT * (1 - pick(values) / top)).toFixed(1)}`);
  const floor = points((values) => (seats.length > 1 ? Math.min(...values) : 0)).reverse();
  const shapes = seats.flatMap((seat) => {
    const line = points((values) => values[seat]);
    return [
      svg("polygon", { class: `seat${seat}`, points: [...line, ...floor].join(" ") }),
      svg("polyline", { class: `seat${seat}`, points: line.join(" ") }),
    ];
  });
  return svg("svg", { viewBox: `0 -8 ${width} ${HEIGHT + 16}`, preserveAspectRatio: "none" }, ...shapes);
}

/** The charts, which are also the slider. `flagged` steps get a tick. */
export function timeline(
  playback: Playback,
  language: Language,
  flagged: readonly number[],
): { element: HTMLElement; update(): void } {
  const { recording, lastStep } = playback;
  const seats = ([0, 1] as const).slice(0, recording.seatCount);
  const share = (step: number): number => step / Math.max(1, lastStep);
  const ticks = new Set(flagged.map((step) => `M${Math.round(SAMPLES * share(step))} 0v1`));
  const cursor = html("div", { class: "cursor" });
  const track = html(
    "div",
    {
      class: "track",
      role: "slider",
      tabindex: 0,
      "aria-label": WORDS[language].timeline,
      "aria-valuemax": lastStep,
    },
    ...recording.series.map((series) => chart(series, seats, lastStep)),
    svg(
      "svg",
      { class: "ticks", viewBox: `0 0 ${SAMPLES} 1`, preserveAspectRatio: "none" },
      svg("path", { d: [...ticks].join("") }),
    ),
    cursor,
  );
  const seek = ({ clientX }: PointerEvent): void => {
    const { left, width } = track.getBoundingClientRect();
    playback.go(Math.round(((clientX - left) / width) * lastStep));
  };
  track.addEventListener("pointerdown", (event) => {
    track.setPointerCapture(event.pointerId);
    seek(event);
  });
  track.addEventListener("pointermove", (event) => track.hasPointerCapture(event.pointerId) && seek(event));

  const values = recording.series.map(() => seats.map((seat) => html("b", { class: `seat${seat}` })));
  const legends = recording.series.map(({ label }, lane) =>
    html("div", {}, html("span", {}, label[language]), ...values[lane]),
  );
  return {
    element: html("div", { class: "timeline" }, html("div", { class: "legends" }, ...legends), track),
    update() {
      cursor.style.transform = `translateX(${100 * share(playback.step)}%)`;
      track.setAttribute("aria-valuenow", String(playback.step));
      recording.series.forEach((series, lane) => {
        for (const seat of seats)
          values[lane][seat].textContent = String(series.valueAt(playback.step, seat));
      });
    },
  };
}
