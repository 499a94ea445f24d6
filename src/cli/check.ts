import type { Command } from "commander";
import type { LogicFlags } from "../bots/resolve/choose-game.ts";
import { InputError } from "../game.ts";
import type { CheckedRules } from "../games/defined/rules/checked-rules.ts";
import { printable } from "../system/terminal.ts";
import { configOption, logicOption, wholeNumber } from "./flags/common.ts";
import { concurrencyOption } from "./flags/play-flags.ts";

interface CheckFlags extends LogicFlags {
  readonly games: number;
  readonly seed: number;
  readonly concurrency: number;
  readonly json?: boolean;
}

const DIFFERENT = 1;
const DEFAULT_GAMES = 200;

async function checkRecords(rules: CheckedRules, files: readonly string[], flags: CheckFlags): Promise<void> {
  const { compareWithRecord } = await import("../games/defined/check/recorded.ts");
  const { describeDifference } = await import("../games/defined/check/report.ts");
  const checked = files.map((file) => {
    const { difference, moves } = compareWithRecord(rules, file);
    return { file, moves, difference: difference && describeDifference(difference) };
  });
  const print = flags.json ? console.error : console.log;
  for (const { file, moves, difference } of checked)
    print(printable(`${file}: ${difference ?? `no difference in ${moves} moves.`}`));
  const ok = checked.every(({ difference }) => !difference);
  if (flags.json) console.log(JSON.stringify({ ok, files: checked }));
  if (!ok) process.exitCode = DIFFERENT;
}

async function check(files: readonly string[], flags: CheckFlags): Promise<void> {
  const { findProject } = await import("../project/project.ts");
  const { chooseGame, definedGameOf } = await import("../bots/resolve/choose-game.ts");
  const { loadRules } = await import("../games/defined/referee/load-rules.ts");
  const project = findProject(".");
  const definition = (await definedGameOf(project))?.definition;
  if (!project || !definition)
    throw new InputError(
      "There are no rules to check. Run this in a project whose src/game.ts uses defineGame.",
    );
  const rules = loadRules(definition);
  if (files.length > 0) return checkRecords(rules, files, flags);
  const { game } = await chooseGame(project.game, [], project, flags);
  if (!game.logic)
    throw new InputError(
      'Name the logic to check against: with --logic, or as "miracle.logic" in package.json.',
    );

  const { checkRules, matchesOf } = await import("../check/check.ts");
  const { interruption, progressBar } = await import("./progress.ts");
  const [signal, progress] = [interruption(), progressBar("percent")];
  progress.start(0, matchesOf(rules, flags.games));
  const onGame = (played: number): void => progress.update(played, "");
  const checked = await checkRules(game, rules, { ...flags, signal, onGame }).finally(progress.stop);

  const { describeAgreement, describeSpeed } = await import("../check/summary.ts");
  const { describeDifference } = await import("../games/defined/check/report.ts");
  const { found, ...counts } = checked;
  const isWrong = Boolean(found ?? counts.flaw);
  const print = flags.json ? console.error : console.log;
  const difference = found && describeDifference(found.difference);
  const heading = `Your rules differ from the logic, in the game with seed ${found?.seed}.`;
  print(printable(found ? `${heading}\n${difference}` : (counts.flaw ?? describeAgreement(checked))));
  if (counts.speed && !isWrong) print(describeSpeed(counts.speed));
  const test = found && (await import("../check/save-case.ts")).saveCase(project.folder, found);
  if (test) print(`Saved as ${test}. npm test fails until the rules agree with that game.`);
  if (flags.json)
    console.log(JSON.stringify({ ok: !isWrong && !signal.aborted, ...counts, difference, test }));
  if (isWrong) process.exitCode = DIFFERENT;
}

export function addCheck(program: Command): void {
  program
    .command("check")
    .description("compare the rules in src/game.ts with the game's logic")
    .argument("[GAME...]", "saved games under the logic to compare with, in place of playing new ones")
    .addOption(logicOption())
    .addOption(configOption())
    .option("--games <n>", "how many whole games to play", wholeNumber(1), DEFAULT_GAMES)
    .option("--seed <n>", "the first game's seed", wholeNumber(0), 1)
    .addOption(concurrencyOption())
    .option("--json", "print the result as one line of JSON")
    .action(check);
}
