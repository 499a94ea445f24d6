/** What the local tools tell a kit bot. On the server none of it is set. */
export interface Settings {
  /** How long to think in a turn. */
  readonly thinkMs?: number;
  /** The judger's limit for a turn, where it is not the game's own. */
  readonly turnMs?: number;
  /** A node budget in place of the clock, which makes a search repeatable. */
  readonly nodes?: number;
  readonly seed?: number;
  /** A deck to play in place of the bot's own, as `Artifact:A/B/C`. */
  readonly deck?: string;
  /** Values that replace those of `defineParameters`. */
  readonly parameters?: Readonly<Record<string, number>>;
  /** The match's copy of the game's data file. */
  readonly dataFile?: string;
  /** A copy of the saved position that the match starts from. */
  readonly positionFile?: string;
  /** The file that `note` appends to. */
  readonly notesFile?: string;
  /** Whether somebody will watch this game, so that plans and marks are worth noting. */
  readonly watched?: boolean;
  /** The kit referees by the project's own rules, so the messages are the kit's and not the logic's. */
  readonly ownRules?: boolean;
  /** The bot is asked about positions, and plays no game. */
  readonly advising?: boolean;
}

const VARIABLES: Record<keyof Settings, string> = {
  thinkMs: "MIRACLE_THINK_MS",
  turnMs: "MIRACLE_TURN_MS",
  nodes: "MIRACLE_NODES",
  seed: "MIRACLE_SEED",
  deck: "MIRACLE_DECK",
  parameters: "MIRACLE_PARAMETERS",
  dataFile: "MIRACLE_DATA_FILE",
  positionFile: "MIRACLE_POSITION_FILE",
  notesFile: "MIRACLE_NOTES_FILE",
  watched: "MIRACLE_WATCHED",
  ownRules: "MIRACLE_OWN_RULES",
  advising: "MIRACLE_ADVISING",
};
const KEYS = Object.keys(VARIABLES) as (keyof Settings)[];
const isText = (key: keyof Settings): boolean =>
  ["deck", "dataFile", "positionFile", "notesFile"].includes(key);

/** A game's option for a bot goes by its name: `deck` as MIRACLE_DECK. */
export function optionsToEnvironment(options: Readonly<Record<string, string>>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(options).map(([name, value]) => [`MIRACLE_${name.toUpperCase()}`, value]),
  );
}

export function settingsToEnvironment(settings: Settings): Record<string, string> {
  const given = KEYS.filter((key) => settings[key] !== undefined);
  return Object.fromEntries(
    given.map((key) => [VARIABLES[key], isText(key) ? String(settings[key]) : JSON.stringify(settings[key])]),
  );
}

export function readSettings(environment: NodeJS.ProcessEnv = process.env): Settings {
  return Object.fromEntries(
    KEYS.flatMap((key) => {
      const text = environment[VARIABLES[key]];
      return text ? [[key, isText(key) ? text : JSON.parse(text)]] : [];
    }),
  );
}
