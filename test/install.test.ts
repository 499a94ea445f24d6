/** The kit as a contestant gets it: outside this checkout, through the real npm and its registry. */
import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { list } from "tar";
import { expect, onTestFinished, test } from "vitest";
import { repository, run, scratchFolder, withRegistry } from "./support/commands.ts";

const timeout = 600_000;

/** Without what `npm test` set, which points into this checkout. */
const env = {
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /^(npm_(package|lifecycle|config_local)|VITEST)/.test(name))
      .map((name) => [name, undefined]),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
  ...withRegistry,
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_yes: "true",
  npm_config_allow_git: "root",
};

async function succeed(cwd, command, ...args) {
  const { code, stdout, stderr } = await run(command, args, { cwd, env });
  expect(code, `${command} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** What a clone would hold if the work in progress were committed. */
async function freshCheckout() {
  const folder = join(scratchFolder(), "kit");
  const listed = await succeed(
    repository,
    "git",
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  );
  for (const path of listed.split("\0")) {
    if (path && existsSync(join(repository, path))) cpSync(join(repository, path), join(folder, path));
  }
  return folder;
}

/** Returns the zip. */
async function expectBuildingProject(project) {
  expect(readFileSync(join(project, "node_modules/miracle-kit/package.json"), "utf8")).not.toContain(
    "prepare",
  );
  expect(readdirSync(join(project, "node_modules")).filter((name) => /redis|bullmq/.test(name))).toEqual([]);
  return JSON.parse(await succeed(project, "npm", "run", "-s", "build", "--", "--json")).zip;
}

test("a fresh clone runs under npx, starts, packs a kit that makes a working project, and upgrades it", {
  timeout,
}, async () => {
  const checkout = await freshCheckout();
  const home = scratchFolder();
  // With no prepare script, as on npm 12.
  await succeed(home, "npx", "--ignore-scripts", checkout, "first", "--no-install");
  expect(existsSync(join(home, "first/src/main.ts"))).toBe(true);
  expect(await succeed(checkout, "npm", "start")).toContain(
    `Fit to upload: ${join(checkout, "submissions")}`,
  );

  // A list up to npm 11, and an object by name from npm 12.
  const [{ filename, files }] = Object.values(
    JSON.parse(await succeed(checkout, "npm", "pack", "--json", "--pack-destination", home)),
  );
  await succeed(home, "npm", "install", "--prefix", ".", "--no-save", `./${filename}`);
  // The default bot has just played its smoke test, and this one takes no time to think.
  await succeed(home, "npm", "create", "miracle-bot", "my bot", "--", "--template", "blank");
  for (const name of ["node_modules", filename]) await rm(join(home, name), { recursive: true });
  const project = join(home, "my bot");
  const zip = await expectBuildingProject(project);
  await succeed(project, "npm", "test");
  const report = JSON.parse(await succeed(project, "npm", "run", "-s", "smoke", "--", "--json"));
  expect(report).toMatchObject({ ok: true, zip });
  expect(report.checks).toContainEqual(expect.objectContaining({ name: "threads", status: "pass" }));

  appendFileSync(join(checkout, "docs/newer.md"), "A later version.\n");
  appendFileSync(join(checkout, "src/cli/create-miracle-bot.ts"), 'console.log("Compiled again.");\n');
  expect(await succeed(home, "npx", checkout, "my bot", "--upgrade")).toContain("Compiled again.");
  expect(existsSync(join(project, "node_modules/miracle-kit/docs/newer.md"))).toBe(true);
  const vendored = [];
  for (const name of readdirSync(join(project, "vendor"))) {
    await list({ file: join(project, "vendor", name), onReadEntry: ({ path }) => vendored.push(path) });
  }
  const packed = [...files.map(({ path }) => path), "docs/newer.md"];
  expect(vendored.sort()).toEqual(packed.map((path) => `package/${path}`).sort());
  await succeed(project, "npm", "ci", "--dry-run");
});

test("a local git URL makes a working project", { timeout }, async () => {
  const checkout = await freshCheckout();
  await succeed(checkout, "git", "init");
  await succeed(checkout, "git", "add", ".");
  await succeed(
    checkout,
    "git",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "-m",
    "Kit",
  );

  const home = scratchFolder();
  await succeed(home, "npx", `git+${pathToFileURL(checkout)}`, "bot");
  await rm(checkout, { recursive: true });
  await expectBuildingProject(join(home, "bot"));

  const queue = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void queue.close());
  await once(queue, "listening");
  const args = [
    "run",
    "-s",
    "arena",
    "--",
    "rush",
    "pass",
    `--queue=redis://127.0.0.1:${queue.address().port}`,
  ];
  const { stderr } = await run("npm", args, { cwd: join(home, "bot"), env });
  expect(stderr).toContain("npm install --save-dev bullmq ioredis");
});
