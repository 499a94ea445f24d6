#!/usr/bin/env node
// `npx /path/to/clone` runs no prepare script on npm 12, and on older ones only the first time. So in a clone
// the command prepares itself. The published package has no prepare.js.
import { existsSync } from "node:fs";

const prepare = new URL("prepare.js", import.meta.url);
if (existsSync(prepare)) await import(prepare.href);
await import("../dist/cli/create-miracle-bot.js");
