/**
 * A program: `node run-pkg PACKAGER NODE ENTRY OUTPUT`, with ENTRY in the temporary folder. PACKAGER is this machine's
 * build of NODE's version. It has a process of its own because pkg changes the working folder.
 */
import childProcess, { type ExecFileException, execFile } from "node:child_process";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { parseArgsStringToArgv } from "string-argv";

const require = createRequire(import.meta.url);
const [packager, nodePath, entry, output] = process.argv.slice(2);

/**
 * pkg asks a shell for `node` and `npx postject`. That picks whichever Node is first on PATH, may download
 * postject and expands `$` or `%` in paths; and pkg swallows a failure. So its two commands are run here.
 */
function runDirectly(command: string, done: (error: ExecFileException | null) => void): void {
  const [program, ...words] = parseArgsStringToArgv(command);
  const args = program === "npx" ? [require.resolve("postject/dist/cli.js"), ...words.slice(1)] : words;
  execFile(packager, args, (error, stdout) => {
    if (error) {
      console.error(stdout, error.message);
      process.exitCode = 1;
    }
    done(error);
  });
}
Object.assign(childProcess, { exec: runDirectly });

await require("@yao-pkg/pkg/lib-es5/sea").default(entry, {
  nodePath,
  targets: [{ nodeRange: `node${process.versions.node}`, platform: "linux", arch: "x64", output }],
  // The executable keeps this path. pkg works two folders below the temporary one.
  seaConfig: { main: `../../${basename(entry)}` },
});
