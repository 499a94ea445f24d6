import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, it } from "vitest";
import { repository, run, scratchFolder } from "./support/commands.ts";

const pages = [
  "README.md",
  "README.zh-CN.md",
  "CHANGELOG.md",
  ...readdirSync(join(repository, "docs")).map((name) => `docs/${name}`),
]
  .filter((name) => name.endsWith(".md"))
  .map((name) => ({ name, text: readFileSync(join(repository, name), "utf8") }));
const examples = pages.flatMap(({ name, text }) =>
  [...text.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index) => ({ name, number: index + 1, code })),
);

/** As GitHub names them. */
const anchorsOf = (file) =>
  [...readFileSync(file, "utf8").matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, "")
      .replaceAll(" ", "-"),
  );

describe("the manual", () => {
  it.each(examples)("runs example $number of $name", async ({ code }) => {
    const outfile = join(scratchFolder(), "example.mjs");
    const stdin = { contents: code, loader: "ts", resolveDir: repository };
    buildSync({
      stdin,
      outfile,
      bundle: true,
      platform: "node",
      format: "esm",
      tsconfig: join(repository, "tsconfig.json"),
    });
    const { code: exitCode, stderr } = await run(process.execPath, [outfile]);
    expect(exitCode, stderr).toBe(0);
  });

  it("has examples that pass the type checker", async () => {
    const folder = scratchFolder();
    const files = examples.map(({ code }, index) => {
      writeFileSync(join(folder, `${index}.mts`), code);
      return `${index}.mts`;
    });
    const compilerOptions = { typeRoots: [join(repository, "node_modules/@types")] };
    writeFileSync(
      join(folder, "tsconfig.json"),
      JSON.stringify({ extends: join(repository, "tsconfig.json"), compilerOptions, include: files }),
    );
    const tsc = join(repository, "node_modules/typescript/bin/tsc");
    expect(await run(process.execPath, [tsc, "-p", folder])).toMatchObject({ code: 0, stdout: "" });
  });

  it.each(pages)("links only to files and headings that exist from $name", ({ name, text }) => {
    const links = [...text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)];
    const broken = links.filter(([, target, anchor]) => {
      const file = target ? join(repository, dirname(name), target) : join(repository, name);
      return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});
