import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** The shell comes first, since it has no windows to make and so starts sooner. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
const folders = (process.env.PATH ?? "").split(delimiter);
const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));

/** `CHROMIUM` names a browser that is not on the PATH. */
export const chromiumPath = process.env.CHROMIUM ?? onPath.find(existsSync);

/** Headless, with a new empty profile, and making no connection of its own. */
export function launchChromium(): Promise<Browser> {
  if (!chromiumPath) throw new Error("Chromium is not on the PATH. Install it, or set CHROMIUM.");
  return chromium.launch({
    executablePath: chromiumPath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}
