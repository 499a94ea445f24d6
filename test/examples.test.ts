import { expect, test } from "vitest";
import { repository, run } from "./support/commands.ts";

const play = (game, input) =>
  run(process.execPath, ["--import", "tsx", "examples/play.ts", game], { cwd: repository, input });

test("perfect play beats the computer at Nim, and a mistyped move is asked for again", async () => {
  const { code, stdout } = await play("nim", "a9\nA2\r\nc1\nc1\nc1\nc1\nc1\n");
  expect(stdout).toContain("Type one of: a1 a2 a3 b1");
  expect(stdout).toContain("You win.");
  expect(code).toBe(0);
});

test("the computer beats careless Connect Four", async () => {
  expect((await play("connect-four", "0\n6\n0\n6\n1\n5\n2\n4\n3\n".repeat(6))).stdout).toContain("I win.");
});

test("the end of input ends the game quietly", async () => {
  expect(await play("nim", "a1\n")).toMatchObject({ code: 0, stderr: "" });
});
