import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect, createServer as createSocketServer } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { create } from "tar";
import { expect, onTestFinished, test } from "vitest";
import { SERVER_VERSION, serverVersionFor } from "../src/bundler/node/node-binary.ts";
import { writeFiles } from "../src/system/files.ts";
import { zipFiles } from "../src/system/zip.ts";
import { miracle, miracleCommand, repository, run, scratchFolder } from "./support/commands.ts";
import { projectWith } from "./support/projects.ts";

const VERSION = `v${SERVER_VERSION}`;
const BUILD = `node-${VERSION}-linux-x64`;
const ARCHIVE = `${BUILD}.tar.gz`;
const sums = (archive, name = ARCHIVE) => `${createHash("sha256").update(archive).digest("hex")}  ${name}\n`;

async function archiveOf(files) {
  const cwd = scratchFolder();
  writeFiles(cwd, files);
  return create({ cwd, gzip: { level: 0 } }, Object.keys(files)).concat();
}

/** An environment in which the running Node looks unfit for the server, and a loopback mirror serves `files`. */
async function withMirror(files, version = VERSION) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const file = files[request.url.split(`/dist/${version}/`)[1]];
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
    ...Object.fromEntries(
      Object.keys(process.env).flatMap((name) => (/proxy$/i.test(name) ? [[name, undefined]] : [])),
    ),
    // Else each download would ask npm.
    npm_config_https_proxy: "false",
    npm_config_proxy: "false",
  };
  return { env, requests };
}

/** Prints what a function of a module returns, in a process of its own. */
function call(module, expression, env) {
  const url = pathToFileURL(join(repository, `src/bundler/node/${module}.ts`));
  const program = `import("${url}").then((m) => m.${expression}).then((bytes) => process.stdout.write(bytes))`;
  return run(process.execPath, ["--import=tsx", "-e", program], { cwd: repository, env });
}

test("a zip holds the builder's Node only if that is a proven release", () => {
  for (const version of ["20.19.0", "22.22.3", "24.0.0"]) expect(serverVersionFor(version)).toBe(version);
  for (const version of ["21.7.0", "22.11.0", "25.0.0", "26.3.0", "40.1.0", "24.1.0-nightly"])
    expect(serverVersionFor(version)).toBe("20.20.2");
});

test("the download goes through the proxy that the variables name", async () => {
  const archive = await archiveOf({ [`${BUILD}/bin/node`]: "the binary" });
  const files = { "SHASUMS256.txt": sums(archive), [ARCHIVE]: archive };
  const [mirror, proxy] = [await withMirror(files), await withMirror(files)];
  const env = { ...mirror.env, HTTP_PROXY: new URL(proxy.env.NODEJS_ORG_MIRROR).origin };
  const download = `downloadNode("${SERVER_VERSION}", "linux-x64")`;
  expect((await call("node-download", download, env)).stdout).toBe("the binary");
  expect([mirror.requests, proxy.requests[1]]).toEqual([[], `${env.NODEJS_ORG_MIRROR}${VERSION}/${ARCHIVE}`]);
  await call("node-download", download, { ...env, NO_PROXY: "127.0.0.1" });
  expect([mirror.requests.length, proxy.requests.length]).toEqual([2, 2]);
});

/** What `build` says when its mirror, and the proxy that `settingsOf` names, both answer 404. */
async function buildThrough(settingsOf) {
  const [mirror, proxy] = [await withMirror({}), await withMirror({})];
  const { npmrc = "", ...env } = settingsOf(new URL(proxy.env.NODEJS_ORG_MIRROR).host);
  const cwd = projectWith({ "src/main.js": "", ".npmrc": npmrc });
  const { stderr } = await miracle(["build"], { cwd, env: { ...mirror.env, ...env } });
  return { stderr, asked: [mirror.requests.length, proxy.requests.length] };
}

