/** A bot that runs as a process. No shell is involved. */
export interface ProcessLaunch {
  readonly command: string;
  readonly args: readonly string[];
  readonly cwd?: string;
  /** The match's data file, for a kit bot that does not read the one in `cwd`. */
  readonly dataFile?: string;
  /** Replaces the judger's own environment. The seat's settings are added to it. */
  readonly env?: NodeJS.ProcessEnv;
  /** For a bot with something to save: after the game this file is made, and it gets a moment to exit by itself. */
  readonly stopFile?: string;
}

/** How to start a bot, as plain data. One launch serves any number of matches at once. */
export type Launch = ProcessLaunch | { readonly builtIn: string };
