import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { expect } from "vitest";
import { miracle, repository, scratchFolder } from "./commands.ts";

export const scriptedBot = join(repository, "test/bots/scripted.cjs");

/** The command line of a bot that passes, except for these deeds. */
export const scripted = (deeds = "") => `"${process.execPath}" "${scriptedBot}" ${deeds}`;

/** Plays a game through the real command, and returns its JSON line with its standard error. */
export async function judge(args, { cwd = scratchFolder(), env = {} } = {}) {
  const { code, stdout, stderr } = await miracle(["judge", ...args, "--json"], { cwd, env });
  expect(code, stderr).toBe(0);
  return { ...JSON.parse(stdout), stderr };
}

/** A killed process that nobody has waited for yet does not count. */
export function isRunning(pid) {
  try {
    return !execFileSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).includes("Z");
  } catch (error) {
    if (error.status !== 1) throw error;
    return false;
  }
}

export const STOCK = readFileSync(join(repository, "Data.json"), "utf8");

export function withArcherHp(hp) {
  const data = JSON.parse(STOCK);
  data.UnitData.Archer.hp = [hp, hp, hp];
  return JSON.stringify(data, null, 1);
}

export function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));

export const PYTHON_BOT = `import json, sys
print("hp", json.load(open("Data.json"))["UnitData"]["Archer"]["hp"][0], file=sys.stderr)
while True:
    message = json.loads(sys.stdin.buffer.read(int(sys.stdin.buffer.read(6))))
    deck = {"artifacts": ["HolyLight"], "creatures": ["Archer", "Priest", "BlackBat"]}
    kind = "endround" if "map" in message else "init"
    text = json.dumps({"player": message["camp"], "round": message.get("round", 0), "operation_type": kind, "operation_parameters": deck})
    sys.stdout.buffer.write(len(text).to_bytes(4, "big") + text.encode())
    sys.stdout.flush()
`;

/** The source of a kit bot that passes. It runs `start` once, and `turn` in each turn, where it may call `end()`. */
export const kitBot = ({ start = "", turn = "" }) => `
  import { note, openChannel, readDataFile, runTurn } from "miracle-kit/runtime";
  const channel = openChannel();
  readDataFile("Data.json");
  ${start};
  for (;;) {
    const { camp, round = 0, map } = JSON.parse(channel.receive());
    const operation_parameters = { artifacts: ["HolyLight"], creatures: ["Archer", "Priest", "BlackBat"] };
    let ended = false;
    const end = () => {
      if (!ended) channel.send(JSON.stringify({ player: camp, round, operation_type: map ? "endround" : "init", operation_parameters }));
      ended = true;
    };
    if (map) runTurn({ round, end, isEnded: () => ended, play() { ${turn}; end(); } });
    else end();
  }`;
