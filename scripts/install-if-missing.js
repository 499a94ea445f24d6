// `npx /path/to/clone` runs the prepare script but installs nothing there, and hides the failure that follows.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/typescript")) {
  // The outer npm hands its own --prefix and --global down through the environment.
  execSync("npm ci --prefix . --no-global --include=dev --ignore-scripts", { stdio: ["ignore", 2, 2] });
}
