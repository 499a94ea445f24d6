import type { Command } from "commander";
import type { Rerun } from "../check/rerun.ts";
import { InputError } from "../game.ts";
import { LOGIC_GAME, loadGame } from "../games/index.ts";
import type { ProbeOptions } from "../judger/judge.ts";
import { printable } from "../system/terminal.ts";
import { wholeNumber } from "./flags/common.ts";
import { addProbeFlags } from "./flags/probe-flags.ts";

interface RerunFlags extends ProbeOptions {
  readonly seat?: number;
  readonly seed?: number;
  readonly thinkMs?: number;
  readonly nodes?: number;
  readonly json?: boolean;
}

const BOT_FAILED = 1;
/** The point is to see what the bot does, and not to rule on it. */
const PATIENCE_MS = 60_000;

async function rerun(named: string, round: number, botText: string, flags: RerunFlags): Promise<void> {
  const { readRecord } = await import("../games/defined/check/recorded.ts");
  const { loadRules } = await import("../games/defined/referee/load-rules.ts");
  const { isWireLog, parseWireLog } = await import("../games/wire-log/wire-log.ts");
  const { fromMessages, fromState, scriptedGame } = await import("../check/rerun.ts");
  const { definedGameOf } = await import("../bots/resolve/choose-game.ts");
  const { resolveBotWithProject } = await import("../bots/resolve/resolve.ts");
  const { installBots, playWatched } = await import("../judger/judge.ts");

  const { file, bytes } = readRecord(named);
  const log = isWireLog(bytes) ? parseWireLog(bytes, file) : undefined;
  if (log && log.version < 3)
    throw new InputError(`${file} has no rounds. Use the wire log that npm run judge saves in replays/.`);
  const plain = await loadGame(log?.game ?? LOGIC_GAME);
  const { bot, project } = await resolveBotWithProject(botText, plain);
  const defined = await definedGameOf(project);
  const rules = defined?.definition && loadRules(defined.definition);
  const script = rules
    ? fromState(rules, file, round, flags.seat)
    : log && fromMessages(log, file, round, flags.seat);
  if (!script)
    throw new InputError(`${file} is no wire log. Only a bot on defineGame can be given a replay.`);

  let result: Rerun | undefined;
  const base = defined ?? plain;
  const game = scriptedGame({ ...base, turnMs: PATIENCE_MS }, script, (ended) => {
    result = ended;
  });
  const { thinkMs, nodes, seed = log?.seed ?? 1 } = flags;
  const data = game.data?.stockText;
  const plan = {
    game,
    data,
    bots: [bot],
    projects: [project],
    setup: { seed },
    settings: [{ thinkMs, nodes }],
    notices: [],
  };
  const { launches, report } = await installBots(plan, flags);
  const outcome = await playWatched(plan, launches, flags);
  const print = flags.json ? console.error : console.log;
  if (report) print(await report(undefined));
  if (!result) {
    console.error(printable(outcome.result.reason));
    process.exitCode = BOT_FAILED;
    return;
  }
  const { seat, recorded, now, strayedAt } = result;
  if (strayedAt !== undefined)
    console.error(
      `note: from round ${strayedAt} on the bot answered otherwise than in the game, so it may see another state.`,
    );
  const list = (items: readonly unknown[]): string =>
    printable(items.map((item) => JSON.stringify(item)).join(" "));
  print(`Seat ${seat} in round ${round}\nIn the game: ${list(recorded)}\nNow:         ${list(now)}`);
  if (flags.json) console.log(JSON.stringify({ round, ...result }));
}

export function addRerun(program: Command): void {
  const command = program
    .command("rerun")
    .description("give a bot one turn of a recorded game again")
    .argument("<GAME>", "a wire log, or a replay of a game by your own rules")
    .argument("<ROUND>", "the round, as the viewer shows it", wholeNumber(0))
    .argument("[BOT]", "the bot", ".")
    .option("--seat <n>", "whose turn, if several seats moved in that round", wholeNumber(0))
    .option("--think-ms <n>", "how long a kit bot thinks", wholeNumber(1))
    .option("--nodes <n>", "limit the search by steps, not by time", wholeNumber(1))
    .option("--seed <n>", "the bot's random seed (default: the game's)", wholeNumber(0));
  addProbeFlags(command).option("--json", "print the result as one line of JSON").action(rerun);
}
