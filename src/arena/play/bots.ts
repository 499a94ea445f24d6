/** Gives the bots of a run their names and settings, and says what the user should know of them first. */

import type { FrozenBot, ResolvedBots } from "../../bots/frozen.ts";
import {
  type AskedSettings,
  checkOptions,
  type ForEachBot,
  isKitBot,
  namesOf,
  OPTION_NAME,
  settingsForEach,
} from "../../bots/seat-settings.ts";
import type { Settings } from "../../runtime/settings.ts";
import { ARENA_DEFAULTS } from "./defaults.ts";
import type { ArenaBot } from "./jobs.ts";

export interface BotRequest extends AskedSettings {
  /** The BOT arguments. */
  readonly texts?: readonly string[];
  /** For a bot that is given no budget. */
  readonly usualThinkMs?: number;
}

function describe({ thinkMs, nodes, deck }: Settings): string {
  const parts = [thinkMs && `${thinkMs} ms`, nodes && `${nodes} nodes`, deck && `${deck} ${OPTION_NAME}`];
  return parts.filter(Boolean).join(", ");
}

/** Namesakes are told apart by where they come from, by their settings, or else by number. */
function uniqueNames(
  bots: readonly FrozenBot[],
  labels: readonly string[],
  texts: readonly string[],
): string[] {
  const taken = new Set<string>();
  for (const [at, bot] of bots.entries()) {
    const differsIn = (values: readonly string[]): boolean =>
      bots.some(({ name }, other) => name === bot.name && values[other] !== values[at]);
    const marks = [differsIn(texts) && texts[at], differsIn(labels) && labels[at]].filter(Boolean);
    const stem = marks.length > 0 ? `${bot.name} (${marks.join(", ")})` : bot.name;
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem} #${number}`;
    taken.add(name);
  }
  return [...taken];
}

/** The bots as they will play, and the lines to show before any game. */
export function prepareBots(
  resolved: ResolvedBots,
  asked: BotRequest,
): { bots: ArenaBot[]; notices: string[] } {
  const { bots } = resolved;
  const { texts = [], usualThinkMs = ARENA_DEFAULTS.thinkMs } = asked;
  const settings = settingsForEach(resolved, asked).map((each) =>
    asked.thinkMs || each.nodes ? each : { ...each, thinkMs: usualThinkMs },
  );
  const labels = settings.map(describe);
  const names = uniqueNames(bots, labels, texts);

  const notices = checkOptions(bots, settings, asked.deck?.length === 1);
  const isGiven = (list: ForEachBot<number> = [], at: number): boolean => !!list[at % list.length];
  const unbound = bots.filter(
    (bot, at) =>
      !isKitBot(bot) && bot.kind !== "built-in" && (isGiven(asked.thinkMs, at) || isGiven(asked.nodes, at)),
  );
  if (unbound.length > 0) {
    notices.push(`Only kit bots follow --think-ms and --nodes, so ${namesOf(unbound)} may think for longer.`);
  }
  for (const [at, bot] of bots.entries()) {
    const label = labels[at];
    if (isKitBot(bot) && label && !names[at].includes(label)) notices.push(`${names[at]}: ${label}`);
    const twin = bots.findIndex(({ hash }, other) => hash === bot.hash && labels[other] === label);
    if (twin < at) notices.push(`${names[twin]} and ${names[at]} are the same bot, with the same settings.`);
  }
  return {
    bots: bots.map(({ hash }, at) => ({ name: names[at], bot: hash, settings: settings[at] })),
    notices,
  };
}
