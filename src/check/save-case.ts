import { existsSync } from "node:fs";
import { join } from "node:path";
import { WIRE_LOG_SUFFIX } from "../games/wire-log/wire-log.ts";
import { writeFiles } from "../system/files.ts";
import type { Case } from "./check.ts";

/** Outside src/, so that it stays out of the zip. */
const FOLDER = "test";

const testFor = (name: string): string => `import { findDifference } from "miracle-kit/game";
import { expect, test } from "vitest";
import game from "../src/game.ts";

test("the rules agree with the logic in ${name}", () => {
  expect(findDifference(game, new URL("${name}.replay${WIRE_LOG_SUFFIX}", import.meta.url))).toBeUndefined();
});
`;

/** Saves a game with a test that fails until the rules agree with it. Returns the test's path from the project. */
export function saveCase(project: string, { wireLog, replay }: Case): string {
  let number = 1;
  const isTaken = (end: string): boolean => existsSync(join(project, FOLDER, `check-${number}${end}`));
  while ([".test.ts", ".replay", `.replay${WIRE_LOG_SUFFIX}`].some(isTaken)) number++;
  const name = `check-${number}`;
  writeFiles(join(project, FOLDER), {
    [`${name}.replay`]: replay,
    [`${name}.replay${WIRE_LOG_SUFFIX}`]: wireLog,
    [`${name}.test.ts`]: testFor(name),
  });
  return `${FOLDER}/${name}.test.ts`;
}
