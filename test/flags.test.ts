/** Flags on their way through the real npm, with the "--" left out as PowerShell can leave it out. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { miracle, miracleCommand, repository, run, scratchFolder } from "./support/commands.ts";

function npmRun(command, words) {
  const cwd = scratchFolder();
  const scripts = { [command]: `node ${JSON.stringify(miracleCommand)} ${command}` };
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ scripts }));
  return run("npm", ["run", command, ...words], { cwd, env: { npm_config_cache: join(cwd, "cache") } });
}

const namesIn = async (args, pattern) =>
  [...(await miracle([...args, "--help"])).stdout.matchAll(pattern)].map((match) => match[1]);
const commands = (await namesIn([], /^ {2}([a-z]+) /gm)).filter((name) => name !== "help");
/** npm 12 refuses every flag that it does not know, so none reaches us. */
const isRefusedByNpm = Number.parseInt((await run("npm", ["--version"])).stdout, 10) >= 12;

test.skipIf(isRefusedByNpm).each(commands)("%s names each flag whose value npm took", async (command) => {
  const flags = await namesIn([command], /^ {2}(--[a-z-]+) [<[]/gm);
  const { code, stderr } = await npmRun(
    command,
    flags.flatMap((flag) => [flag, "7"]),
  );
  expect(stderr).toContain(`npm kept ${flags.join(", ")} for itself`);
  expect(stderr).toContain(`npm run ${command} "--" ${flags[0]}`);
  expect(code).toBe(2);
});

test.skipIf(isRefusedByNpm)("a switch and a --flag=value that npm took are applied", async () => {
  const { stdout } = await npmRun("judge", ["-s", "pass", "rush", "--seed=7", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ seed: 7 });
});

test.skipIf(isRefusedByNpm)("--view is refused where npm took a bot for its value", async () => {
  expect((await npmRun("judge", ["--view", "pass", "rush"])).stderr).toContain("npm kept --view");
});

test("a stray -- does no harm, and a flag that arrived wins", async () => {
  const options = { cwd: scratchFolder(), env: { npm_config_seed: "7", npm_config_viewer: "man" } };
  const { stdout } = await miracle(["judge", "--", "pass", "rush", "--", "--seed", "8", "--json"], options);
  expect(JSON.parse(stdout)).toMatchObject({ seed: 8 });
});

test("a list that PowerShell split at its commas is one value again", async () => {
  const { stderr } = await miracle(["arena", "pass", "rush", "--bounds", "10", "-5"], {
    cwd: scratchFolder(),
  });
  expect(stderr).toContain("argument '10,-5' is invalid");
});

test("a command that waits for nothing does not end with success", async () => {
  const program = `import { Command } from "commander"; import { run } from "./src/cli/run.ts";
    run(new Command().action(() => new Promise(() => {})));`;
  const args = ["--import=tsx", "--input-type=module", "-e", program];
  const { code, stderr } = await run(process.execPath, args, { cwd: repository });
  expect([code, stderr]).toEqual([1, expect.stringContaining("stopped before its end")]);
});
