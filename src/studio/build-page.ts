import { createHash } from "node:crypto";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import type { GameView } from "../games/view/game-view.ts";
import { KIT_FOLDER } from "../system/kit.ts";
import { pack } from "../system/packed.ts";
import type { GameLabel } from "./page/files.ts";
import type { GameFiles } from "./page/open-game.ts";

/** The package ships its source, which has the style sheets that the compiled copy lacks. */
const SOURCE_FOLDER = join(KIT_FOLDER, "src");
const PAGE_START = '<!doctype html>\n<html data-generator="create-miracle-bot">';

/** Code from `pageRules`, by a name that begins with "definition:". */
type Definitions = Readonly<Record<string, string>>;

export const isPage = (head: Uint8Array): boolean => Buffer.from(head).toString().startsWith(PAGE_START);

/** Gives the entry the definitions that it imports by these names. */
const withDefinitions = (definitions: Definitions): Plugin => ({
  name: "definitions",
  setup(build) {
    build.onResolve({ filter: /^definition:/ }, ({ path }) => ({ path, namespace: "definition" }));
    build.onLoad({ filter: /./, namespace: "definition" }, ({ path }) => ({ contents: definitions[path] }));
  },
});

async function bundle(
  entry: readonly string[],
  definitions: Definitions,
): Promise<{ script: string; style: string }> {
  const { outputFiles } = await build({
    stdin: { contents: entry.join("\n"), resolveDir: SOURCE_FOLDER },
    plugins: [withDefinitions(definitions)],
    inject: Object.keys(definitions).length > 0 ? [join(SOURCE_FOLDER, "studio/page-rules/buffer.ts")] : [],
    bundle: true,
    minify: true,
    charset: "utf8",
    // Flattens nested style rules, for the older Chromium inside many Chinese browsers.
    target: ["chrome105", "firefox110", "safari16"],
    tsconfigRaw: {},
    outfile: "page.js",
    write: false,
  });
  const text = (extension: string): string =>
    outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? "";
  return { script: text(".js"), style: text(".css") };
}

/** Encoded, so that nothing which a user or a bot wrote can be taken for markup. */
const embed = (id: string, packed: string | undefined): string =>
  packed === undefined ? "" : `<script type="text/plain" id="${id}">${packed}</script>`;

/** The markup from which a page opens game `index`. Its files have been through `pack`. */
export const embedPacked = (
  index: number,
  label: GameLabel,
  replay: string,
  mind: string | undefined,
): string =>
  embed(`game-${index}`, pack(JSON.stringify(label))) +
  embed(`replay-${index}`, replay) +
  embed(`mind-${index}`, mind);

function embedGame({ replay, mind, analysis }: GameFiles, index: number): string {
  const label: GameLabel = { replayName: replay.name, mindName: mind?.name, analysis };
  return embedPacked(index, label, pack(replay.bytes), mind && pack(mind.bytes));
}

interface PageOptions {
  /** Markup that stands before the script. */
  readonly body?: string;
  /** The one address that the script may connect to. */
  readonly connect?: string;
  readonly definitions?: Definitions;
}

/** One page that holds its script and its style, and runs no script that this one did not load. `entry` is code in src/, by line. */
export async function bundlePage(entry: readonly string[], options: PageOptions = {}): Promise<string> {
  const { body = "", connect = "'none'", definitions = {} } = options;
  const { script, style } = await bundle(entry, definitions);
  const scriptHash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${scriptHash}' 'strict-dynamic'; style-src 'unsafe-inline'; img-src data:; connect-src ${connect}`;
  return `${PAGE_START}
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:,">
<title>Replay</title>
<style>${style}</style>
<body>
${body}
<script>${script}</script>
</html>
`;
}

/** A first screen, from which the page's games are opened. */
export interface GameList {
  /** A file in src/ that exports it as `List`, a component with `ListProps`. */
  readonly module: string;
  /** Its `data`, which must survive JSON. */
  readonly data: unknown;
  /** More games, from `embedPacked`. */
  readonly markup?: string;
}

const DEFINED_VIEW = [
  'import rules from "definition:rules";',
  'import { CheckedRules } from "./games/defined/rules/checked-rules.ts";',
  'import { viewOf } from "./games/defined/view/index.ts";',
  'import "./games/defined/view/style.css";',
  "const own = [viewOf(new CheckedRules(rules))];",
];

/** The offline page. Without a list it shows the first game. */
export async function buildPage(
  views: readonly GameView[],
  games: readonly GameFiles[],
  list?: GameList,
): Promise<string> {
  const definition = views.find((view) => view.definition)?.definition;
  const names = views.filter((view) => !view.definition).map(({ name }) => name);
  const entry = [
    'import { startPage } from "./studio/page/main.ts";',
    'import "./studio/page/style.css";',
    ...names.map((game) => `import { view as ${game} } from "./games/${game}/view/index.ts";`),
    ...names.map((game) => `import "./games/${game}/view/style.css";`),
    list ? `import { List } from "./${list.module}";` : "let List;",
    ...(definition ? DEFINED_VIEW : ["const own = [];"]),
    `startPage([...own, ${names}], List);`,
  ];
  return bundlePage(entry, {
    definitions: definition && {
      "definition:rules": (await import("./page-rules/page-rules.ts")).pageRules(definition),
    },
    body: [
      embed("list", list && pack(JSON.stringify(list.data))),
      list?.markup,
      ...games.map(embedGame),
    ].join("\n"),
  });
}
