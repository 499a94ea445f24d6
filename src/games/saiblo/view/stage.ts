import { type ComponentChild, h } from "preact";
import { type Scene, seatName } from "../../view/game-view.ts";
import { fill } from "../../view/language.ts";
import type { WireEntry } from "../../wire-log/wire-log.ts";
import { type Content, contentOf, drawContent, shapeOf } from "./message.ts";
import { WORDS } from "./words.ts";

/** How many of a seat's earlier messages are searched for one of the same kind. */
const LOOK_BACK = 6;

function earlierLike(entries: readonly WireEntry[], index: number, content: Content): Content | undefined {
  const { seat, kind } = entries[index];
  const shape = shapeOf(content);
  for (let at = index - 1, left = LOOK_BACK; at >= 0 && left > 0; at--) {
    const entry = entries[at];
    if (entry.kind === "fault" || entry.kind !== kind || entry.seat !== seat) continue;
    const earlier = contentOf(entry);
    if (shapeOf(earlier) === shape) return earlier;
    left--;
  }
  return undefined;
}

function card(
  entries: readonly WireEntry[],
  index: number,
  { names, language, book }: Scene,
): ComponentChild {
  const entry = entries[index];
  const who = seatName(entry.seat, names[entry.seat]);
  const box = (heading: ComponentChild[], body: ComponentChild): ComponentChild =>
    h("article", { class: `${entry.kind} seat${entry.seat}` }, h("header", {}, heading), body);
  if (entry.kind === "fault") return box([who, h("b", {}, entry.verdict)], book.say(entry.message, language));
  const content = contentOf(entry);
  const body = drawContent(content, earlierLike(entries, index, content));
  if (entry.kind === "to") return box([`${WORDS.to[language]} →`, who], body);
  const time = entry.time !== undefined && fill(WORDS.time, { ms: Math.round(entry.time) })[language];
  return box([who, WORDS.from[language], time && h("small", {}, time)], body);
}

/** The messages `first` to `end`, which are one step. */
export function drawMessages(
  entries: readonly WireEntry[],
  first: number,
  end: number,
  scene: Scene,
): ComponentChild {
  const cards = Array.from({ length: end - first }, (_, index) => card(entries, first + index, scene));
  return h("div", { class: "wire" }, cards, h("p", {}, WORDS.key[scene.language]));
}
