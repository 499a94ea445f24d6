import { isUtf8 } from "node:buffer";
import type { WireEntry } from "../../wire-log/wire-log.ts";
import { show } from "../rules/moves.ts";
import type { Difference } from "./difference.ts";

const SHOWN_FIELDS = 8;
const SHOWN_MOVES = 12;
const SHOWN_CHARACTERS = 400;

function showMessage(entry: WireEntry): string[] {
  if (entry.kind === "fault") return [];
  const bytes = Buffer.from(entry.kind === "to" ? entry.bytes : new TextEncoder().encode(entry.text));
  const isText = isUtf8(bytes) && !/[^\P{Cc}\t\r\n]/u.test(bytes.toString());
  const body = isText ? JSON.stringify(bytes.toString()) : `the bytes ${bytes.join(" ")}`;
  const more = body.length > SHOWN_CHARACTERS ? "..." : "";
  const place = `round ${entry.round}, line ${entry.line} of the wire log`;
  return [
    `The message ${entry.kind} seat ${entry.seat} (${place}):`,
    `  ${body.slice(0, SHOWN_CHARACTERS)}${more}`,
  ];
}

/** What differs, in which message, and the moves that led there. */
export function describeDifference({ cause, entry, fields = [], moves }: Difference): string {
  const shown = moves.slice(-SHOWN_MOVES);
  const heading =
    shown.length < moves.length ? `The last ${shown.length} of ${moves.length} moves` : "The moves";
  return [
    cause,
    ...fields
      .slice(0, SHOWN_FIELDS)
      .map(
        ({ path, ours, theirs }) =>
          `  ${path || "all of it"}: your rules give ${show(ours)}, the logic ${show(theirs)}`,
      ),
    ...(fields.length > SHOWN_FIELDS ? [`  and ${fields.length - SHOWN_FIELDS} more fields`] : []),
    ...(entry ? showMessage(entry) : []),
    moves.length > 0 ? `${heading} that led there:` : "No move was made before it.",
    ...shown.map(({ round, seat, move }) => `  round ${round}, seat ${seat}: ${show(move)}`),
  ].join("\n");
}
