import type { Speed } from "../games/defined/check/speed.ts";
import type { Checked } from "./check.ts";

const count = (value: number): string => Math.round(value).toLocaleString("en");
const rounded = (value: number): number => Number(value.toPrecision(2));

/** What was compared, so that nobody trusts more than that. */
export function describeAgreement(checked: Checked): string {
  const { games, moves, states, replayEntries, probes, longest, rarest } = checked;
  const least = rarest.map((part) => `${part.name} (${count(part.count)})`).join(", ");
  const compared = [
    "the verdicts and results",
    ...(states > 0 ? [`${count(states)} states that the logic sent`] : []),
    ...(replayEntries > 0 ? [`${count(replayEntries)} entries of its replays`] : []),
  ];
  return [
    `No difference in ${count(games)} games with ${count(moves)} moves.`,
    `Compared: ${new Intl.ListFormat("en").format(compared)}.`,
    `The longest game had ${count(longest)} moves.${least && ` Played least: ${least}.`}`,
    ...(probes > 0 ? [`The logic also refused ${count(probes)} moves that your rules refuse.`] : []),
    ...(states + replayEntries > 0
      ? []
      : ["No state was compared. For that, add readState, or readReplay and replayEntry, to the protocol."]),
  ].join("\n");
}

export function describeSpeed({ movesPerSecond, functions }: Speed): string {
  const times = functions.map(({ name, microseconds }) => `${name} ${rounded(microseconds)}`).join(", ");
  return (
    `Microseconds a call: ${times}.\n` +
    `The rules play ${count(rounded(movesPerSecond))} moves a second. The slowest function is ${functions[0].name}().`
  );
}
