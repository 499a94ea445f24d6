import { InvalidArgumentError, Option } from "commander";

/** The most that a timer, and a 32-bit seed, can hold. */
const LARGEST = 2 ** 31 - 1;

/** A commander parser for a flag's value. */
export function wholeNumber(min: number, max: number = LARGEST): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export const logicOption = (): Option =>
  new Option("--logic <LOGIC>", "a Saiblo logic as the referee: a folder, a .py file or a command line");

export const noLogicOption = (): Option =>
  new Option(
    "--no-logic",
    "play by the project's own rules in src/game.ts, even if package.json names a logic",
  );

export const maxRoundsOption = (): Option =>
  new Option(
    "--max-rounds <n>",
    "end a game by your own rules after so many rounds, and let its scores decide",
  ).argParser(wholeNumber(1));

export const configOption = (): Option =>
  new Option("--config <json>", "the config for that logic: a JSON object, or a file with one");
