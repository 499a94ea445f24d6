import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readHistory } from "../src/games/miracle/replay/history.ts";
import { reviewOf } from "../src/games/miracle/view/review.ts";
import { savedTest } from "../src/studio/page/analysis-saved-test.ts";
import { writeFiles } from "../src/system/files.ts";
import { miracle, repository, scratchFolder } from "./support/commands.ts";
import { follow, stepsOf, withoutComments } from "./support/tutorial.ts";

const shorten = (command) =>
  command
    .replace(/--nodes \S+(.*) --view/, "--nodes 1,2 --seed 1$1")
    .replace(/analyse$/, "analyse -- --nodes 1 --out analysis.html --json")
    .replace(/train$/, "train -- --games 1 --concurrency 1")
    .replace(/arena$/, "arena -- --games 2 --nodes 1 --concurrency 1");

/** What the page's button downloads. The analysis's own test clicks it in a browser. */
function savePositionAndTest(project, turn) {
  const { steps } = readHistory(readFileSync(join(project, "replays/lost.replay")));
  const start = reviewOf(steps)
    .turns()
    .find(({ round }) => round === turn.round);
  writeFiles(join(project, "src"), savedTest(start, turn));
}

test("the tutorial leads from a new project to a second zip", async () => {
  // Smoke takes too long to run twice, and has its own tests.
  const steps = stepsOf("docs/tutorial.md").filter(({ command }) => command !== "npm run smoke");
  const [testAt, trainAt] = [/^npm test/, /train/].map((word) =>
    steps.findIndex(({ command }) => word.test(command)),
  );
  const folder = scratchFolder();
  const project = join(folder, "my-bot");

  const [, build, game, analysis] = await follow(steps.slice(0, testAt), folder, { shorten });
  expect(game.stdout).toMatch(/\((hasty|careful)\) wins/);
  const [worst] = JSON.parse(analysis.stdout).turns.sort((a, b) => b.loss - a.loss);
  savePositionAndTest(project, worst);

  const [tests] = await follow(steps.slice(testAt, trainAt), project);
  expect(tests.stdout).toMatch(/Tests .*3 passed \(3\)/);

  const untrained = await miracle(["arena"], { cwd: project });
  expect(untrained).toMatchObject({ code: 2, stderr: expect.stringContaining("place.typeOnCell is new") });

  // One game of training beats no model, but is kept if there is none.
  rmSync(join(project, "src/model.json"));
  const [training, arena] = await follow(steps.slice(trainAt), project, { shorten });
  expect(training.stdout).toContain("It is now the project's model");
  expect(readFileSync(join(project, "src/model.json"), "utf8")).toContain("place.typeOnCell");
  expect(arena.stdout).toContain(/miracle-\w+(?=\.zip)/.exec(build.stdout)[0]);
  expect(readdirSync(join(project, "submissions"))).toHaveLength(2);
});

const translated = readdirSync(join(repository, "docs")).filter((name) => name.endsWith(".zh-CN.md"));

test.each(translated)("%s has the commands and code of the English page", (name) => {
  const english = stepsOf(`docs/${name.replace(".zh-CN", "")}`);
  expect(withoutComments(stepsOf(`docs/${name}`))).toEqual(withoutComments(english));
});
