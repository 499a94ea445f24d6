/** Gives the bots of a run their names and settings, and says what the user should know of them first. */

import type { FrozenBot, ResolvedBots } from "../../bots/frozen.ts";
import { type Game, InputError } from "../../game.ts";
import type { Settings } from "../../runtime/settings.ts";
import { ARENA_DEFAULTS, OPTION_NAME, RANDOM_OPTION } from "./defaults.ts";
import type { ArenaBot } from "./jobs.ts";

/** In a command line, stands for the option that the bot is to play. */
export const OPTION_PLACEHOLDER = `{${OPTION_NAME}}`;

/** One value for all bots, or one for each. Undefined leaves a bot to itself. */
export type ForEachBot<Value> = readonly (Value | undefined)[];

export interface AskedSettings {
  readonly thinkMs?: ForEachBot<number>;
  readonly nodes?: ForEachBot<number>;
  /** One of the game's options for a bot. */
  readonly deck?: ForEachBot<string>;
}

const namesOf = (bots: readonly FrozenBot[]): string =>
  new Intl.ListFormat("en").format(new Set(bots.map(({ name }) => name)));

const isKitBot = ({ kind }: FrozenBot): boolean => kind === "node";
const hasPlaceholder = ({ kind, content }: FrozenBot): boolean =>
  kind === "command" && Buffer.from(content).includes(OPTION_PLACEHOLDER);
export const takesOption = (bot: FrozenBot): boolean => isKitBot(bot) || hasPlaceholder(bot);

const cannotTakeOption = (bots: readonly FrozenBot[]): string =>
  `${namesOf(bots)} cannot take a ${OPTION_NAME}. Only a kit bot can, or a command line with ${OPTION_PLACEHOLDER} in it.`;

/** The option as the game spells it. */
function checkedOption(game: Game, asked: string): string {
  const option = game.botOptions[OPTION_NAME];
  if (!option) throw new InputError(`${game.name} has no ${OPTION_NAME}s, so leave out that flag.`);
  const value = asked.toLowerCase() === RANDOM_OPTION ? RANDOM_OPTION : option.find(asked);
  if (value) return value;
  throw new InputError(
    `There is no ${OPTION_NAME} "${asked}". Give "${RANDOM_OPTION}", or one such as ${option.values[0]}.`,
  );
}

function settingsOf({ game, bots }: ResolvedBots, asked: AskedSettings): Settings[] {
  const spread = <Value>(flag: string, list: ForEachBot<Value> = [undefined]): ForEachBot<Value> => {
    if (list.length === 1) return bots.map(() => list[0]);
    if (list.length === bots.length) return list;
    throw new InputError(
      `${flag} has ${list.length} values for ${bots.length} bots. Give one, or one for each.`,
    );
  };
  const [thinkMs, options] = [spread("--think-ms", asked.thinkMs), spread("--deck", asked.deck)];
  return spread("--nodes", asked.nodes).map((nodes, at) => ({
    thinkMs: asked.thinkMs || nodes ? thinkMs[at] : ARENA_DEFAULTS.thinkMs,
    nodes,
    deck: options[at] === undefined ? undefined : checkedOption(game, options[at]),
  }));
}

function describe({ thinkMs, nodes, deck }: Settings): string {
  const parts = [thinkMs && `${thinkMs} ms`, nodes && `${nodes} nodes`, deck && `${deck} ${OPTION_NAME}`];
  return parts.filter(Boolean).join(", ");
}

/** Namesakes are told apart by their settings, or by number. */
function uniqueNames(bots: readonly FrozenBot[], labels: readonly string[]): string[] {
  const taken = new Set<string>();
  for (const [at, bot] of bots.entries()) {
    const needsLabel = bots.some(({ name }, other) => name === bot.name && labels[other] !== labels[at]);
    const stem = needsLabel && labels[at] ? `${bot.name} (${labels[at]})` : bot.name;
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem} #${number}`;
    taken.add(name);
  }
  return [...taken];
}

/** One option for all may miss some bots, which is only said. An option that would do nothing is an error. */
function checkOptions(bots: readonly FrozenBot[], settings: Settings[], isForAll: boolean): string[] {
  const unfilled = bots.find((bot, at) => hasPlaceholder(bot) && !settings[at].deck);
  if (unfilled) {
    throw new InputError(`The command of ${unfilled.name} has ${OPTION_PLACEHOLDER}. Fill it with --deck.`);
  }
  const missed = bots.filter((bot, at) => settings[at].deck && !takesOption(bot));
  if (missed.length === 0) return [];
  if (isForAll && missed.length < bots.length) return [cannotTakeOption(missed)];
  throw new InputError(cannotTakeOption(missed));
}

/** The bots as they will play, and the lines to show before any game. */
export function prepareBots(
  resolved: ResolvedBots,
  asked: AskedSettings,
): { bots: ArenaBot[]; notices: string[] } {
  const { bots } = resolved;
  const settings = settingsOf(resolved, asked);
  const labels = settings.map(describe);
  const names = uniqueNames(bots, labels);

  const notices = checkOptions(bots, settings, asked.deck?.length === 1);
  const isGiven = (list: ForEachBot<number> = [], at: number): boolean => !!list[at % list.length];
  const unbound = bots.filter(
    (bot, at) =>
      !isKitBot(bot) && bot.kind !== "built-in" && (isGiven(asked.thinkMs, at) || isGiven(asked.nodes, at)),
  );
  if (unbound.length > 0) {
    notices.push(`Only kit bots follow --think-ms and --nodes, so ${namesOf(unbound)} may think for longer.`);
  }
  const unknown = bots.filter(({ hasUnknownFiles }) => hasUnknownFiles);
  if (unknown.length > 0) {
    notices.push(
      `The kit cannot know all files of ${namesOf(unknown)}, so it reuses no games. As a zip, it can.`,
    );
  }
  if (resolved.logic?.hasUnknownFiles) {
    notices.push("The kit cannot know all files of the logic, so it reuses no games. As a folder, it can.");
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
