/** A game's start is a short hash of each of its first messages. Two starts tell whether a logic follows its seed. */

/** Stand before each hash, and are no hex digits. */
export const SENT = ">";
export const HEARD = "<";

/** The hashes of what the logic sent before it heard more than `heard` messages. */
const sentBefore = (start: string, heard: number): string[] =>
  start
    .split(HEARD, heard + 1)
    .join(HEARD)
    .match(/>\w+/g) ?? [];

/**
 * Whether the logic sent something else in two games, though it had heard the same. Other answers of the bots make
 * no difference, nor does a message that crossed an answer in only one game.
 */
export function startsDiffer(first: string, second: string): boolean {
  const [heard, alsoHeard] = [first, second].map((start): string[] => start.match(/<\w+/g) ?? []);
  let same = 0;
  while (same < heard.length && heard[same] === alsoHeard[same]) same++;
  const alsoSent = sentBefore(second, same);
  return sentBefore(first, same).some((hash, at) => at < alsoSent.length && hash !== alsoSent[at]);
}
