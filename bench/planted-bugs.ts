/** Bugs to put into the default bot, each as an edit of one of its files. */
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Operation } from "../src/games/miracle/protocol/operation.ts";

const REPOSITORY = join(import.meta.dirname, "..");
export const DEFAULT_BOT = join(REPOSITORY, "template/miracle");

export interface Edit {
  readonly file: string;
  readonly from: string;
  readonly to: string;
}

export interface Bug extends Edit {
  /** `healthy` is what the bot plays in the same position without the bug. */
  isSpoilt(played: readonly Operation[], healthy: readonly Operation[]): boolean;
}

const countOf = (turn: readonly Operation[], type: Operation["operation_type"]): number =>
  turn.filter(({ operation_type }) => operation_type === type).length;

const inBot = (member: string): Edit => ({
  file: "bot.ts",
  from: "  createTurnMaker(",
  to: `  ${member}\n\n  createTurnMaker(`,
});

export const BUGS: Readonly<Record<string, Bug>> = {
  "passes twice": {
    ...inBot(
      "override play() { if ([10, 11, 14, 15].includes(this.round)) this.endRound(); else super.play(); }",
    ),
    isSpoilt: (played, healthy) => played.length === 0 && healthy.length > 0,
  },
  "never attacks": {
    ...inBot(
      'override perform(op) { return op.operation_type === "attack" ? { ok: true } : super.perform(op); }',
    ),
    isSpoilt: (_, healthy) => countOf(healthy, "attack") > 0,
  },
  "forgets to summon": {
    file: "turn/summons.ts",
    from: "if (turn.isOver) return;",
    to: "if (!turn.isOver) return;",
    isSpoilt: (played, healthy) => countOf(played, "summon") < countOf(healthy, "summon"),
  },
  "shields an enemy": {
    ...inBot(`override play() {
    const [enemy] = this.getUnitsByCamp(1 - this.myCamp);
    if (enemy) this.use(this.players[this.myCamp].artifact[0].id, enemy.id);
    super.play();
  }`),
    isSpoilt: ([first], [healthy]) => first?.operation_type === "use" && !isDeepStrictEqual(first, healthy),
  },
  "has a sign wrong": {
    file: "turn/chooser.ts",
    from: "const rating = ratings[index] +",
    to: "const rating = -ratings[index] +",
    isSpoilt: (played, healthy) => !isDeepStrictEqual(new Set(played), new Set(healthy)),
  },
};

/** No bug, but other luck in its search, and so other turns than those of the bot that rates them. */
export const OTHER_LUCK: Edit = inBot("override play() { this.random.next(); super.play(); }");

/** Makes the default bot's project in `folder`, or puts its source back as it was. */
export function writeBot(folder: string, edit?: Edit): void {
  cpSync(DEFAULT_BOT, folder, { recursive: true });
  if (mkdirSync(join(folder, "node_modules"), { recursive: true })) {
    symlinkSync(REPOSITORY, join(folder, "node_modules/miracle-kit"), "junction");
    symlinkSync(join(REPOSITORY, "node_modules/vitest"), join(folder, "node_modules/vitest"), "junction");
  }
  if (!edit) return;
  const file = join(folder, "src", edit.file);
  const text = readFileSync(file, "utf8");
  if (!text.includes(edit.from)) throw new Error(`The template's ${edit.file} no longer has: ${edit.from}`);
  writeFileSync(file, text.replace(edit.from, edit.to));
}
