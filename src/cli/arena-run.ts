import { resolve } from "node:path";
import { playArena } from "../arena/arena.ts";
import { enter } from "../arena/contenders.ts";
import { htmlReport, isReport } from "../arena/report/html.ts";
import { summarise } from "../arena/report/summary.ts";
import { textReport } from "../arena/report/text.ts";
import { InputError } from "../game.ts";
import { prepareOutput, saveOutput } from "../judger/output-file.ts";
import type { Settings } from "../runtime/settings.ts";
import { ARENA_DEFAULTS, type ArenaFlags, type ForEachBot } from "./arena.ts";
import { resolveBots } from "./bots.ts";
import { withVenue } from "./venue.ts";

const MAX_BOTS = 64;

function settingsFor(bots: number, flags: ArenaFlags): Settings[] {
  const spread = <Value>(flag: string, list: ForEachBot<Value> = [undefined]): ForEachBot<Value> => {
    if (list.length === 1) return Array.from({ length: bots }, () => list[0]);
    if (list.length === bots) return list;
    throw new InputError(`${flag} has ${list.length} values for ${bots} bots. Give one, or one for each.`);
  };
  const [thinkMs, decks] = [spread("--think-ms", flags.thinkMs), spread("--deck", flags.deck)];
  return spread("--nodes", flags.nodes).map((nodes, bot) => ({
    thinkMs: flags.thinkMs || nodes ? thinkMs[bot] : ARENA_DEFAULTS.thinkMs,
    nodes,
    deck: decks[bot],
  }));
}

export async function runArena(botTexts: readonly string[], flags: ArenaFlags): Promise<void> {
  const { out, html, sprt, gauntlet } = flags;
  if (botTexts.length < 2 || botTexts.length > MAX_BOTS) {
    throw new InputError(`Name from 2 to ${MAX_BOTS} bots, as in: npm run arena -- . random`);
  }
  if (sprt && botTexts.length > 2)
    throw new InputError("--sprt compares two bots. Name the new, then the old.");
  if (html && out && resolve(html) === resolve(out))
    throw new InputError("Give --html and --out a file each.");
  if (html) prepareOutput(html, "report", isReport);
  const settings = settingsFor(botTexts.length, flags);
  const games = flags.games ?? (sprt ? ARENA_DEFAULTS.sprtGames : ARENA_DEFAULTS.games);

  const cast = await resolveBots(botTexts, flags);
  const contenders = enter(cast, settings);
  await withVenue(cast, contenders, flags, async (venue) => {
    const sprtBounds = sprt ? flags.bounds : undefined;
    const standing = await playArena(venue, { contenders, games, gauntlet, sprtBounds, out });
    const summary = summarise(standing);
    console.log(flags.json ? JSON.stringify(summary) : textReport(summary));
    if (html) await saveOutput(html, htmlReport(standing));
  });
}
