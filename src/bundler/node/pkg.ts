import { execFile } from "node:child_process";
import { mkdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { InputError } from "../../game.ts";
import { partName, withTemporary } from "../../system/atomic.ts";
import { writeFiles, writing } from "../../system/files.ts";
import { KIT_FOLDER } from "../../system/kit.ts";
import { localNode, SERVER_VERSION, serverNode } from "./node-binary.ts";
import { blankSymbols } from "./symbols.ts";

const RUN_PKG = join(KIT_FOLDER, "dist/bundler/node/run-pkg.js");
/** Node runs its packaged program only if this switch in the binary is on. */
const BLOWN_FUSE = "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2:1";

/** Packages a script with Node, as one executable for Linux x64. Takes some seconds. */
export async function packageScript(script: Buffer): Promise<Buffer> {
  const node = await serverNode();
  console.error(`Packaging Node ${SERVER_VERSION} with pkg, once. Later builds are much quicker.`);
  const folder = partName(join(tmpdir(), "miracle-pkg"));
  return withTemporary(folder, async () => {
    writing(tmpdir(), () => mkdirSync(folder, { mode: 0o700 }));
    writeFiles(folder, { "server-node": node, "launcher.cjs": script });
    const env = { ...process.env, TMPDIR: folder, TEMP: folder, TMP: folder };
    const paths = ["server-node", "launcher.cjs", "executable"].map((name) => join(folder, name));
    // A packaged program works only in the major version of Node that packaged it.
    const packager = await localNode(SERVER_VERSION, folder);
    await promisify(execFile)(process.execPath, [RUN_PKG, packager, ...paths], { env }).catch(
      ({ stderr }) => {
        throw failure(stderr);
      },
    );
    const executable = await readFile(join(folder, "executable")).catch(({ message }) => {
      throw failure(message);
    });
    if (!executable.includes(BLOWN_FUSE) || !executable.includes(script))
      throw failure("It left plain Node.");
    return blankSymbols(executable);
  });
}

const failure = (detail: string): InputError =>
  new InputError(`pkg failed. It needs 300 MB free in ${tmpdir()} and 1.5 GB of memory.\n${detail.trim()}`);
