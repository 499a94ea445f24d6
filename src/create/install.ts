import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

/** Each command also installs the development tools, and may write the lock file even on a build server. */
const MANAGERS = {
  npm: { lockFile: "package-lock.json", install: "npm install --include=dev --no-audit --no-fund" },
  pnpm: { lockFile: "pnpm-lock.yaml", install: "pnpm install --no-frozen-lockfile" },
  yarn: { lockFile: "yarn.lock", install: "yarn install" },
};
const YARN_SETTINGS = { YARN_ENABLE_IMMUTABLE_INSTALLS: "false" };

/** These come ready-built. Without an answer on their install scripts, npm warns and pnpm fails. */
export const ALLOW_SCRIPTS = { esbuild: false, fsevents: false };

/** In every project, since a team may use another package manager than the one that made it. */
export const PNPM_SETTINGS = `# For pnpm only. These packages work without their install scripts.
packages: ["."]
allowBuilds: ${JSON.stringify(ALLOW_SCRIPTS)}
`;

export type PackageManager = keyof typeof MANAGERS;

/** The one that the project already uses, or else the one that started this command. */
export function packageManagerOf(folder: string): PackageManager {
  const names = Object.keys(MANAGERS) as PackageManager[];
  return (
    names.find((name) => existsSync(join(folder, MANAGERS[name].lockFile))) ??
    names.find((name) => process.env.npm_config_user_agent?.startsWith(`${name}/`)) ??
    "npm"
  );
}

/** Installs a project's packages, and says whether it worked. */
export function installDependencies(folder: string, manager: PackageManager): boolean {
  // On Windows these are batch files, which only a shell can start. The command holds none of the user's text.
  const { status } = spawnSync(MANAGERS[manager].install, {
    cwd: folder,
    env: { ...process.env, ...YARN_SETTINGS },
    shell: true,
    stdio: ["ignore", process.stderr, process.stderr],
  });
  if (status === 0) return true;
  console.error(`
${manager} install failed, for the reason above. The project's files are complete.
If the registry is slow or out of reach, as it can be in China, choose a mirror:
  npm config set registry https://registry.npmmirror.com`);
  return false;
}
