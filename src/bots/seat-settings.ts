/** Gives each bot its budget and its deck, from the lists that `judge` and `arena` take. */
import { type Game, InputError } from "../game.ts";
import type { Settings } from "../runtime/settings.ts";
import type { FrozenBot, ResolvedBots } from "./frozen.ts";
import type { Launch } from "./launch.ts";

/** Which of a game's `botOptions` the flags set. Results files store it under this key. */
export const OPTION_NAME = "deck";
/** As a bot's option: one drawn by the seed, the same for both sides. */
export const RANDOM_OPTION = "random";
/** In a command line, stands for the option that the bot is to play. */
const OPTION_PLACEHOLDER = `{${OPTION_NAME}}`;

/** One value for all bots, or one for each. Undefined leaves a bot to itself. */
export type ForEachBot<Value> = readonly (Value | undefined)[];

export interface AskedSettings {
  readonly thinkMs?: ForEachBot<number>;
  readonly nodes?: ForEachBot<number>;
  /** One of the game's options for a bot. */
  readonly deck?: ForEachBot<string>;
}

export const namesOf = (bots: readonly FrozenBot[]): string =>
  new Intl.ListFormat("en").format(new Set(bots.map(({ name }) => name)));

export const isKitBot = ({ kind }: FrozenBot): boolean => kind === "node";
const hasPlaceholder = ({ kind, content }: FrozenBot): boolean =>
  kind === "command" && Buffer.from(content).includes(OPTION_PLACEHOLDER);
export const takesOption = (bot: FrozenBot): boolean => isKitBot(bot) || hasPlaceholder(bot);

export const optionValues = ({ botOptions }: Game): readonly string[] =>
  botOptions[OPTION_NAME]?.values ?? [];

/** Fills a command line's placeholder. */
export function withOption(launch: Launch, { deck }: Settings): Launch {
  if (!deck || !("args" in launch)) return launch;
  return { ...launch, args: launch.args.map((arg) => arg.replaceAll(OPTION_PLACEHOLDER, deck)) };
}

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

export function settingsForEach({ game, bots }: ResolvedBots, asked: AskedSettings): Settings[] {
  const spread = <Value>(flag: string, list: ForEachBot<Value> = [undefined]): ForEachBot<Value> => {
    if (list.length === 1) return bots.map(() => list[0]);
    if (list.length === bots.length) return list;
    throw new InputError(
      `${flag} has ${list.length} values for ${bots.length} bots. Give one, or one for each.`,
    );
  };
  const [thinkMs, options] = [spread("--think-ms", asked.thinkMs), spread("--deck", asked.deck)];
  return spread("--nodes", asked.nodes).map((nodes, at) => ({
    thinkMs: thinkMs[at],
    nodes,
    deck: options[at] === undefined ? undefined : checkedOption(game, options[at]),
  }));
}

/** One option for all may miss some bots, which is returned as a notice. One that would do nothing is an error. */
export function checkOptions(bots: readonly FrozenBot[], settings: Settings[], isForAll: boolean): string[] {
  const unfilled = bots.find((bot, at) => hasPlaceholder(bot) && !settings[at].deck);
  if (unfilled) {
    throw new InputError(`The command of ${unfilled.name} has ${OPTION_PLACEHOLDER}. Fill it with --deck.`);
  }
  const missed = bots.filter((bot, at) => settings[at].deck && !takesOption(bot));
  if (missed.length === 0) return [];
  const message =
    `${namesOf(missed)} cannot take a ${OPTION_NAME}. ` +
    `Only a kit bot can, or a command line with ${OPTION_PLACEHOLDER} in it.`;
  if (isForAll && missed.length < bots.length) return [message];
  throw new InputError(message);
}
