import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { KIT_FOLDER } from "../system/kit.ts";

export const DEFAULT_TEMPLATE = "miracle";

export interface Template {
  readonly name: string;
  readonly description: string;
  readonly game: string;
  readonly scripts: Readonly<Record<string, string>>;
}

/** The default one first. */
export function listTemplates(): Template[] {
  const folder = join(KIT_FOLDER, "template");
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => {
      const { description, miracle, scripts } = JSON.parse(
        readFileSync(join(folder, name, "package.json"), "utf8"),
      );
      return { name, description, game: miracle.game, scripts };
    })
    .sort((a, b) => Number(b.name === DEFAULT_TEMPLATE) - Number(a.name === DEFAULT_TEMPLATE));
}
