import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readHistory } from "../src/games/miracle/replay/history.ts";
import { reviewOf } from "../src/games/miracle/view/review.ts";
import { savedTest } from "../src/studio/page/analysis-saved-test.ts";
import { writeFiles } from "../src/system/files.ts";
import { repository, scratchFolder } from "./support/commands.ts";
import { follow, stepsOf, withoutComments } from "./support/tutorial.ts";

const BLUNDER_ROUND = 46;
const STEPS = stepsOf("docs/tutorial.md");
const at = (text) => STEPS.findIndex(({ command }) => command === text);

/** Smoke has its own tests. */
const shorten = (command) =>
  command
    .replace(/smoke$/, "build")
    .replace(/ --view$/, "")
    .replace(/analyse$/, "analyse -- --nodes 8 --json")
    .replace(/test$/, "test -- round")
    .replace(/train$/, "train -- --games 1 --concurrency 1")
    .replace(
      /arena( -- \S+ \S+)?.*/,
      (_, bots = " --") => `arena${bots} --games 2 --nodes 1 --concurrency 1`,
    );

/** What the page's button downloads. The analysis's own test clicks it in a browser. */
function savePositionAndTest(project, turn) {
  const { steps } = readHistory(readFileSync(join(project, "replays/lost.replay")));
  const start = reviewOf(steps)
    .turns()
    .find(({ round }) => round === turn.round);
  writeFiles(join(project, "src"), savedTest(start, turn));
}

test("the tutorial leads from a lost game to a test that one term makes pass, and on to training", async () => {
  const folder = scratchFolder();
  const project = join(folder, "my-bot");
  const [, build, game, analysis] = await follow(STEPS.slice(0, at("npm test")), folder, { shorten });
  expect(game.stdout).toContain("(rival) wins");
  const turns = JSON.parse(analysis.stdout).turns.filter(({ seat }) => seat === 0);
  const worst = turns.sort((a, b) => b.loss - a.loss).slice(0, 3);
  expect(worst.map(({ round }) => round)).toContain(BLUNDER_ROUND);
  savePositionAndTest(
    project,
    worst.find(({ round }) => round === BLUNDER_ROUND),
  );

  const improving = STEPS.slice(at("npm test"), at("npm run arena") + 1);
  const mayFail = (command) => command === "npm test";
  const [before, after, arena] = await follow(improving, project, { shorten, mayFail });
  expect(before).toMatchObject({ code: 1, stderr: expect.stringContaining("to be less than") });
  expect(after.code, after.stderr).toBe(0);
  expect(arena.stdout).toContain(/miracle-\w+(?=\.zip)/.exec(build.stdout)[0]);

  const learner = join(folder, "learner");
  await follow(STEPS.slice(at("cd .."), at("npm run train")), project, { shorten });
  // One game of training beats no model, but is kept if there is none.
  rmSync(join(learner, "src/model.json"));
  await follow(STEPS.slice(at("npm run train")), learner, { shorten });
  expect(readFileSync(join(learner, "src/model.json"), "utf8")).toContain("place.typeOnCell");
});

const translated = readdirSync(join(repository, "docs")).filter((name) => name.endsWith(".zh-CN.md"));

test.each(translated)("%s has the commands and code of the English page", (name) => {
  const english = stepsOf(`docs/${name.replace(".zh-CN", "")}`);
  expect(withoutComments(stepsOf(`docs/${name}`))).toEqual(withoutComments(english));
});