test.each([
  ["ALL_PROXY", (host) => ({ ALL_PROXY: `http://me:secret@${host}` })],
  ["HTTP_PROXY", (host) => ({ http_proxy: "", HTTP_PROXY: host })],
  ['npm\'s setting "https-proxy"', (host) => ({ npm_config_https_proxy: `http://${host}` })],
  [
    'npm\'s setting "proxy"',
    (host) => ({
      npmrc: `proxy=http://${host}`,
      npm_config_proxy: undefined,
      npm_config_local_prefix: undefined,
    }),
  ],
])("a proxy in %s is used, and named without its password", async (source, settingsOf) => {
  const { stderr, asked } = await buildThrough(settingsOf);
  expect([asked, stderr]).toEqual([[0, 1], expect.stringContaining(`Check the proxy in ${source}:`)]);
  expect(stderr).not.toContain("secret");
});

test("a SOCKS proxy is used", async () => {
  const mirror = await withMirror({});
  const { port } = new URL(mirror.env.NODEJS_ORG_MIRROR);
  let tunnels = 0;
  const socks = createSocketServer(async (client) => {
    client.on("error", () => {});
    await once(client, "data");
    client.write(Buffer.of(5, 0));
    await once(client, "data");
    client.write(Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0));
    tunnels++;
    client.pipe(connect(Number(port), "127.0.0.1")).pipe(client);
  }).listen(0, "127.0.0.1");
  await once(socks, "listening");
  onTestFinished(() => void socks.close());
  const env = { ...mirror.env, all_proxy: `socks5h://127.0.0.1:${socks.address().port}` };
  const { stderr } = await miracle(["build"], { cwd: projectWith({ "src/main.js": "" }), env });
  expect([tunnels, stderr]).toEqual([1, expect.stringContaining("the server answered 404")]);
});

test("Node for Windows comes out of a zip", async () => {
  const zip = zipFiles({ "node-v20.0.0-win-x64/node.exe": "the binary" });
  const name = "node-v20.0.0-win-x64.zip";
  const { env } = await withMirror({ "SHASUMS256.txt": sums(zip, name), [name]: zip }, "v20.0.0");
  expect((await call("node-download", 'downloadNode("20.0.0", "win-x64")', env)).stdout).toBe("the binary");
});

test.runIf(process.platform === "linux" && process.arch === "x64" && process.version.startsWith("v20."))(
  "a Node of the future builds with a proven one, and smoke plays the bundle on that",
  async () => {
    const build = "node-v20.20.2-linux-x64";
    const archive = await archiveOf({ [`${build}/bin/node`]: readFileSync(process.execPath) });
    const files = { "SHASUMS256.txt": sums(archive, `${build}.tar.gz`), [`${build}.tar.gz`]: archive };
    const { env, requests } = await withMirror(files, "v20.20.2");
    const future = 'Object.defineProperty(process.versions, "node", { value: "40.0.0" });';
    const args = [`--import=data:text/javascript,${encodeURIComponent(future)}`, miracleCommand, "smoke"];
    const cwd = projectWith({ "src/main.js": "throw new Error('run by ' + process.execPath);" });
    // Without make, the bundle is played.
    const { stdout, stderr } = await run(process.execPath, args, { cwd, env: { ...env, PATH: cwd } });
    expect(stdout, stderr).toMatch(/played on Node 20, as on the server.*run by \S*miracle-\S*\/node\n/s);
    expect(JSON.parse(readFileSync(join(cwd, "build/miracle.json"), "utf8")).node).toBe("20.20.2");
    expect(requests).toHaveLength(2);
  },
);

test("Node for the server is downloaded once, and again if the cache is damaged", async () => {
  const archive = await archiveOf({
    [`${BUILD}/LICENSE`]: "other",
    [`${BUILD}/bin/node`]: "the binary".repeat(1e5),
  });
  const { env, requests } = await withMirror({ "SHASUMS256.txt": sums(archive), [ARCHIVE]: archive });
  const isRight = async () =>
    (await call("node-binary", "serverNode()", env)).stdout === "the binary".repeat(1e5);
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
