import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { repository, run, scratchFolder } from "../../../test/support/commands.ts";

const MIX_UPS = [
  "state.hp(unit.id)",
  "moveAction(cell, ref)",
  "attackAction(ref, unit.id)",
  "summonAction(cell, kind)",
  "summonAction(typeOf(kind), cell)",
  "useAction(unit.id)",
  "state.findUnit(ref)",
  "apply(state, cell)",
  "posOf(action)",
  "bot.move(ref, unit.pos)",
  "bot.getUnitById(ref)",
];
const RIGHT = [
  "state.hp(state.findUnit(unit.id))",
  "apply(state, moveAction(ref, cell + 1))",
  "bot.attack(state.id(ref), bot.enemyCamp)",
  "posOf(new Int32Array([cell])[0])",
];
const HEAD = `import { type AiClient, apply, attackAction, moveAction, posOf, summonAction, typeOf, useAction } from "miracle-kit";
  declare const bot: AiClient;
  const { state, map: { units: [unit] } } = bot;
  const ref = state.unit(0), cell = state.cell(ref), kind = state.kind(ref), action = useAction(cell);`;

it("does not compile a number of one meaning in the place of another", async () => {
  const folder = scratchFolder();
  const lines = [...HEAD.split("\n"), ...MIX_UPS, ...RIGHT];
  writeFileSync(join(folder, "bot.mts"), lines.join("\n"));
  const compilerOptions = { typeRoots: [join(repository, "node_modules/@types")], lib: ["es2023"] };
  const config = { extends: join(repository, "tsconfig.json"), compilerOptions, include: ["bot.mts"] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  const tsc = join(repository, "node_modules/typescript/bin/tsc");
  const { stdout } = await run(process.execPath, [tsc, "-p", folder]);
  const refused = [...stdout.matchAll(/bot\.mts\((\d+),/g)].map(([, line]) => lines[line - 1]);
  expect([...new Set(refused)], stdout).toEqual(MIX_UPS);
});

it.each([".", "../../search", "../../runtime", "../tetris"])(
  "says what each export of %s is, and has no alias",
  (folder) => {
    const source = readFileSync(new URL(`${folder}/index.ts`, import.meta.url), "utf8");
    const documented = /^export (type )?\{\n( {2}\/\*\* .+ \*\/\n {2}(type )?\w+,\n)+\} from ".+";\n/gm;
    expect(source.replace(documented, "")).toMatch(/^\/\/.*\n+$/);
  },
);
