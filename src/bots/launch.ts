/** A bot that runs as a process. No shell is involved. */
export interface ProcessLaunch {
  readonly command: string;
  readonly args: readonly string[];
  readonly cwd?: string;
  /** The match's data file, for a kit bot that does not read the one in `cwd`. */
  readonly dataFile?: string;
  /** Replaces the judger's own environment. The seat's settings are added to it. */
  readonly env?: NodeJS.ProcessEnv;
}

/** How to start a bot, as plain data. One launch serves any number of matches at once. */
export type Launch = ProcessLaunch | { readonly builtIn: string };
