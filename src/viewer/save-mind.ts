import { MIND_SUFFIX, mindText, type PlayedMatch } from "../judger/mind.ts";
import { saveOutput } from "../judger/output-file.ts";

/** Writes the mind file beside a replay. */
export async function saveMind(replayFile: string, match: PlayedMatch): Promise<void> {
  await saveOutput(replayFile + MIND_SUFFIX, mindText(match));
}
