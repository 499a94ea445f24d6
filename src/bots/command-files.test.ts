import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { folderWith } from "../../test/support/judge.ts";
import { changedFiles, differingFiles, freezeCommand } from "./command-line.ts";
import { findOutsideInputs } from "./identity/outside-inputs.ts";

function enter(files) {
  const [before, folder] = [
    process.cwd(),
    folderWith({ "bot/main.py": "import brain", "bot/brain.py": "", ...files }),
  ];
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
  return process.cwd();
}

function write(file, text = "new") {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

it.each([
  ["bot/main.py", "bot/brain.py"],
  ["bot/main.py", "bot/nets/weights.bin"],
  ["python3 bot/main.py", "bot/brain.py"],
  ["python3 bot/main.py", "results/weights.txt"],
  ["bot/main.py", "bot/games.log"],
])("%s is another bot after %s is written", (command, file) => {
  enter();
  const old = freezeCommand(command);
  expect(old.hasUnknownFiles).toBe(false);
  write(file);
  expect(freezeCommand(command).hash).not.toBe(old.hash);
});

it("is the same bot after games have been played, and takes a link that loops", () => {
  const folder = enter();
  symlinkSync(folder, "bot/loop", "junction");
  const old = freezeCommand("python3 bot/main.py");
  for (const file of [
    "bot/__pycache__/brain.pyc",
    "replays/a",
    "results/b.games/0-0.log",
    "results/b.lock/c",
  ])
    write(file);
  for (const file of ["mine.jsonl", "replays/a.mind.json", "results/b"])
    write(file, '{"format":"some","version":1}\n');
  expect(freezeCommand("python3 bot/main.py")).toMatchObject({ hash: old.hash, hasUnknownFiles: false });
});

it("tells a changed script from another changed file", () => {
  const folder = enter({ "bot/notes.txt": "" });
  const bot = freezeCommand("bot/main.py");
  for (const file of ["bot/brain.py", "bot/notes.txt"]) write(file);
  expect(changedFiles(bot)).toEqual([join(folder, "bot/brain.py")]);
  expect(differingFiles(bot)).toEqual([join(folder, "bot/brain.py"), join(folder, "bot/notes.txt")]);
});

it.each([
  ["python3 -m bot", ""],
  ["bot/run", ""],
  ["ruby bot/main.py", ""],
  ['sh -c "python3 bot/main.py"', ""],
  ["bot/main.py", "sys.path.append(shared)"],
  ["bot/main.py", "open('../weights.txt')"],
  ["bot/main.py", `open(r"${join(tmpdir(), "weights.txt")}")`],
  ["bot/main.py", "os.path.expanduser(name)"],
  ["bot/main.py", "import subprocess"],
])("the files of %s with %j cannot be known", (command, brain) => {
  enter({ "bot/brain.py": brain, "bot/run": "#!/bin/sh\nexec other-bot" });
  expect(findOutsideInputs({ bots: [freezeCommand(command)] })[0].unknown).toBeDefined();
});

it("counts a command whose named file has changed as another bot", () => {
  const file = join(enter(), "bot/main.py");
  const old = freezeCommand(`python "${file}"`);
  expect([changedFiles(old), freezeCommand(`python "${file}"`).hash]).toEqual([[], old.hash]);
  write(file);
  expect(changedFiles(old)).toEqual([file]);
  expect(freezeCommand(`python "${file}"`).hash).not.toBe(old.hash);
});
