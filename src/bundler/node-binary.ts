import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { SingleBar } from "cli-progress";
import { Parser } from "tar";
import { InputError } from "../game.ts";
import { cached } from "./cache.ts";
import { megabytes } from "./files.ts";

/** What Node's own Linux builds need. A binary compiled against a newer one may not start on the server. */
const OLDEST_GLIBC_MINOR = 28;
const CHINA_MIRROR = "https://npmmirror.com/mirrors/node";
const SILENCE_MS = 30_000;
const MAX_DOWNLOAD_BYTES = 200_000_000;

/** Whether the running Node would start on any Linux server. Those of Debian, conda, Alpine or Nix would not. */
function isSelfContained(): boolean {
  if (process.platform !== "linux" || process.arch !== "x64") return false;
  const options = Object.entries(process.config.variables);
  if (options.some(([name, value]) => name.startsWith("node_shared") && String(value) === "true"))
    return false;
  const { header } = process.report.getReport() as { header: { glibcVersionCompiler?: string } };
  return Number(header.glibcVersionCompiler?.split(".")[1]) <= OLDEST_GLIBC_MINOR;
}

async function download(url: string): Promise<Buffer> {
  const stop = new AbortController();
  const silence = setTimeout(() => stop.abort(new Error(`no answer for ${SILENCE_MS / 1000} s`)), SILENCE_MS);
  const bar = new SingleBar({ format: "{bar} {percentage}%", clearOnComplete: true, linewrap: true });
  try {
    const response = await fetch(url, { signal: stop.signal });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    bar.start(Number(response.headers.get("content-length")), 0);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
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

async function downloadNode(): Promise<Buffer> {
  const mirror = (process.env.NODEJS_ORG_MIRROR?.trim() || "https://nodejs.org/dist").replace(/\/+$/, "");
  const release = `${mirror}/${process.version}`;
  const build = `node-${process.version}-linux-x64`;
  const url = `${release}/${build}.tar.gz`;
  console.error(`Downloading Node for the server, once: ${url}`);
  try {
    const sums = (await download(`${release}/SHASUMS256.txt`)).toString().split(/\r?\n/);
    const expected = sums.find((line) => line.endsWith(` ${build}.tar.gz`))?.split(" ")[0];
    if (!expected) throw new Error("SHASUMS256.txt does not list it");
    const archive = await download(url);
    if (createHash("sha256").update(archive).digest("hex") !== expected) {
      throw new Error("its checksum is not the one in SHASUMS256.txt");
    }
    return await fileInTar(archive, `${build}/bin/node`);
  } catch (error) {
    const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
    throw new InputError(
      [
        `Cannot download ${url}: ${cause?.message || cause?.code || message}.`,
        "Set a mirror that you can reach, such as this one in China, and build again.",
        `  PowerShell: $env:NODEJS_ORG_MIRROR = "${CHINA_MIRROR}"`,
        `  sh:         export NODEJS_ORG_MIRROR=${CHINA_MIRROR}`,
      ].join("\n"),
    );
  }
}

/** Node for Linux x64, in the running version: a packaged program only works in the version that packaged it. */
export async function serverNode(): Promise<Buffer> {
  if (isSelfContained()) return readFile(process.execPath);
  return cached(`node-${process.version}-linux-x64`, downloadNode);
}
