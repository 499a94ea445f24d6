import { type Command, Option } from "commander";
import { wholeNumber } from "./common.ts";

/** Where Chrome and VS Code look for Node. */
const DEBUGGER_PORT = 9229;
const MAX_PORT = 65_535;
/** Node refuses the lower ones. With 0 it picks one. */
const LEAST_PORT = 1024;

const debuggerPort = (text: string): number => (text === "0" ? 0 : wholeNumber(LEAST_PORT, MAX_PORT)(text));

export const addProbeFlags = (command: Command): Command =>
  command
    .option("--profile", "show where each kit bot's time goes, and save a profile for Chrome")
    .addOption(
      new Option("--inspect", "have your bot wait for a debugger, and stop all clocks").conflicts("profile"),
    )
    .addOption(
      new Option("--inspect-port <n>", "the port for that debugger")
        .argParser(debuggerPort)
        .default(DEBUGGER_PORT)
        .implies({ inspect: true })
        .conflicts("profile"),
    );
