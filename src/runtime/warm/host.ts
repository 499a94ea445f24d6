/**
 * The program that plays a bundle's games one after another, each from the state that a new process would have.
 * The bot's own modules run anew for each game, so all that they held is gone. The kit stays compiled.
 */
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { createRequire, Module } from "node:module";
import { dirname } from "node:path";
import { setImmediate as nextTurnOfEventLoop } from "node:timers/promises";
import { writeAll } from "../blocking.ts";
import { LENT_CHANNEL, openChannel } from "../channel.ts";
import { logSize, reopenLog } from "../output.ts";
import { prepare, readFacts } from "../prelude.ts";
import { GAME_OVER, GameChannel } from "./game-channel.ts";
import type { Rerunnable } from "./rerunnable.ts";
import { Sandbox } from "./sandbox.ts";
import { isSameList } from "./saved-object.ts";
import { LANGUAGE_OBJECTS, SharedObjects } from "./shared-objects.ts";
import { BEGIN, LOG_END, NEEDS_COLD, READY, READY_AFTER_LOG } from "./signals.ts";
import { type SplitBundle, splitBundle } from "./split-bundle.ts";

// Node's own. To import it would open standard input, and reads would no longer block.
const process: NodeJS.Process = globalThis.process;

const STDERR = 2;
/** The reason has to fit a frame. */
const MAX_REASON_CHARACTERS = 200;

const line = openChannel();
const shared = new SharedObjects();
let game = new GameChannel(line);
let variables: Record<string, string> = {};

/** A bot that exits by itself would start every game uncompiled, beside opponents that do not. */
let coldReason = "ends its own process";
process.on("exit", (code) => {
  if (code === 0) line.send(NEEDS_COLD + coldReason.slice(0, MAX_REASON_CHARACTERS));
});

function needCold(reason: string): never {
  coldReason = reason;
  process.exit(0);
}

const refuse = (name: string): never => needCold(`uses ${name}`);

function checkInGame(): void {
  if (game.isOver) throw GAME_OVER;
}

/** Replaces the last game's environment variables. Most stay as they are, and to set one is slow. */
function setVariables(next: Record<string, string>): void {
  for (const name of Object.keys(variables)) if (!(name in next)) delete process.env[name];
  for (const name of Object.keys(next)) if (next[name] !== variables[name]) process.env[name] = next[name];
  variables = next;
}

function load(file: string): { sandbox: Sandbox; bundle: SplitBundle } {
  const code = readFileSync(file, "utf8");
  const facts = readFacts(code);
  if (!facts.parts) needCold("has a package that loads files as it runs");
  if (!code.includes(`"${LENT_CHANNEL.description}"`))
    needCold("does not play through this version's runBot");
  process.argv.length = 1;
  const lines = code.split("\n");
  const services = prepare(file, facts, {
    folder: new URL("..", import.meta.url).href,
    lineCount: lines.length,
  });
  const sandbox = new Sandbox({ shared, refuse, checkInGame });
  Object.assign(globalThis, { __bundle: services });
  Object.defineProperty(globalThis, LENT_CHANNEL, { get: () => game.channel });
  const scope = {
    require: sandbox.standIn("require", createRequire(file), {}, (id) => sandbox.require(id)),
    module: sandbox.standIn("module", new Module(file)),
    exports: {},
    __filename: file,
    __dirname: dirname(file),
  };
  const importModuleDynamically = (name: string): never => refuse(`import("${name}")`);
  const bundle = splitBundle(lines, facts.parts, scope, { filename: file, importModuleDynamically });
  shared.add([...LANGUAGE_OBJECTS, ...Object.values(scope), ...bundle.kitVariables()]);
  return { sandbox, bundle };
}

/** The bot's functions and classes, which serve for as long as no game changes them. */
function defineBot(bundle: SplitBundle): { run: Rerunnable["run"]; isUnchanged(): boolean } {
  const { definitions, run } = bundle.defineBot();
  const first = definitions();
  const saved = shared.saveOthers(first);
  return {
    run,
    isUnchanged: () => isSameList(definitions(), first) && saved.every((each) => each.isUnchanged()),
  };
}

/** Resolves when the game is over. If the bot's code returns or throws before, the process ends as its own would. */
async function play(runBot: Rerunnable["run"]): Promise<void> {
  const current = game;
  runBot().catch((error) => {
    if (!current.isOver) throw error;
  });
  await current.over;
  // What the bot has left waiting runs now, and not in the next game.
  await nextTurnOfEventLoop();
}

async function playGames(file: string): Promise<never> {
  const { sandbox, bundle } = load(file);
  const loaded = bundle.kitVariables();
  process.on("unhandledRejection", (error) => {
    if (!game.isOver) throw error;
  });
  for (let bot = defineBot(bundle); ; ) {
    if (logSize() > 0) writeAll(STDERR, Buffer.from(LOG_END));
    line.send(logSize() > 0 ? READY_AFTER_LOG : READY);
    setVariables(JSON.parse(line.receive().slice(BEGIN.length)));
    game = new GameChannel(line);
    sandbox.beginGame();
    reopenLog();
    await play(bot.run);
    if (!shared.reset()) needCold("changes an object of the language or the kit for good");
    if (!isSameList(bundle.kitVariables(), loaded)) needCold("changes a variable of the kit");
    if (!bot.isUnchanged()) bot = defineBot(bundle);
  }
}

playGames(process.argv[2]);
