import { createHash } from "node:crypto";
import { SingleBar } from "cli-progress";
import { Parser } from "tar";
import { type Dispatcher, fetch } from "undici";
import { InputError } from "../../game.ts";
import { openArchive } from "../../system/archive.ts";
import { megabytes } from "../../system/files.ts";
import { dispatcherOf, type Route, routeTo } from "./proxy.ts";

const CHINA_MIRROR = "https://npmmirror.com/mirrors/node";
const SILENCE_MS = 30_000;
const MAX_DOWNLOAD_BYTES = 200_000_000;

async function download(url: string, dispatcher: Dispatcher): Promise<Buffer> {
  const stop = new AbortController();
  const silence = setTimeout(() => stop.abort(new Error(`no answer for ${SILENCE_MS / 1000} s`)), SILENCE_MS);
  const bar = new SingleBar({ format: "{bar} {percentage}%", clearOnComplete: true, linewrap: true });
  try {
    const response = await fetch(url, { signal: stop.signal, dispatcher });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    bar.start(Number(response.headers.get("content-length")), 0);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body) {
      silence.refresh();
      chunks.push(chunk);
      size += chunk.length;
      bar.update(size);
      if (size > MAX_DOWNLOAD_BYTES) throw new Error(`it is over ${megabytes(MAX_DOWNLOAD_BYTES)}`);
    }
    return Buffer.concat(chunks);
  } finally {
    clearTimeout(silence);
    bar.stop();
    stop.abort();
  }
}

function fileInTar(archive: Buffer, path: string): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const parser = new Parser({
      strict: true,
      filter: (name) => name === path,
      onReadEntry: (entry) => entry.concat().then(resolve, reject),
    });
    parser.on("error", reject).on("end", () => setImmediate(reject, new Error(`it holds no ${path}`)));
    parser.end(archive);
  });
}

function failure(url: string, error: Error, { proxy }: Route): InputError {
  const cause = error.cause as NodeJS.ErrnoException | undefined;
  return new InputError(
    [
      `Cannot download ${url}: ${cause?.message || cause?.code || error.message}.`,
      proxy
        ? `Check the proxy in ${proxy.source}: it must be running, and be written as http://HOST:PORT or socks5://HOST:PORT.`
        : "If you use a proxy, put its address in HTTPS_PROXY.",
      "Or set a mirror that you can reach, such as this one in China, and try again.",
      `  PowerShell: $env:NODEJS_ORG_MIRROR = "${CHINA_MIRROR}"`,
      `  sh:         export NODEJS_ORG_MIRROR=${CHINA_MIRROR}`,
    ].join("\n"),
  );
}

/** The program from one of Node's own releases. `system` is as in their names: `linux-x64`, `win-arm64`. */
export async function downloadNode(version: string, system: string): Promise<Buffer> {
  const mirror = (process.env.NODEJS_ORG_MIRROR?.trim() || "https://nodejs.org/dist").replace(/\/+$/, "");
  const build = `node-v${version}-${system}`;
  const isZip = system.startsWith("win-");
  const file = isZip ? `${build}.zip` : `${build}.tar.gz`;
  const release = `${mirror}/v${version}`;
  const url = `${release}/${file}`;
  console.error(`Downloading Node, once: ${url}`);
  const route = routeTo(url);
  try {
    const agent = dispatcherOf(route);
    const sums = (await download(`${release}/SHASUMS256.txt`, agent)).toString().split(/\r?\n/);
    const expected = sums.find((line) => line.endsWith(` ${file}`))?.split(" ")[0];
    if (!expected) throw new Error("SHASUMS256.txt does not list it");
    const archive = await download(url, agent);
    if (createHash("sha256").update(archive).digest("hex") !== expected) {
      throw new Error("its checksum is not the one in SHASUMS256.txt");
    }
    return isZip
      ? openArchive(archive, file).read(`${build}/node.exe`)
      : await fileInTar(archive, `${build}/bin/node`);
  } catch (error) {
    throw failure(url, error as Error, route);
  }
}
