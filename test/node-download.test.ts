import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { create } from "tar";
import { expect, onTestFinished, test } from "vitest";
import { writeFiles } from "../src/bundler/files.ts";
import { miracle, repository, run, scratchFolder } from "./support/commands.ts";
import { projectWith } from "./support/projects.ts";

const BUILD = `node-${process.version}-linux-x64`;
const ARCHIVE = `${BUILD}.tar.gz`;
const sums = (archive) => `${createHash("sha256").update(archive).digest("hex")}  ${ARCHIVE}\n`;

async function archiveOf(files) {
  const cwd = scratchFolder();
  writeFiles(cwd, files);
  return create({ cwd, gzip: true }, Object.keys(files)).concat();
}

/** An environment in which the running Node looks unfit for the server, and a loopback mirror serves `files`. */
async function withMirror(files) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const file = files[request.url.replace(`/dist/${process.version}/`, "")];
    if (typeof file === "function") file(response);
    else response.writeHead(file ? 200 : 404).end(file);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const unfit = 'process.report.getReport = () => ({ header: { glibcVersionCompiler: "2.41" } });';
  const env = {
    NODEJS_ORG_MIRROR: `http://127.0.0.1:${server.address().port}/dist/`,
    NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(unfit)}`,
    MIRACLE_CACHE: scratchFolder(),
  };
  return { env, requests };
}

test("Node for the server is downloaded once, and again if the cache is damaged", async () => {
  const archive = await archiveOf({
    [`${BUILD}/LICENSE`]: "other",
    [`${BUILD}/bin/node`]: "the binary".repeat(1e5),
  });
  const { env, requests } = await withMirror({ "SHASUMS256.txt": sums(archive), [ARCHIVE]: archive });
  const module = pathToFileURL(join(repository, "dist/bundler/node-binary.js"));
  const program = `import("${module}").then((m) => m.serverNode()).then((bytes) => process.stdout.write(bytes))`;
  const isRight = async () =>
    (await run(process.execPath, ["-e", program], { env })).stdout === "the binary".repeat(1e5);
  expect([await isRight(), await isRight(), requests.length]).toEqual([true, true, 2]);
  writeFiles(env.MIRACLE_CACHE, { [`v1/${BUILD}`]: "damaged" });
  expect([await isRight(), requests.length]).toEqual([true, 4]);
});

test.each([
  ["the server answered 404", () => ({})],
  ["does not list it", () => ({ "SHASUMS256.txt": "<html>Log in to the campus network</html>" })],
  ["its checksum is not", (archive) => ({ "SHASUMS256.txt": sums("other"), [ARCHIVE]: archive })],
  ["it holds no", (archive) => ({ "SHASUMS256.txt": sums(archive), [ARCHIVE]: archive })],
  [
    "other side closed",
    (archive) => ({
      "SHASUMS256.txt": sums(archive),
      [ARCHIVE]: (response) =>
        response.writeHead(200, { "content-length": 999 }).write("x", () => response.socket.end()),
    }),
  ],
])("a failed download says why (%s) and how to set a mirror", async (reason, filesOf) => {
  const { env } = await withMirror(filesOf(await archiveOf({ README: "" })));
  const { code, stderr } = await miracle(["build"], { cwd: projectWith({ "src/main.js": "" }), env });
  expect([code, stderr]).toEqual([2, expect.stringContaining(reason)]);
  expect(stderr).toMatch(/PowerShell: \$env:NODEJS_ORG_MIRROR.*\n.*export NODEJS_ORG_MIRROR=/);
});

test("a packaging step that fails is not taken for success", async () => {
  const archive = await archiveOf({ [`${BUILD}/bin/node`]: "no executable" });
  const { env } = await withMirror({ "SHASUMS256.txt": sums(archive), [ARCHIVE]: archive });
  const { code, stderr } = await miracle(["build"], { cwd: projectWith({ "src/main.js": "" }), env });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/pkg failed.*must be a supported format/s)]);
});
