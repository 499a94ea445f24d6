import { MIND_SUFFIX, mindText, type PlayedMatch } from "./mind.ts";
import { saveOutput } from "./output-file.ts";

/** Writes the mind file beside a replay. */
export async function saveMind(replayFile: string, match: PlayedMatch): Promise<void> {
  await saveOutput(replayFile + MIND_SUFFIX, mindText(match));
}
