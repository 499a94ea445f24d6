/** The hashes that tie a result to the code that made it. */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import type { Game, Seat } from "../../game.ts";
import { KIT_FOLDER } from "../../system/kit.ts";

const SAMPLE_GAMES = 12;
/** What `sampleHash` gives for each game of kit 0.1.0, whose results files name no rules. */
const VERSION_1_SAMPLES = ["5cf498dca13a", "b2ca7a0ce2f4"];

export function shortHash(...parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, 12);
}

let rules: string | undefined;

/** Of all the kit's compiled code, since the judger and the built-in bots decide games as the rules do. */
export function rulesHash(): string {
  const folder = join(KIT_FOLDER, "dist");
  rules ??= shortHash(
    ...readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".js"))
      .map((name) => name.replaceAll(sep, "/"))
      .sort()
      .map((name) => readFileSync(join(folder, name))),
  );
  return rules;
}

/** Of the replays and scores of some fixed games between the built-in bots. */
function sampleHash({ builtIns, createRules }: Game): string {
  if (!createRules) return "";
  const names = Object.keys(builtIns).sort();
  const games = Array.from({ length: SAMPLE_GAMES }, (_, seed) => {
    const setup = { seed, openingTurns: seed % 4 };
    const botAt = (seat: Seat) => builtIns[names[(seed + seat) % names.length]](setup, seat);
    const bots = [botAt(0), botAt(1)];
    const referee = createRules(setup);
    const prompts = [...referee.start()];
    for (const { seat, text } of prompts) {
      if (!referee.result)
        prompts.push(...referee.receive(seat, (bots[seat] as (prompt: string) => string)(text)).prompts);
    }
    return [referee.replay(), `${referee.result?.scores}`];
  });
  return shortHash(...games.flat());
}

/** Whether this kit plays the game as the kit did that wrote results files of version 1. */
export const hasVersion1Rules = (game: Game): boolean => VERSION_1_SAMPLES.includes(sampleHash(game));
